from dataclasses import replace

import pytest

from questions.core.course import Objective, Section, Tier
from questions.core.errors import UserError
from questions.core.order import Order
from questions.core.question import Kind
from tests.factories import CELLS, PLANTS, plain_course, plain_question, without_objectives
from tests.fakes.papers import BUILDS, MAKES_ATP, biology_models
from workers.generation.drafting import UNCLEAR_KEY, Bar
from workers.generation.papers import checking
from workers.generation.papers.quadl import OTHER_ANSWER
from workers.generation.papers.t5 import NO_ANSWER, plan_t5
from workers.generation.work import REPEATED
from workers.local_run import LocalRun


def run(method, models=None, course=None, **order):
    work = LocalRun(
        course or plain_course(passages=(CELLS,)),
        Order(**{"count": 50} | order, method=method, kinds=(Kind.OPEN,)),
        models or biology_models(),
    )
    list(work.batches())
    return work


def with_topic(*texts):
    """The module "Cells" gets the topic "Organelles", with these passages."""
    topic = Section("organelles", (*CELLS.path, "Organelles"), Tier.TOPIC, "cells")
    passages = tuple(replace(CELLS, section=topic.key, path=topic.path, text=text) for text in texts)
    return plain_course(sections=(*plain_course().sections, topic), passages=passages)


def test_t5_reads_a_topic_under_three_names_and_keeps_the_level_of_each_question():
    models = biology_models({"Organelles": MAKES_ATP})
    work = run("t5", models, with_topic(CELLS.text, PLANTS.text))
    assert [(each.header, each.text) for each in models.papers.cues] == [
        (header, f"{CELLS.text} {PLANTS.text}") for header in ("Organelles", "Cells", "Biology")
    ]
    assert {(each.source.header_level, each.stem, each.answer) for each in work.kept} == {
        ("topic", MAKES_ATP, "Mitochondria"),
        ("unit", BUILDS, "Ribosomes"),
    }
    assert work.dropped == {REPEATED: 1}


def test_a_t5_question_cites_the_sentence_and_passage_that_hold_its_answer():
    stressed = "Cells differ a great deal in size. **Ribosomes** build proteins from amino acids."
    [question] = run("t5", biology_models({"Cells": BUILDS}), with_topic(PLANTS.text, stressed)).kept
    assert (question.answer, question.source.passage) == ("Ribosomes", stressed)
    assert question.source.quote == "**Ribosomes** build proteins from amino acids."
    assert (question.objective, question.recipe.model) == ("organelles", "google/flan-t5-base (stand-in)")
    assert None not in (question.scores.quality, question.scores.key)


def test_the_courses_title_heads_a_topic_that_is_in_no_unit():
    course = plain_course(sections=(Section("cells", ("Cells",), Tier.TOPIC),), passages=(CELLS,))
    [topic] = plan_t5(course, Order(3), (), (), biology_models())
    assert list(topic.headers.values()) == ["Cells", "Biology 101", "Biology 101"]


def test_the_rest_of_a_long_topic_is_a_reserve_which_paper_mode_leaves():
    course = with_topic(f"{CELLS.text} " * 40, f"{PLANTS.text} " * 40)
    plans = [plan_t5(course, Order(3, paper_mode=mode), (), (), biology_models()) for mode in (False, True)]
    assert [[each.passage for each in plan] for plan in plans] == [
        list(course.passages),
        [course.passages[0]],
    ]


def test_a_second_run_starts_with_text_that_has_no_question():
    for seed in range(4):
        plan = plan_t5(plain_course(), Order(3, seed=seed), (), [plain_question()], biology_models())
        assert [each.passage for each in plan] == [PLANTS, CELLS]


@pytest.mark.parametrize(
    ("stem", "reason"),
    [
        ("What is the title of the unit?", NO_ANSWER),
        ("What does the passage say makes ATP?", "could not be understood away from the page"),
        ("ATP and more", "were not questions"),
    ],
)
def test_a_faulty_question_is_dropped_but_paper_mode_keeps_and_scores_it(stem, reason):
    models = biology_models({"Cells": stem, "Biology": stem})
    work = run("t5", models)
    assert (work.kept, reason in work.dropped) == ([], True)
    [kept] = run("t5", models, paper_mode=True).kept
    assert (kept.stem, kept.recipe.paper_mode, kept.scores.quality is None) == (stem, True, False)
    assert kept.answer in kept.source.quote


def test_a_question_must_clear_the_same_bar_as_our_own(monkeypatch):
    monkeypatch.setattr(checking, "bar_for", lambda model: Bar(key=1))
    assert run("quadl").dropped == {UNCLEAR_KEY: 1}
    assert len(run("quadl", paper_mode=True).kept) == 1


def test_quadl_asks_for_the_predicted_words_and_records_the_sentences_that_it_skips():
    work = run("quadl")
    [question] = work.kept
    assert (question.stem, question.answer, question.objective) == (MAKES_ATP, "Mitochondria", "organelles")
    assert question.recipe.model.count("(stand-in)") == 2
    assert [(each.objective, each.sentence[:9], each.answer, each.stem) for each in work.predictions] == [
        ("Say what each organelle does.", "Mitochond", "Mitochondria", MAKES_ATP),
        ("Say what each organelle does.", "Ribosomes", "", ""),
    ]


def test_quadl_uses_its_threshold_and_paper_mode_the_plain_argmax():
    models = biology_models(predicted={"organelle": ("Mitochondria", 0.4)})
    assert [len(run("quadl", models, paper_mode=mode).kept) for mode in (False, True)] == [1, 0]


def test_a_question_whose_answer_is_not_the_span_is_dropped_outside_paper_mode():
    models = biology_models({"Mitochondria": "What do mitochondria make?"}, read={"make": ("ATP", 0.9)})
    work = run("quadl", models)
    assert (work.kept, work.dropped) == ([], {OTHER_ANSWER: 1})
    assert work.predictions[0].stem == "What do mitochondria make?"
    assert len(run("quadl", models, paper_mode=True).kept) == 1


def test_paper_mode_reads_each_sentence_under_every_objective_of_its_passage():
    objectives = (*plain_course().objectives, Objective("proteins", "Say what builds proteins."))
    course = plain_course(
        objectives=objectives, passages=(replace(CELLS, objectives=("organelles", "proteins")),)
    )
    closest = [each.objective for each in run("quadl", course=course).predictions]
    assert closest == [objectives[0].text, objectives[2].text]
    assert len(run("quadl", course=course, paper_mode=True).predictions) == 4


def test_an_order_for_an_objective_reads_only_its_text():
    work = run("quadl", course=plain_course(), objectives=("transport",))
    assert {each.sentence for each in work.predictions} == {
        "Leaves take in carbon dioxide through stomata.",
        "Xylem carries water up from the roots.",
    }


def test_quadl_on_a_course_without_objectives_says_so():
    with pytest.raises(UserError, match="“Biology 101” has none"):
        run("quadl", course=without_objectives())
