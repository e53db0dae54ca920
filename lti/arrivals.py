"""Brings our rows into line with a verified launch: the deployment, the course, the person and their role."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from lti import banks
from lti.claims import LINK_FIELD, Claims, LmsCourse
from lti.errors import LaunchError
from lti.models import Context, Deployment, Identity, Link, Registration
from lti.roles import course_role
from lti.vocabulary import SECTION
from questions.accounts.api import create_user
from questions.courses.api.people import lapse_launch_role, set_launch_role
from questions.courses.models import Role


@dataclass(frozen=True)
class Arrival:
    """Someone with a role in an LMS course."""

    identity: Identity
    context: Context
    claims: Claims

    @property
    def role(self) -> Role | None:
        return course_role(self.claims.roles)

    def link(self) -> Link | None:
        try:
            link_id = UUID(self.claims.field(LINK_FIELD))
        except ValueError:
            return None
        return Link.objects.select_related("course", "quiz").filter(pk=link_id).first()


def admit(registration: Registration, claims: Claims) -> Arrival | None:
    """Return None for someone who has no role in the course; they lose any that they had."""
    deployment = _deployment(registration, claims.deployment_id)
    if claims.context is None:
        return None
    with transaction.atomic():
        context = _context(deployment, claims, claims.context)
        if course_role(claims.roles) is None:
            if identity := deployment.identities.filter(sub=claims.sub).first():
                _lapse_role(identity, context)
            return None
        arrival = Arrival(_identity(deployment, claims), context, claims)
        if arrival.role == Role.STUDENT and context.course_class is None and (link := arrival.link()):
            banks.attach_provisionally(context, link)
        refresh_role(arrival.identity, context, arrival.role)
    return arrival


def refresh_role(identity: Identity, context: Context, role: Role | None) -> None:
    if role != Role.INSTRUCTOR:
        context.visits.filter(identity=identity).delete()
    if context.course_class:
        is_withheld = context.is_provisional and role != Role.STUDENT
        set_launch_role(identity.user, context.course_class, None if is_withheld else role)


def _lapse_role(identity: Identity, context: Context) -> None:
    """Not ended, because Canvas also gives no role to the teacher of a course that has concluded."""
    context.visits.filter(identity=identity).delete()
    if context.course_class:
        lapse_launch_role(identity.user, context.course_class)


def _deployment(registration: Registration, lms_id: str) -> Deployment:
    deployment, _ = registration.deployments.update_or_create(
        lms_id=lms_id,
        defaults={"last_launch_at": timezone.now()},
        create_defaults={"last_launch_at": timezone.now(), "is_active": registration.accepts_new_deployments},
    )
    if not deployment.is_active:
        raise LaunchError(
            f"The deployment {lms_id} is not switched on.",
            f"An administrator can switch it on in QG Platform's admin, under “{registration}”.",
        )
    return deployment


def _context(deployment: Deployment, claims: Claims, course: LmsCourse) -> Context:
    # Torus names projects and sections by slugs from separate pools, so an author could choose a section's.
    # Its administrators are authors even in a section, which it then says is one.
    is_project = deployment.registration.is_author(claims.sub) and SECTION not in course.type
    lms_id = f"project:{course.id}" if is_project else course.id
    course_id = claims.field("canvas_course_id")
    sent = {
        "title": (course.title or "")[:255],
        "canvas_course_id": course_id[:32] if course_id.isdecimal() else "",
        "api_host": claims.field("canvas_api_domain").lower()[:255],
        "copied_from": claims.copied_from,
    }
    # Deep-linking launches may leave out what others send, so only a resource launch can end roster access.
    facts = {name: value for name, value in sent.items() if value}
    if claims.deep_linking is None:
        facts["roster_url"] = claims.roster.context_memberships_url if claims.roster else ""
    return deployment.contexts.update_or_create(lms_id=lms_id, defaults=facts)[0]


def _identity(deployment: Deployment, claims: Claims) -> Identity:
    # Django calls the function only when it creates the row, and undoes it if another launch wins the race.
    new_user: dict[str, Any] = {"user": create_user}
    identity, _ = deployment.identities.get_or_create(sub=claims.sub, defaults=new_user)
    user = identity.user
    if user.is_staff or user.is_superuser:
        raise LaunchError(
            "Your account here has administrator's rights, which an LMS may not sign anyone in to.",
            "An administrator should move those rights from this account to a separate one.",
        )
    if not user.is_active:
        raise LaunchError("Your account here is switched off.", "An administrator can switch it on.")
    user.name = (claims.name or user.name)[:255]
    user.is_test_student = claims.is_test_student
    user.last_login = timezone.now()
    user.save(update_fields=["name", "is_test_student", "last_login"])
    return identity
