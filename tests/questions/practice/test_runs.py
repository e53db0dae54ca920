"""What students are served, and what their answers come to."""

import threading
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.http import Http404
from django.utils import timezone

from questions.bank.api import editing, quizzes, review
from questions.bank.models import Decision
from questions.core.errors import UserError
from questions.core.question import Kind, Source
from questions.courses.api import imports
from questions.jobs.models import Job
from questions.jobs.models import Kind as JobKind
from questions.practice.api import openings, progress, results, runs, scores, seats, turns
from questions.practice.models import Answer
from tests import factories
from tests.factories import CELLS, PLANTS, make_question, make_quiz
from tests.practising import Student, finish_quiz


def approved(course, number, kind=Kind.CHOICE, **changes):
    return [make_question(course, kind, approved=True, **changes) for _ in range(number)]


def ids(entries):
    return [str(entry.id) for entry in entries]


def grade_jobs():
    return Job.objects.filter(kind=JobKind.GRADE).count()


def days_pass(days):
    Answer.objects.update(created_at=F("created_at") - timedelta(days=days))


def import_again(course, cells_text):
    content = factories.plain_course(passages=(replace(CELLS, text=cells_text), PLANTS))
    imports.store_import(course, content, replace=True)
    course.refresh_from_db()


def test_a_quiz_goes_in_order_and_scores_first_tries_without_open_answers(course, course_class):
    entries = [make_question(course, kind, approved=True) for kind in Kind]
    student = Student(course_class, make_quiz(course, entries))
    student.answer(right=False)
    assert student.do().question.id == str(entries[0].id)
    assert scores.quiz_score(course_class, student.quiz, student.user) is None
    assert student.finish() == ids(entries[1:])
    assert scores.quiz_score(course_class, student.quiz, student.user) == pytest.approx(2 / 3)
    assert grade_jobs() == 1


def test_the_last_answer_finishes_a_quiz_even_if_the_student_leaves_at_once(course, course_class):
    student = Student(course_class, make_quiz(course, approved(course, 1)))
    student.answer()
    assert (scores.quiz_score(course_class, student.quiz, student.user), grade_jobs()) == (1, 1)


def test_the_best_pass_counts(course, course_class):
    student = Student(course_class, make_quiz(course, approved(course, 2)))
    for wrong, best in [(2, 0), (1, 0.5), (2, 0.5)]:
        finish_quiz(course_class, student.user, student.quiz, wrong)
        assert scores.quiz_score(course_class, student.quiz, student.user) == best


def test_previews_and_student_view_count_for_nothing(course, course_class, instructor):
    quiz = make_quiz(course)
    pretend = Student(course_class, quiz).user
    pretend.is_test_student = True
    for user in (instructor, pretend):
        finish_quiz(course_class, user, quiz)
        assert scores.quiz_score(course_class, quiz, user) is None
    assert (Answer.objects.count(), results.tries_in(course_class), Job.objects.count()) == (8, [], 0)


def test_only_approved_wordings_are_served(course, course_class, instructor):
    edited, rejected = approved(course, 2)
    make_question(course)
    quiz = make_quiz(course, [rejected, edited])
    draft = replace(edited.question, stem="Not yet approved?")
    editing.edit(course, instructor, edited.id, draft, based_on=edited.version_id)
    review.decide(course, instructor, [rejected.version_id], Decision.REJECT)
    for student in (Student(course_class, quiz), Student(course_class)):
        assert student.turn.question.stem == edited.question.stem
        assert student.finish() == ids([edited])


def test_a_question_that_is_withdrawn_or_undone_while_on_screen_takes_no_answer(
    course, course_class, instructor
):
    student = Student(course_class)
    approved(course, 1)
    attempt = student.stage.attempt
    review.undo(course, instructor)
    with pytest.raises(turns.Gone, match="withdrawn"):
        turns.turn_at(student.seat, attempt)
    assert student.stage.attempt is None


def test_new_feedback_keeps_the_question_on_screen_and_a_new_stem_replaces_it(
    course, course_class, instructor
):
    [entry] = approved(course, 1)
    student = Student(course_class, make_quiz(course, [entry]))
    attempt = student.stage.attempt
    for change, stays in [({"explanation": "Better."}, True), ({"stem": "Which does not?"}, False)]:
        draft = replace(entry.question, **change)
        entry = editing.edit(course, instructor, entry.id, draft, based_on=entry.version_id, approve=True)
        assert (student.stage.attempt == attempt, student.turn.attempt.version_id) == (
            stays,
            entry.version_id,
        )


@pytest.mark.parametrize(
    ("text", "served"),
    [
        ("Chloroplasts make most of a cell's ATP.", False),
        ("Mitochondria do not make most of a cell's ATP.", False),
        ("Note that **mitochondria** make most of a cell’s ATP, at all times.", True),
    ],
)
def test_a_stale_question_is_withheld_unless_its_key_still_holds(
    course, course_class, instructor, text, served
):
    [entry] = approved(course, 1)
    quiz = make_quiz(course, [entry])
    import_again(course, text)
    assert (
        bool(Student(course_class, quiz).stage.attempt) == bool(Student(course_class).stage.attempt) == served
    )
    review.decide(course, instructor, [entry.version_id], Decision.APPROVE)
    assert Student(course_class).stage.attempt


