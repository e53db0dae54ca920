"""Finding and counting questions, and what becomes of them when the course changes."""

from dataclasses import replace
from uuid import uuid4

import pytest

from questions.bank.api import editing, orders, own, queue, reports, review, storing
from questions.bank.api.coverage import Counts, coverage
from questions.bank.api.queue import Filters
from questions.bank.models import Decision, Origin, Status
from questions.core.course import Section, Tier
from questions.core.errors import UserError
from questions.core.question import Kind, Level, Option, Scores
from questions.courses.api import content, imports
from tests.factories import (
    CELLS,
    PLANTS,
    instructor_of,
    make_course,
    make_question,
    plain_course,
    plain_question,
)
from tests.fakes.models import WordEmbedder
from workers.evaluation.repeats import Asked

pytestmark = pytest.mark.django_db
REWRITTEN = replace(CELLS, text="Cells get their energy in several ways.")


@pytest.fixture
def course():
    return make_course()


def found(course, **filters):
    return [entry.id for entry in queue.entries(course, queue.find(course, Filters(**filters)))]


def import_again(course, **changes):
    imports.store_import(course, plain_course(**changes), replace=True)


def test_the_best_come_first_and_the_unscored_last(course):
    unscored, poor, good = (make_question(course, quality=quality) for quality in (None, 0.0, 0.9))
    make_question(make_course())
    assert found(course) == [good.id, poor.id, unscored.id]


@pytest.mark.parametrize(
    ("made", "filters"),
    [
        ({"approved": True}, {"status": Status.APPROVED}),
        ({"kind": Kind.OPEN}, {"kind": Kind.OPEN}),
        ({"level": Level.APPLY}, {"level": Level.APPLY}),
        ({"method": "t5"}, {"method": "t5"}),
        ({"flaws": ("word_repeats",)}, {"flawed": True}),
        ({"passage": PLANTS}, {"section": "plants"}),
        ({"passage": PLANTS}, {"objective": "transport"}),
        ({"stem": "Où est l'ÉNERGIE?"}, {"search": "énergie lysosome"}),
        ({"stem": "Why 50%?"}, {"search": "%"}),
    ],
)
def test_each_filter_narrows_the_list(course, made, filters):
    make_question(course)
    wanted = make_question(course, **made)
    assert found(course, **filters) == [wanted.id]


def test_a_runs_questions_are_found_by_its_job(course):
    make_question(course)
    job = uuid4()
    [row] = storing.store_generated(course, [plain_question()], job_id=job)
    assert found(course, job=job) == [row.uuid]


def test_counts_add_up_the_outline_and_show_the_gaps(course):
    make_question(course, approved=True)
    make_question(course)
    rejected = make_question(course, passage=PLANTS)
    review.decide(course, instructor_of(course), [rejected.version_id], Decision.REJECT)
    covered = coverage(course)
    assert covered.total == covered.sections[0].counts == Counts(approved=1, waiting=1, rejected=1)
    assert [(module.heading.key, module.gap) for module in covered.modules] == [
        ("cells", False),
        ("plants", True),
    ]
    assert [(goal.module, goal.gap) for goal in covered.objectives] == [("cells", False), ("plants", True)]


def test_switched_off_text_is_no_gap(course):
    content.switch_section(course, "plants", included=False)
    assert [goal.gap for goal in coverage(course).objectives] == [True, False]


def test_only_a_question_whose_quote_has_gone_is_stale(course):
    survivor = make_question(course, approved=True)
    source = replace(survivor.question.source, quote="Ribosomes build proteins")
    orphan = make_question(course, approved=True, source=source)
    make_question(course, passage=PLANTS)
    import_again(
        course, passages=(replace(CELLS, text=f"{survivor.question.source.quote}, we now think."), PLANTS)
    )
    assert found(course, stale=True) == [orphan.id]
    assert coverage(course).total == Counts(approved=2, waiting=1, stale=1)
    assert queue.entry_for(course, orphan.id) == replace(orphan, stale=True)


def test_approving_a_stale_question_settles_it_until_its_section_changes_again(course):
    entry = make_question(course, approved=True)
    import_again(course, passages=(REWRITTEN, PLANTS))
    review.decide(course, instructor_of(course), [entry.version_id], Decision.APPROVE)
    import_again(course, passages=(REWRITTEN,))
    assert found(course, stale=True) == []
    import_again(course, passages=(replace(CELLS, text="Changed once more."),))
    assert found(course, stale=True) == [entry.id]


def test_saving_and_approving_an_unchanged_stale_question_settles_it_too(course):
    entry = make_question(course, approved=True)
    import_again(course, passages=(REWRITTEN, PLANTS))
    saved = editing.edit(
        course, instructor_of(course), entry.id, entry.question, based_on=entry.version_id, approve=True
    )
    assert not saved.stale


def test_a_question_follows_its_passage_to_a_renamed_section(course):
    entry = make_question(course)
    unit, cells, plants = plain_course().sections
    import_again(
        course,
        sections=(unit, replace(cells, key="renamed"), plants),
        passages=(replace(CELLS, section="renamed"), PLANTS),
    )
    assert found(course, section="renamed", stale=False) == [entry.id]
    assert queue.entry_for(course, entry.id).question.source.section == "renamed"
    assert coverage(course).modules[0].counts.waiting == 1


