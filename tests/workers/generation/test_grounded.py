from dataclasses import replace

import pytest

from questions.core.course import Passage, Term
from questions.core.order import Order
from questions.core.question import BLANK, Kind, Level
from tests.fakes.models import ScriptedWriter, fake_models
from workers import pipeline
from workers.generation.cloze import accepted_variants
from workers.generation.work import Assignment, Form, Target

DEFINITION = "**Osmosis** is the movement of water across a membrane from a weak solution."
REASON = "Cells swell in pure water because water flows toward the dissolved salts."
PASSAGE = Passage("cells", ("Biology", "Cells"), f"{DEFINITION} {REASON}")
SIBLINGS = (Term("exocytosis", "Exocytosis releases the contents of a vesicle."), Term("filtration"))
TERM = Target(Form.TERM, DEFINITION, "osmosis", objective="transport", siblings=SIBLINGS)
STEM = "What is the movement of water across a membrane from a weak solution called?"
WHY = "Why do cells swell in pure water?"
BECAUSE = "Water flows toward the dissolved salts."
REPLIES = {
    "only answer is": STEM,
    "Five others": "endocytosis | water diffusion | reverse osmosis | hydro-transfer | filtration",
    "Ask a short why": WHY,
    "Answer from the text": BECAUSE,
}


def write(
    target, replies=REPLIES, right=("osmosis", "water diffusion", BECAUSE), known=(), passage=PASSAGE, **order
):
    writer = ScriptedWriter(replies, right, synonyms={"hydro-transfer"})
    [outcome] = pipeline.write(
        [Assignment(passage, 1, (target,))], Order(1, **order), (), known, fake_models(writer)
    )
    return outcome


def test_no_option_is_a_second_right_answer_a_synonym_or_a_kind_of_the_key():
    [question] = write(TERM).kept
    assert {option.text: option.correct for option in question.options} == {
        "Osmosis": True,
        "Endocytosis": False,
        "Exocytosis": False,
        "Filtration": False,
    }


def test_a_question_carries_its_source_scores_and_recipe():
    [question] = write(TERM, seed=7).kept
    assert (question.stem, question.answer, question.level) == (STEM, "Osmosis", Level.REMEMBER)
    assert (question.source.quote, question.source.section, question.objective) == (
        DEFINITION,
        "cells",
        "transport",
    )
    assert question.explanation == DEFINITION.replace("*", "")
    assert question.scores.key > 0.9
    assert (question.method, question.recipe.model, question.recipe.seed) == ("grounded", "scripted", 7)


def test_feedback_on_a_term_is_only_ever_the_authors_words():
    feedback = {option.text: option.feedback for option in write(TERM).kept[0].options}
    assert feedback["Exocytosis"] == SIBLINGS[0].definition
    assert feedback["Filtration"] == feedback["Osmosis"]


def test_the_keys_place_follows_the_seed():
    places = [
        [option.correct for option in write(TERM, seed=seed).kept[0].options].index(True)
        for seed in range(16)
    ]
    assert set(places) == {0, 1, 2, 3}
    assert write(TERM, seed=3) == write(TERM, seed=3)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"only answer is": "What is osmosis called?"}, "gave their own answer away"),
        ({"only answer is": "What does the figure show?"}, "could not be understood away from the page"),
        ({"only answer is": "Water moves."}, "were not questions"),
        (
            {"only answer is": "In cells, when does water move?"},
            "asked for something other than their answer",
        ),
        ({"only answer is": ""}, "came out empty or too long"),
        ({"Five others": "water diffusion"}, "had too few wrong options that were surely wrong"),
    ],
)
def test_a_faulty_draft_is_dropped_with_its_reason(change, reason):
    outcome = write(TERM, REPLIES | change)
    assert (outcome.kept, outcome.dropped) == ((), (reason,))


def test_a_stem_that_drifted_from_its_key_is_dropped():
    assert write(TERM, right=("filtration",)).dropped == (
        "had a key that was not clearly the one right answer",
    )


def test_a_question_that_the_course_already_has_is_dropped():
    [first] = write(TERM).kept
    own = replace(
        first, stem="The movement of water across a membrane is called:", source=type(first.source)()
    )
    assert write(TERM, known=[own]).dropped == ("repeated another question",)


def test_an_open_question_has_a_model_answer_from_the_passage():
    [question] = write(Target(Form.OPEN, REASON, "because water flows toward the dissolved salts")).kept
    assert (question.kind, question.stem, question.answer, question.level) == (
        Kind.OPEN,
        WHY,
        BECAUSE,
        "understand",
    )


def test_an_answer_that_goes_in_a_circle_is_dropped():
    target = Target(Form.OPEN, REASON, "because water flows toward the dissolved salts")
    outcome = write(target, REPLIES | {"Answer from the text": "Cells swell because the water is pure."})
    assert outcome.dropped == ("had an answer that only repeated the question",)


def test_a_correction_that_the_passage_does_not_bear_out_gives_way_to_the_quote():
    wrong = "Their walls grow much thicker | Their nuclei start to divide | Air bubbles form inside them"
    replies = REPLIES | {
        "Right answer: Water": wrong,
        "answered: Their walls": BECAUSE,
        "answered": "Moons are cheese.",
    }
    [question] = write(
        Target(Form.REASON, REASON, "because water flows toward the dissolved salts"), replies
    ).kept
    feedback = {option.text: option.feedback for option in question.options}
    assert feedback["Their walls grow much thicker."] == BECAUSE
    assert feedback["Air bubbles form inside them."] == REASON


def test_a_cloze_hides_the_abbreviation_and_the_article_and_accepts_variants():
    text = "An **optic fiber** (OF) is a thin glass thread that carries light over long distances."
    target, passage = Target(Form.CLOZE, text, "optic fiber"), replace(PASSAGE, text=text)
    [question] = write(target, {"Short answer": "Optic fibre"}, ["optic fiber"], passage=passage).kept
    assert question.stem == f"A(n) {BLANK} is a thin glass thread that carries light over long distances."
    assert set(question.accepted) == {"OF", "optic fibers", "optic fibre", "optic fibres"}
    assert write(target, {"Short answer": "Waveguide"}, passage=passage).dropped == (
        "had a blank that other words could fill",
    )


def test_a_cloze_accepts_a_latin_singular_and_no_made_up_plural():
    assert accepted_variants("mitochondria", []) == ("mitochondrion",)
    assert accepted_variants("operant conditioning", []) == ()
