"""Keeps the gradebook in step with practice, for the links that an instructor made graded.

A job names only a class, a quiz and a student. The score is read when the job runs and only ever rises, so a
late, repeated or reordered job cannot lower or double a grade.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from lti import scores
from lti.api import undelivered_grades
from lti.arrivals import Arrival
from lti.models import Grade, Grading, Link
from lti.outbound import LmsError
from questions.courses.models import Course
from questions.jobs import api as jobs
from questions.practice.api import scores as practice

# Moodle and Torus compare timestamps in whole seconds, and refuse one that is not later.
TICK = timedelta(seconds=1)


def note_launch(arrival: Arrival, link: Link) -> None:
    """Remember where this student's grade goes, and send one that they have already earned."""
    claims = arrival.claims
    if link.grading == Grading.NONE or claims.is_test_student or claims.resource_link is None:
        return
    with transaction.atomic():
        grade, _ = Grade.objects.select_for_update().get_or_create(
            context=arrival.context,
            resource_link_id=claims.resource_link.id,
            identity=arrival.identity,
            defaults={"link": link},
        )
        if grade.link != link:
            grade.link, grade.score, grade.state, grade.problem = link, None, Grade.State.UNFINISHED, ""
        if claims.line_item not in ("", grade.line_item):
            grade.line_item = claims.line_item
            grade.state = Grade.State.UNFINISHED if grade.score is None else Grade.State.WAITING
        grade.save()
    if grade.state != Grade.State.SENT and _earned(grade) is not None:
        _request(grade)


def send_grades(claim: jobs.Claim) -> None:
    cells = Grade.objects.filter(
        context__course_class=claim.payload["class"],
        link__quiz=claim.payload["quiz"],
        identity__user=claim.payload["user"],
    )
    if errors := [error for grade in cells if (error := _send(grade))]:
        # The job is retried if any of them may heal.
        raise max(errors, key=lambda error: error.can_heal)


def send_again(course: Course) -> int:
    grades = list(undelivered_grades(course))
    undelivered_grades(course).update(state=Grade.State.WAITING)
    for grade in grades:
        _request(grade)
    return len(grades)


def _request(grade: Grade) -> None:
    if grade.context.course_class and grade.link.quiz:
        practice.request_grade(grade.context.course_class, grade.link.quiz, grade.identity.user)


def _earned(grade: Grade) -> float | None:
    if grade.context.course_class is None or grade.link.quiz is None:
        return None
    score = practice.quiz_score(grade.context.course_class, grade.link.quiz, grade.identity.user)
    return 1.0 if score is not None and grade.link.grading == Grading.COMPLETION else score


def _send(grade: Grade) -> LmsError | None:
    _raise_score(grade)
    if grade.score is None or grade.scored_at is None or grade.state == Grade.State.SENT:
        return None
    # If a launch or another run has changed the cell meanwhile, its own job has the last word.
    unchanged = Grade.objects.filter(pk=grade.pk, scored_at=grade.scored_at, line_item=grade.line_item)
    deployment = grade.context.deployment
    try:
        if not (deployment.is_active and deployment.registration.is_active):
            raise LmsError("The connection to this LMS has been switched off by an administrator.")
        scores.post(
            deployment.registration, grade.line_item, grade.identity.sub, grade.score, grade.scored_at
        )
    except LmsError as error:
        unchanged.update(
            state=Grade.State.WAITING if error.can_heal else Grade.State.FAILED, problem=str(error)
        )
        return error
    unchanged.update(state=Grade.State.SENT, problem="")
    return None


@transaction.atomic
def _raise_score(grade: Grade) -> None:
    """The time is stored with the score, so that every retry repeats it and the platform can order them."""
    grade.refresh_from_db(from_queryset=Grade.objects.select_for_update())
    earned, now = _earned(grade), timezone.now()
    if earned is not None and (grade.score is None or earned > grade.score):
        grade.score, grade.state = earned, Grade.State.WAITING
        grade.scored_at = max(now, grade.scored_at + TICK) if grade.scored_at else now
        grade.save(update_fields=["score", "scored_at", "state"])