def test_the_report_offers_the_new_text_until_it_has_questions(course):
    make_question(course)
    import_again(course, passages=(REWRITTEN, PLANTS))
    report = reports.import_report(course)
    assert (report.changed, report.stale, report.new_passages) == (("Biology / Cells",), 1, 1)
    assert orders.make_order(course, count=1, new_text=True).passages == (REWRITTEN.digest,)
    make_question(course, passage=REWRITTEN)
    with pytest.raises(UserError, match="no new text"):
        orders.make_order(course, count=1, new_text=True)


def test_an_order_for_a_section_never_widens_to_the_whole_course(course):
    content.switch_section(course, "plants", included=False)
    assert orders.make_order(course, count=1, sections=["biology"]).passages == (CELLS.digest,)
    for narrowing in ({"sections": ["plants"]}, {"sections": ["unknown"]}, {"objectives": ["transport"]}):
        with pytest.raises(UserError, match="No switched-on text"):
            orders.make_order(course, count=1, **narrowing)


def test_by_default_an_order_suits_the_length_of_its_text(course):
    import_again(course, passages=(replace(CELLS, text="word " * 2000), replace(PLANTS, text="leaf " * 400)))
    narrowings = [{}, {"sections": ["plants"]}, {"objectives": ["organelles"]}]
    assert [orders.make_order(course, **narrowing).count for narrowing in narrowings] == [12, 2, 5]


def test_more_like_this_keeps_to_the_questions_kind_and_passage(course):
    entry = make_question(course, Kind.CLOZE)
    order = orders.more_like(course, entry.id)
    assert (order.kinds, order.passages) == ((Kind.CLOZE,), (CELLS.digest,))
    content.switch_section(course, "cells", included=False)
    with pytest.raises(UserError, match="switched off"):
        orders.more_like(course, entry.id)


def test_the_courses_own_questions_stay_out_of_the_bank_until_they_are_brought_in(course):
    graded = plain_question(options=(Option("Yes", True), Option("All of the above")), scores=Scores())
    import_again(course, questions=(graded, replace(graded, id="its twin in a pool")))
    assert (found(course), own.count(course).apart) == ([], 1)
    assert graded in storing.known_questions(course)

    assert [own.bring_into_review(course), own.bring_into_review(course)] == [1, 0]
    [entry] = queue.entries(course, queue.find(course))
    assert (entry.origin, entry.status) == (Origin.IMPORTED, Status.WAITING)
    assert "all_of_the_above" in entry.question.flaws
    assert own.count(course) == own.OwnQuestions(apart=0, brought_in=1, recognised=0)


def test_an_imported_question_with_no_key_cannot_be_approved(course):
    import_again(course, questions=(plain_question(options=(Option("Yes"), Option("No"))),))
    own.bring_into_review(course)
    with pytest.raises(UserError, match="Mark exactly one"):
        review.decide_all(course, instructor_of(course), Filters(), Decision.APPROVE)
    sound = make_question(course)
    action = review.decide_all(course, instructor_of(course), Filters(), Decision.APPROVE)
    assert (action.questions, action.passed_over) == ((sound.id,), 1)


def test_own_questions_that_differ_only_in_their_key_are_all_brought_in(course):
    first = plain_question(Kind.CLOZE)
    import_again(course, questions=(first, replace(first, answer="NADH")))
    assert own.bring_into_review(course) == 2


def test_a_units_own_pages_join_a_module_and_nothing_is_counted_twice(course):
    unit, cells, plants = plain_course().sections
    pages = [
        Section(key, ("Biology", key), Tier.TOPIC, "biology", ("transport",))
        for key in ("overview", "summary")
    ]
    texts = [replace(CELLS, section=page.key, text=f"The {page.key}.") for page in pages]
    import_again(course, sections=(unit, pages[0], cells, plants, pages[1]), passages=(CELLS, PLANTS, *texts))
    make_question(course)
    outline = content.headings(course)
    assert [goal.module for goal in coverage(course).objectives] == ["cells", "plants"]
    assert (outline["overview"].module, outline["summary"].module) == ("cells", "plants")
    assert [(row.heading.key, row.counts.kept) for row in coverage(course).modules] == [
        ("cells", 1),
        ("plants", 0),
    ]


def test_our_own_questions_are_recognised_by_id_or_by_wording(course):
    exported, pushed = make_question(course).question, make_question(course).question
    edited_in_the_lms = replace(exported, stem="Reworded there?")
    renumbered = replace(pushed, id="g123", stem=f"**{pushed.stem}**\n", options=pushed.options[::-1])
    import_again(course, questions=(edited_in_the_lms, renumbered, plain_question()))
    assert own.count(course) == own.OwnQuestions(apart=1, brought_in=0, recognised=2)
    assert own.bring_into_review(course) == 1


def test_a_check_scores_what_had_no_scores_and_moves_it_up_the_queue(course):
    scored, unscored = make_question(course, quality=0.5), make_question(course, scores=Scores())
    assert list(storing.unscored(course)) == [unscored.version_id]
    checked = replace(unscored.question, scores=Scores(quality=0.7), flaws=("key_doubtful",))
    for _ in range(2):
        storing.store_checks(course, {unscored.version_id: checked})
    assert (storing.unscored(course), found(course)) == ({}, [unscored.id, scored.id])
    assert queue.entry_for(course, unscored.id).question == checked
    assert found(course, flawed=True) == [unscored.id]


@pytest.mark.parametrize("kind", Kind)
def test_a_question_of_the_bank_is_known_well_enough_not_to_be_repeated(
    course, kind, django_assert_num_queries
):
    question = make_question(course, kind).question
    with django_assert_num_queries(2):
        known = storing.known_questions(course)
    assert not Asked(known, WordEmbedder()).add_if_new(question)
    assert known[0].source.quote == question.source.quote
