"""Decides which page a launch opens."""

from collections.abc import Collection
from uuid import UUID

from django.urls import reverse
from django.utils import timezone

from lti import banks, grades, roster, sign_ins
from lti.arrivals import Arrival
from lti.claims import LINK_FIELD, Claims
from lti.errors import ASK_FOR_NEW_LAUNCH, LaunchError
from lti.models import Link, Visit
from lti.vocabulary import DEEP_LINKING
from questions.accounts.models import User
from questions.courses.models import CourseClass, Role


def destination(arrival: Arrival) -> str:
    context, role = arrival.context, arrival.role
    is_choosing = arrival.claims.message_type == DEEP_LINKING
    if role == Role.INSTRUCTOR and not banks.is_attached(context):
        return _pause(arrival, "lti:set-up")
    if is_choosing:
        if role != Role.INSTRUCTOR:
            raise LaunchError(
                "Only an instructor can add practice to a course.", "Ask the course's instructor."
            )
        return _pause(arrival, "lti:choose")
    if context.course_class is None or (role != Role.STUDENT and context.is_provisional):
        raise LaunchError(
            "Practice has not been set up in this course yet.",
            "It will be here once the course's instructor has opened this link.",
        )
    link = _own_link(arrival, context.course_class)
    if role == Role.STUDENT:
        return _student_page(arrival, context.course_class, link)
    roster.request_reading(context, context.course_class)
    if link and link.quiz:
        return reverse("web:quiz", args=[link.course_id, link.quiz.pk])
    return reverse("web:course", args=[context.course_class.course_id])


def resume(visit_id: UUID, signed_in: Collection[User]) -> Arrival:
    fresh = Visit.objects.filter(created_at__gte=timezone.now() - sign_ins.LIFETIME)
    visit = (
        fresh.filter(pk=visit_id).select_related("identity__user", "context__course_class__course").first()
    )
    if visit is None or visit.identity.user not in signed_in:
        raise LaunchError("This page has already been used, or has expired.", ASK_FOR_NEW_LAUNCH)
    return Arrival(visit.identity, visit.context, Claims.model_validate(visit.claims))


def end_visit(visit_id: UUID) -> None:
    Visit.objects.filter(pk=visit_id).delete()


def _pause(arrival: Arrival, page: str) -> str:
    visit = arrival.context.visits.create(identity=arrival.identity, claims=arrival.claims.to_json())
    return reverse(page, args=[visit.pk])


def _own_link(arrival: Arrival, course_class: CourseClass) -> Link | None:
    if not arrival.claims.field(LINK_FIELD):
        return None
    link = arrival.link()
    if link is None or link.course_id != course_class.course_id:
        raise LaunchError(
            "This link is to a quiz that has been deleted, or that belongs to another course's bank.",
            "The course's instructor can remove the link in the LMS and add a new one.",
        )
    return link


def _student_page(arrival: Arrival, course_class: CourseClass, link: Link | None) -> str:
    if link is None or link.quiz is None:
        return reverse("practice:home", args=[course_class.pk])
    grades.note_launch(arrival, link)
    return reverse("practice:quiz", args=[course_class.pk, link.quiz.pk])
