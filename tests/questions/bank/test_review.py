from dataclasses import replace

import pytest
from django.http import Http404

from questions.bank.api import editing, queue, quizzes, review
from questions.bank.api.queue import Filters
from questions.bank.models import Decision, Origin, Status, Version
from questions.core.errors import UserError
from questions.core.question import BLANK, Kind, Option, Scores, Source
from questions.courses.models import Role
from tests.factories import (
    PLANTS,
    instructor_of,
    make_course,
    make_member,
    make_question,
    make_quiz,
    plain_question,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def course():
    return make_course()


@pytest.fixture
def user(course):
    return instructor_of(course)


def reword(course, user, entry, *, approve=False, **changes):
    draft = replace(entry.question, **changes)
    return editing.edit(course, user, entry.id, draft, based_on=entry.version_id, approve=approve)


def now(course, entry):
    return queue.entry_for(course, entry.id)


def stems(quiz):
    return [item.question.stem for item in quizzes.approved_items(quiz)]


@pytest.mark.parametrize("kind", Kind)
def test_every_kind_is_stored_whole(course, kind):
    draft = plain_question(kind)
    stored = make_question(course, kind, stem=draft.stem).question
    options = tuple(replace(option, id="") for option in stored.options)
    assert replace(stored, id=draft.id, options=options) == draft


def test_a_rejection_keeps_its_reason_and_who_gave_it(course, user):
    entry = make_question(course)
    review.decide(course, user, [entry.version_id], Decision.REJECT, reason="Too easy")
    [event] = editing.history(course, entry.id)[0].events
    assert (now(course, entry).status, event.user, event.reason) == (Status.REJECTED, str(user), "Too easy")


def test_another_courses_version_is_not_found(course, user):
    foreign = make_question(make_course())
    with pytest.raises(Http404):
        review.decide(course, user, [foreign.version_id], Decision.APPROVE)


def test_nobody_approves_a_wording_that_they_have_not_seen(course, user):
    untouched, edited = make_question(course), make_question(course)
    reword(course, make_member(course, Role.ASSISTANT), edited, stem="Changed?")
    with pytest.raises(review.Conflict, match="Grace Hopper"):
        review.decide(course, user, [untouched.version_id, edited.version_id], Decision.APPROVE)
    assert not queue.find(course, Filters(status=Status.APPROVED))


def test_a_bulk_action_undoes_as_one_and_each_question_gets_its_own_state_back(course, user, monkeypatch):
    monkeypatch.setattr(review, "ROWS_PER_TRANSACTION", 1)
    entries = [
        make_question(course, approved=True),
        make_question(course),
        make_question(course, passage=PLANTS),
    ]
    review.decide(course, user, [entry.version_id for entry in entries[:2]], Decision.REJECT)
    assert [now(course, entry).status for entry in entries] == ["rejected", "rejected", "waiting"]
    review.undo(course, user)
    assert [now(course, entry) for entry in entries] == entries


def test_deciding_on_everything_reverses_a_decision_only_when_asked_for_that_status(course, user):
    approved, waiting = make_question(course, approved=True), make_question(course)
    action = review.decide_all(course, user, Filters(), Decision.REJECT)
    assert (action.questions, action.left_alone) == ((waiting.id,), 1)
    action = review.decide_all(course, user, Filters(status=Status.APPROVED), Decision.REJECT)
    assert (action.questions, action.left_alone) == ((approved.id,), 0)


def test_undo_walks_back_through_edits_and_decisions(course, user):
    first = make_question(course)
    second = reword(course, user, first, stem="Second?", objective="transport", approve=True)
    review.decide(course, user, [second.version_id], Decision.REJECT)
    review.undo(course, user)
    assert now(course, first) == second
    review.undo(course, user)
    assert now(course, first) == first
    assert queue.find(course, Filters(objective="organelles")).count() == 1
    assert editing.history(course, first.id)[0].question.stem == "Second?"
    with pytest.raises(UserError, match="nothing of yours"):
        review.undo(course, user)


def test_a_key_pressed_twice_is_one_thing_to_undo(course, user):
    entry = make_question(course)
    for _ in range(2):
        review.decide(course, user, [entry.version_id], Decision.APPROVE)
    review.undo(course, user)
    assert now(course, entry).status == Status.WAITING


def test_undo_leaves_a_colleagues_later_work_alone_and_then_moves_on(course, user):
    earlier, entry = make_question(course, approved=True), make_question(course, approved=True)
    theirs = reword(course, make_member(course, Role.ASSISTANT), entry, stem="Theirs?")
    with pytest.raises(review.Conflict):
        review.undo(course, user, review.last_action(course, user, entry.id))
    assert review.undo(course, user).questions == (earlier.id,)
    assert now(course, entry) == theirs


def test_the_second_of_two_editors_is_shown_the_first_ones_version(course, user):
    entry = make_question(course)
    theirs = reword(course, make_member(course, Role.ASSISTANT), entry, stem="Theirs?")
    with pytest.raises(review.Conflict) as conflict:
        reword(course, user, entry, stem="Mine?")
    assert conflict.value.current == now(course, entry) == theirs


def test_an_edit_sent_twice_makes_one_version(course, user):
    entry = make_question(course)
    draft = {"stem": "Two\r\nlines? ", "options": (*entry.question.options, Option("Vacuole"))}
    assert reword(course, user, entry, **draft) == reword(course, user, entry, **draft)
    assert Version.objects.count() == 2


def test_an_edit_rechecks_flaws_keeps_option_ids_and_drops_the_old_scores(course, user):
    entry = make_question(course)
    wrong, key, *_ = entry.question.options
    options = (replace(key, text="Mitochondria"), replace(wrong, id=""), Option("All of the above"))
    edited = reword(course, user, entry, options=options).question
    assert [option.id for option in edited.options][:2] == [key.id, wrong.id]
    assert (edited.answer, edited.scores, edited.source) == ("Mitochondria", Scores(), entry.question.source)
    assert "all_of_the_above" in edited.flaws


def test_students_keep_the_approved_wording_until_the_edit_is_approved(course, user):
    entry = make_question(course, approved=True)
    quiz = make_quiz(course, [entry])
    edited = reword(course, user, entry, stem="Reworded?")
    assert (stems(quiz), edited.status, edited.edit_pending) == ([entry.question.stem], Status.WAITING, True)
    review.decide(course, user, [edited.version_id], Decision.APPROVE)
    assert stems(quiz) == ["Reworded?"]
    review.undo(course, user)
    assert stems(quiz) == [entry.question.stem]


def test_approving_an_edit_asks_for_students_answers_to_be_marked_again(course, user):
    make_member(course, Role.STUDENT)
    edited = reword(course, user, make_question(course, approved=True), stem="Mended?")
    assert not course.jobs.exists()
    review.decide(course, user, [edited.version_id], Decision.APPROVE)
    assert course.jobs.get().kind == "answers"


def test_restoring_an_old_wording_adds_a_version(course, user):
    entry = make_question(course)
    edited = reword(course, user, entry, stem="Worse?")
    restored = editing.restore(course, user, entry.id, entry.version_id, based_on=edited.version_id)
    assert (restored.number, restored.question.stem) == (3, entry.question.stem)


@pytest.mark.parametrize("kind", Kind)
def test_a_question_is_written_by_hand(course, user, kind):
    draft = plain_question(kind, source=Source(section="plants", passage="Not taken from the draft"))
    entry = editing.write(course, user, draft, approve=True)
    assert (entry.origin, entry.status, entry.author) == (Origin.WRITTEN, Status.APPROVED, str(user))
    assert (entry.question.source, entry.question.scores) == (Source(PLANTS.path, section="plants"), Scores())


@pytest.mark.parametrize(
    ("kind", "changes", "cause"),
    [
        (Kind.CHOICE, {"stem": " "}, "Write the question"),
        (Kind.CHOICE, {"stem": "x" * 30_000}, "Shorten"),
        (Kind.CHOICE, {"options": (Option("a", True), Option(" "))}, "two options"),
        (Kind.CHOICE, {"options": (Option("a"), Option("b"))}, "exactly one"),
        (Kind.CHOICE, {"options": (Option("a", True), Option("b", True))}, "exactly one"),
        (Kind.CHOICE, {"options": (Option("", True), Option("b"))}, "is empty"),
        (Kind.CHOICE, {"options": (Option("a", True), Option("a "))}, "the same"),
        (Kind.CHOICE, {"objective": "unknown"}, "objective"),
        (Kind.CLOZE, {"stem": "No gap."}, "one gap"),
        (Kind.CLOZE, {"stem": f"{BLANK} and {BLANK}"}, "one gap"),
        (Kind.CLOZE, {"answer": ""}, "fill the gap"),
        (Kind.MATCHING, {"pairs": (("a", "b"),)}, "two pairs"),
        (Kind.MATCHING, {"pairs": (("a", "b"), ("c", ""))}, "needs both"),
        (Kind.MATCHING, {"pairs": (("a", "b"), ("a", "c"))}, "same term"),
        (Kind.OPEN, {"answer": ""}, "model answer"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(course, user, kind, changes, cause):
    entry = make_question(course, kind)
    with pytest.raises(UserError, match=cause):
        reword(course, user, entry, **changes)
    assert now(course, entry) == entry


def test_a_gap_may_be_typed_with_any_run_of_underscores(course, user):
    entry = reword(course, user, make_question(course, Kind.CLOZE), stem="`__init__` makes ___.")
    assert entry.question.stem == f"`__init__` makes {BLANK}."
