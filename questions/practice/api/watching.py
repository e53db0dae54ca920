"""Sending a question back to review when students' answers or reports cast doubt on it."""

from datetime import datetime, timedelta
from uuid import uuid4

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from questions.bank.api import review
from questions.bank.models import Decision, Question, Review, Status, Version
from questions.courses.models import Course, CourseClass
from questions.formats.render import to_text
from questions.jobs import api as jobs
from questions.practice.api import evidence, marks, scores
from questions.practice.api.seats import setup_of
from questions.practice.models import Answer, Cause, ClassSetup, Flag, ResumeCode

PAUSE = timedelta(minutes=1)
"""While a class is answering, its answers are looked over this often."""
REPORTS_TO_SEND_BACK = 3
NEWLY_JOINED = timedelta(days=1)
"""One person can join by a class link again and again, so accounts made by it this lately count as one."""


def notice_answer(course_class: CourseClass) -> None:
    """See that a job will look at the answer just given."""
    now, planned = timezone.now(), setup_of(course_class).next_look_at
    if planned and planned > now:
        return
    with transaction.atomic():
        if ClassSetup.objects.filter(pk=course_class.pk, next_look_at=planned).update(
            next_look_at=now + PAUSE
        ):
            jobs.start(jobs.Kind.ANSWERS, course_class.course, None, {"after": (now + PAUSE).isoformat()})


def look_over_answers(claim: jobs.Claim) -> None:
    """The handler of the job, which the bank also starts when it approves an edit."""
    now = timezone.now()
    if (after := datetime.fromisoformat(claim.payload.get("after", now.isoformat()))) > now:
        raise jobs.NotReady((after - now).total_seconds())
    marks.mark_again(claim.job.course.questions.all())
    weigh_answers(claim.job.course)


def weigh_answers(course: Course) -> None:
    """All the course's classes are taken together."""
    for wording in evidence.wordings(evidence.first_tries(Q(attempt__version__question__course=course))):
        suspicion, approved = wording.statistics.suspicion, wording.newest.question.approved
        if not (suspicion and approved and wording.is_served):
            continue
        if not Flag.objects.filter(version__in=wording.versions, cause=Cause.KEY).exists():
            rival, key = (
                to_text(text, inline=True) for text in (wording.text_of(suspicion.rival), wording.key)
            )
            sentence = (
                f"Of the {suspicion.strong} strongest students, {suspicion.chose_rival} answered “{rival}” "
                f"and {suspicion.chose_key} gave the key, “{key}”."
            )
            _send_back(approved, Cause.KEY, sentence)


def weigh_reports(version: Version) -> None:
    reports = version.reports.filter(is_open=True)
    reporters = reports.values("attempt__run__user")
    newcomers = ResumeCode.objects.filter(
        user__in=reporters, user__created_at__gt=timezone.now() - NEWLY_JOINED
    ).count()
    students = reporters.distinct().count()
    if students - newcomers + min(newcomers, 1) >= REPORTS_TO_SEND_BACK:
        notes = [f"“{note}”" for note in reports.order_by("pk").values_list("note", flat=True) if note]
        with transaction.atomic():
            if _send_back(version, Cause.REPORTS, " ".join([f"{students} students reported it.", *notes])):
                reports.update(is_open=False)


def sent_back(course: Course) -> QuerySet[Flag]:
    """The flags on questions that still wait for an instructor's answer."""
    approved_since = Review.objects.filter(
        question=OuterRef("version__question"),
        decision=Decision.APPROVE,
        created_at__gt=OuterRef("created_at"),
        undone_at=None,
    )
    flags = Flag.objects.filter(
        ~Exists(approved_since), version__question__course=course, version__question__status=Status.WAITING
    )
    return flags.select_related("version__question").order_by("pk")


@transaction.atomic
def _send_back(version: Version, cause: Cause, sentence: str) -> bool:
    """Students stop getting it, and their scores are worked out without it."""
    question = Question.objects.select_for_update().filter(approved=version).first()
    if question is None or version.flags.filter(cause=cause).exists():
        return False
    version.flags.create(cause=cause, evidence=sentence)
    review.apply(
        question.course, None, [question.version.pk], Decision.REOPEN, batch=uuid4(), reason=sentence
    )
    scores.request_grades_after(Answer.objects.filter(attempt__version__question=question, correct=False))
    return True
