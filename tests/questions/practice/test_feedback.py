"""Appeals, reports and suspect keys: how students' answers reach the bank."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from questions.accounts.models import User
from questions.bank.api import editing, queue, review
from questions.bank.models import Decision, Status
from questions.core.errors import UserError
from questions.core.question import Kind
from questions.jobs.models import Job, State
from questions.jobs.models import Kind as JobKind
from questions.practice.api import complaints, links, results, runs, scores, watching
from questions.practice.models import Answer, Appeal, Attempt, Flag
from tests.factories import make_question, make_quiz
from tests.jobs import run_due_work
from tests.practising import Student


def appeal(student, typed):
    complaints.appeal(student.answer(typed=typed), 1)
    return student


def score(student):
    return scores.quiz_score(student.course_class, student.quiz, student.user)


def report(student, note=""):
    complaints.report(student.seat, student.stage.attempt, note)


@pytest.fixture
def gap(course):
    return make_question(course, Kind.CLOZE, approved=True)


def test_accepting_an_appeal_adds_the_answer_and_marks_everyone_again(course, course_class, instructor, gap):
    quiz = make_quiz(course, [gap])
    first, second = (appeal(Student(course_class, quiz), typed) for typed in ("cell energy", "Cell  Energy"))
    silent, mistaken = Student(course_class, quiz), Student(course_class, quiz)
    silent.answer(typed="the cell enregy")
    mistaken.answer(typed="protein")
    Job.objects.all().delete()

    [appealed] = complaints.waiting_appeals(course)
    assert appealed.students == 2
    complaints.accept_appeal(course, instructor, appealed.answers[0].pk)

    entry = queue.entry_for(course, gap.id)
    assert (entry.status, entry.question.accepted[-1]) == (Status.APPROVED, "cell energy")
    assert [score(each) for each in (first, second, silent, mistaken)] == [1, 1, 1, 0]
    regraded = {job.payload["user"] for job in Job.objects.filter(kind=JobKind.GRADE)}
    assert regraded == {first.user.pk, second.user.pk, silent.user.pk}
    assert complaints.own_appeals(first.seat).get().appeal == Appeal.ACCEPTED
    assert Student(course_class, quiz).answer(typed="cell energy").last.correct
    [wording] = results.by_question(results.tries_in(course_class))
    assert wording.statistics.answers == 5
    with pytest.raises(UserError, match="already been decided"):
        complaints.accept_appeal(course, instructor, appealed.answers[0].pk)


def test_an_accepted_answer_is_taken_as_typed_and_not_as_markdown(course, course_class, instructor, gap):
    appeal(Student(course_class), "*p* `x`")
    complaints.accept_appeal(course, instructor, Answer.objects.get().pk)
    assert [Student(course_class).answer(typed=typed).last.correct for typed in ("*p* `x`", "p x")] == [
        True,
        False,
    ]


def test_a_declined_appeal_changes_no_mark(course, course_class, gap):
    appeal(Student(course_class), "sugar")
    complaints.decline_appeal(course, Answer.objects.get().pk)
    assert Answer.objects.values_list("correct", "appeal").get() == (False, Appeal.DECLINED)
    assert complaints.waiting_appeals(course) == []


def test_an_appeal_never_approves_an_edit_that_is_waiting(course, course_class, instructor, gap):
    appeal(Student(course_class), "sugar")
    editing.edit(course, instructor, gap.id, replace(gap.question, answer="GTP"), based_on=gap.version_id)
    with pytest.raises(UserError, match="Approve it first"):
        complaints.accept_appeal(course, instructor, Answer.objects.get().pk)


def test_appeals_and_reports_from_a_preview_go_to_nobody(course, course_class, instructor, gap):
    report(appeal(Student(course_class, user=instructor), "sugar"))
    assert complaints.count_waiting(course) == {"appeals": 0, "reports": 0}


def test_three_students_reports_send_a_question_back_once(course, course_class, instructor, gap):
    quiz = make_quiz(course, [gap])
    insistent = Student(course_class, quiz)
    report(insistent, "Two answers fit.")
    report(Student(course_class, user=insistent.user))
    report(Student(course_class))
    assert [each.students for each in complaints.open_reports(course)] == [2]

    report(Student(course_class))
    assert queue.entry_for(course, gap.id).status == Status.WAITING
    assert insistent.stage.attempt is None
    [event] = (each for each in editing.history(course, gap.id)[0].events if each.decision == Decision.REOPEN)
    assert (
        event.reason
        == watching.sent_back(course).get().evidence
        == "3 students reported it. “Two answers fit.”"
    )

    review.decide(course, instructor, [gap.version_id], Decision.APPROVE)
    assert (list(watching.sent_back(course)), complaints.open_reports(course)) == ([], [])
    for _ in range(3):
        report(Student(course_class))
    assert queue.entry_for(course, gap.id).status == Status.APPROVED
    complaints.dismiss_reports(course, gap.id)
    assert complaints.open_reports(course) == []
    review.decide(course, instructor, [gap.version_id], Decision.REOPEN)
    assert not watching.sent_back(course)


def test_joining_by_the_class_link_again_and_again_sends_nothing_back(course, course_class, gap):
    report(Student(course_class))
    for _ in range(3):
        report(last := Student(course_class, user=links.join(course_class)))
    assert queue.entry_for(course, gap.id).status == Status.APPROVED
    assert [each.students for each in complaints.open_reports(course)] == [4]

    User.objects.update(created_at=timezone.now() - watching.NEWLY_JOINED)
    report(last)
    assert queue.entry_for(course, gap.id).status == Status.WAITING


def test_a_wrong_key_goes_back_to_review_and_mending_it_marks_again(
    course, course_class, instructor, monkeypatch
):
    entries = [make_question(course, approved=True) for _ in range(5)]
    suspect = entries[-1]
    quiz = make_quiz(course, entries)
    students = [Student(course_class, quiz) for _ in range(20)]
    for index, student in enumerate(students):
        is_strong = index < 10
        run = runs.quiz_run(student.seat, quiz.pk)
        for entry in entries[:-1]:
            attempt = Attempt.objects.create(run=run, version_id=entry.version_id, seed=0, is_open=False)
            option = entry.question.options[1 if is_strong else 2]
            attempt.answers.create(number=1, response=option.id, correct=is_strong, counts=True)
        student.answer(right=not is_strong)
    assert (score(students[0]), Job.objects.filter(kind=JobKind.ANSWERS).count()) == (0.8, 1)
    Job.objects.filter(kind=JobKind.GRADE).delete()

    run_due_work()
    assert not Flag.objects.exists()
    later = timezone.now() + watching.PAUSE + timedelta(seconds=5)
    monkeypatch.setattr(timezone, "now", lambda: later)
    run_due_work()
    assert Job.objects.get(kind=JobKind.ANSWERS).state == State.DONE
    evidence = "Of the 10 strongest students, 10 answered “Ribosome” and 0 gave the key, “Mitochondrion”."
    assert [(flag.version_id, flag.evidence) for flag in watching.sent_back(course)] == [
        (suspect.version_id, evidence)
    ]
    assert (score(students[0]), Job.objects.filter(kind=JobKind.GRADE).count()) == (1, 10)

    # An instructor who stands by the key is not asked again, even after touching up the explanation.
    draft = replace(suspect.question, explanation="Think of respiration.")
    suspect = editing.edit(course, instructor, suspect.id, draft, based_on=suspect.version_id, approve=True)
    run_due_work()
    assert (Flag.objects.count(), score(students[0])) == (1, 0.8)

    options = tuple(replace(option, correct=option.text == "Ribosome") for option in suspect.question.options)
    draft = replace(suspect.question, options=options)
    editing.edit(course, instructor, suspect.id, draft, based_on=suspect.version_id, approve=True)
    run_due_work()
    assert (score(students[0]), score(students[-1])) == (1, 0.2)
