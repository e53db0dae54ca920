"""Reads a course's member list, where the LMS grants it, so that people who have left lose their access.

Nobody is stored because of the list: it only corrects those who have launched, and gives a head count.
"""

from datetime import timedelta

from django.utils import timezone
from pydantic import BaseModel

from lti import services
from lti.arrivals import refresh_role
from lti.models import Context, Family
from lti.outbound import LmsError
from lti.replies import read_reply
from lti.roles import course_role
from lti.vocabulary import ROLES, ROSTER_SCOPE
from questions.courses.models import CourseClass, Role
from questions.jobs import api as jobs

FRESH_FOR = timedelta(hours=1)
MOST_PAGES = 1000
MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"


class Member(BaseModel, coerce_numbers_to_str=True):
    user_id: str
    roles: list[str]
    status: str = "Active"


class Page(BaseModel):
    members: list[Member]


def request_reading(context: Context, course_class: CourseClass) -> None:
    is_fresh = context.roster_read_at and context.roster_read_at > timezone.now() - FRESH_FOR
    if context.roster_url and not is_fresh:
        jobs.start(
            jobs.Kind.ROSTER, course_class.course, None, {"context": context.pk}, key=f"roster:{context.pk}"
        )


def read_roster(claim: jobs.Claim) -> None:
    context = Context.objects.filter(pk=claim.payload["context"]).exclude(roster_url="").first()
    if context is None or context.course_class is None:
        return
    # Taken first, so that someone who enrols and launches while the pages are read is left alone.
    members = context.course_class.memberships.filter(from_launch=True, user__is_test_student=False)
    launched = list(members.exclude(user__lms_identity=None).select_related("user__lms_identity"))
    try:
        roles = _roles(context)
    except LmsError as error:
        Context.objects.filter(pk=context.pk).update(roster_problem=str(error))
        raise
    # Moodle launches managers as instructors without listing them, so their role is left to lapse.
    is_moodle = context.deployment.registration.family == Family.MOODLE
    for member in launched:
        identity = member.user.lms_identity
        if identity.sub in roles or not (is_moodle and member.role == Role.INSTRUCTOR):
            refresh_role(identity, context, roles.get(identity.sub))
    Context.objects.filter(pk=context.pk).update(
        enrolled_students=sum(role == Role.STUDENT for role in roles.values()),
        roster_read_at=timezone.now(),
        roster_problem="",
    )


def _roles(context: Context) -> dict[str, Role | None]:
    roles: dict[str, Role | None] = {}
    url = context.roster_url
    for _ in range(MOST_PAGES):
        response = services.call(
            context.deployment.registration, ROSTER_SCOPE, "GET", url, headers={"Accept": MEDIA_TYPE}
        )
        for member in read_reply(response, Page, "the class list").members:
            if member.status == "Active":
                roles[member.user_id] = course_role([_in_full(role) for role in member.roles])
        if "next" not in response.links:
            return roles
        url = response.links["next"]["url"]
    raise LmsError(f"The class list has more than {MOST_PAGES} pages.")


def _in_full(role: str) -> str:
    # Moodle lists course roles by their short names.
    return role if ":" in role else f"{ROLES}membership#{role}"