@pytest.mark.parametrize("reason", ["", "It is unpublished.", "It is hidden from students.", "It is locked."])
def test_the_source_is_kept_back_where_the_lms_hides_it(course, course_class, reason):
    approved(course, 1)
    content = factories.plain_course()
    sections = tuple(
        replace(each, left_out=reason) if each.key == "cells" else each for each in content.sections
    )
    imports.store_import(course, replace(content, sections=sections), replace=True)
    student = Student(course_class)
    source = student.seat.catalogue.source(student.turn.item)
    assert (source and source.passage) == (None if reason else CELLS.text)


def test_practice_draws_on_open_modules_and_the_students_choice_of_them(course, course_class):
    cells, plants = approved(course, 1), approved(course, 1, passage=PLANTS)
    openings.set_openings(course_class, {"cells": None, "plants": date(2999, 1, 1)})
    student = Student(course_class)
    with pytest.raises(UserError, match="at least one module"):
        runs.narrow(student.seat, ["plants"])
    assert student.finish() == ids(cells)
    openings.set_openings(course_class, {"cells": None, "plants": date(2020, 1, 1)})
    student = Student(course_class)
    runs.narrow(student.seat, ["plants"])
    assert student.finish() == ids(plants)


def test_a_new_class_has_nothing_open_and_questions_in_no_module_can_be_opened(course):
    loose = approved(course, 1, source=Source(), objective=None)
    student = Student(factories.make_class(course))
    assert student.finish() == []
    openings.set_openings(student.course_class, {"": None})
    assert student.finish() == ids(loose)


def test_a_module_opens_when_its_day_begins_where_the_class_is(course_class, monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2030, 3, 4, 2, tzinfo=UTC))
    for zone, opened in [("America/Chicago", set()), ("Europe/Madrid", {"cells"})]:
        openings.set_openings(course_class, {"cells": date(2030, 3, 4)}, time_zone=zone)
        assert openings.open_modules(course_class) == opened
    with pytest.raises(UserError, match="not a time zone"):
        openings.set_openings(course_class, {}, time_zone="../etc")


def test_practice_stops_at_mastery_and_brings_a_missed_question_back_another_day(course, course_class):
    approved(course, 8)
    student = Student(course_class)
    missed, *rest = student.finish(wrong=1)
    assert (len(rest), student.stage.done, student.stage.may_go_on) == (3, 1, True)
    [goal] = progress.goals(student.seat, progress.knowledge_of(student.seat), {"cells"})
    assert (goal.goal.objective, goal.mastered, goal.percent) == ("organelles", True, 100)
    days_pass(1)
    assert student.finish() == []
    days_pass(2)
    assert student.finish() == [missed]
    runs.go_beyond_mastery(student.seat)
    assert len(student.finish()) == 7


def test_the_instructor_learns_of_weak_goals_and_of_those_that_ran_out(course, course_class):
    approved(course, 2)
    approved(course, 1, passage=PLANTS)
    for _ in range(5):
        Student(course_class).finish(wrong=3)
    cells, plants = results.by_goal(course_class, results.tries_in(course_class))
    assert (cells.goal.objective, cells.right, cells.is_weak, cells.ran_out) == ("organelles", 0, True, 5)
    assert (plants.right, plants.is_weak, plants.ran_out) == (None, False, 5)


def test_deleting_a_quiz_keeps_what_was_learnt(course, course_class):
    student = Student(course_class, make_quiz(course, approved(course, 3)))
    student.finish()
    quizzes.delete_quiz(student.quiz)
    assert progress.knowledge_of(student.seat).has_mastered("objective organelles")


def test_moving_on_needs_an_answer_and_skips_nothing_when_doubled(course, course_class):
    student = Student(course_class, make_quiz(course, approved(course, 3)))
    first = student.stage.attempt
    turns.move_on(first)
    assert student.do().attempt == first
    second = student.stage.attempt
    turns.move_on(first)
    assert student.stage.attempt == second


@pytest.mark.django_db(transaction=True)
def test_tabs_that_race_share_one_question_and_record_one_answer(course, course_class):
    student = Student(course_class, make_quiz(course, approved(course, 2, Kind.CLOZE)))
    together, recorded = threading.Barrier(4, timeout=60), []

    def tab(typed):
        together.wait()
        turn = student.turn
        together.wait()
        recorded.append(turns.answer(student.seat, turn, 1, typed).pk)
        connection.close()

    tabs = [threading.Thread(target=tab, args=[typed]) for typed in ("ATP", "ATP", "DNA", "RNA")]
    for each in tabs:
        each.start()
    for each in tabs:
        each.join()
    assert recorded == [Answer.objects.get().pk] * 4
    assert Job.objects.filter(kind=JobKind.ANSWERS).count() == 1


def test_the_catalogue_is_loaded_again_only_when_what_students_get_changes(course, course_class, instructor):
    student, [entry], draft = Student(course_class), approved(course, 1), make_question(course)
    kept = student.seat.catalogue
    review.decide(course, instructor, [draft.version_id], Decision.REJECT)
    assert student.seat.catalogue is kept
    review.decide(course, instructor, [entry.version_id], Decision.REOPEN)
    assert not student.seat.catalogue.items
    review.undo(course, instructor)
    assert student.seat.catalogue.items == kept.items


def test_a_seat_is_lost_when_its_membership_lapses(course_class):
    student = Student(course_class)
    assert student.seat.counts
    student.user.memberships.update(lapses_at=timezone.now())
    with pytest.raises(Http404):
        seats.seat_for(student.user, course_class.pk)
    assert not seats.classes_of(student.user)
    assert student.user in seats.students_in(course_class)
