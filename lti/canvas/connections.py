"""Which Canvas, and which courses in it, an instructor may work with."""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from pydantic import BaseModel

from lti.canvas import oauth
from lti.canvas.client import Client
from lti.canvas.models import ApiKey, CanvasCourse, Grant
from lti.canvas.routes import Route
from lti.models import Context, Identity
from questions.accounts.models import User
from questions.core.errors import UserError
from questions.courses.api.access import Right, may
from questions.courses.models import Course
from questions.jobs.api import Job

TEACHING = {"teacher", "ta", "designer"}


@dataclass(frozen=True, slots=True)
class Connection:
    key: ApiKey
    is_connected: bool
    courses: list[CanvasCourse]


class _Enrolment(BaseModel):
    type: str


class TaughtCourse(BaseModel):
    id: int
    # A course that is closed to the user comes with nothing but its id.
    name: str = ""
    course_code: str | None = None
    enrollments: list[_Enrolment] = []


def keys_for(user: User) -> QuerySet[ApiKey]:
    """Someone who came by a launch gets only their registration's key for their deployment's Canvas."""
    identity = Identity.objects.filter(user=user).select_related("deployment__registration").first()
    if identity is None:
        return ApiKey.objects.all()
    deployment = identity.deployment
    keys = ApiKey.objects.filter(registration=deployment.registration)
    if not (deployment.is_active and deployment.registration.is_active):
        return keys.none()
    hosts = deployment.contexts.exclude(api_host="").values_list("api_host", flat=True).distinct()
    origins = [f"{scheme}://{host}" for host in hosts for scheme in ("https", "http")]
    return keys.filter(url__in=origins) if origins else keys


def key_for(user: User, key_id: int) -> ApiKey:
    return get_object_or_404(keys_for(user), pk=key_id)


def connections(course: Course, user: User) -> list[Connection]:
    keys = list(keys_for(user))
    if not keys:
        return []
    _link_launched_courses(course, user, keys)
    granted = set(user.canvas_grants.values_list("key", flat=True))
    linked = list(course.canvas_courses.filter(key__in=keys).select_related("key"))
    return [Connection(key, key.pk in granted, [each for each in linked if each.key == key]) for key in keys]


def _link_launched_courses(course: Course, user: User, keys: list[ApiKey]) -> None:
    """A launch says which Canvas course it came from, so its instructor need not pick it."""
    contexts = Context.objects.filter(
        course_class__course=course,
        course_class__memberships__user=user,
        deployment__identities__user=user,
        canvas_course_id__regex=r"^[0-9]{1,18}$",
    )
    by_origin = {key.url: key for key in keys}
    for context in contexts.select_related("deployment__registration").distinct().order_by("pk"):
        if key := by_origin.get(context.api_origin):
            _link(course, key, int(context.canvas_course_id), name=str(context))


def _link(course: Course, key: ApiKey, remote_id: int, **details: object) -> CanvasCourse:
    return course.canvas_courses.get_or_create(key=key, remote_id=remote_id, defaults=details)[0]


def canvas_course_for(course: Course, user: User, canvas_course_id: UUID) -> CanvasCourse:
    permitted = course.canvas_courses.filter(key__in=keys_for(user)).select_related("key")
    return get_object_or_404(permitted, pk=canvas_course_id)


def taught_courses(user: User, key: ApiKey) -> list[TaughtCourse]:
    courses = client_for(user, key).read_all(TaughtCourse, Route.COURSES)
    taught = [each for each in courses if TEACHING & {enrolment.type for enrolment in each.enrollments}]
    return sorted(taught, key=lambda each: -each.id)


def link_course(course: Course, user: User, key: ApiKey, remote_id: int) -> CanvasCourse:
    for taught in taught_courses(user, key):
        if taught.id == remote_id:
            return _link(course, key, remote_id, name=taught.name, was_picked=True)
    raise UserError(f"You do not teach that course in {key}.")


def unused_courses(course: Course, key: ApiKey) -> QuerySet[CanvasCourse]:
    return course.canvas_courses.filter(key=key, was_picked=True, quizzes=None)


def unlink_course(place: CanvasCourse) -> None:
    if not unused_courses(place.course, place.key).filter(pk=place.pk).delete()[0]:
        raise UserError(
            f"{place} stays on the list, because it has been sent quizzes or has launched this tool."
        )


def connect(user: User, answer: Mapping[str, object]) -> str:
    """Finish an authorisation, and return the page at which it began.

    Only whoever began it may finish it, or a link sent to a colleague would capture their Canvas account.
    """
    state = oauth.read_answer(answer)
    if state.user != user.pk:
        raise PermissionDenied("Someone else began this connection to Canvas.")
    oauth.accept_code(key_for(user, state.key), user, str(answer["code"]))
    return state.back_to


def disconnect(user: User, key: ApiKey) -> None:
    for grant in Grant.objects.filter(key=key, user=user):
        oauth.revoke(grant)


def client_for(user: User, key: ApiKey) -> Client:
    if grant := Grant.objects.filter(key=key, user=user).select_related("key").first():
        return Client(grant)
    raise oauth.NotConnected(f"Connect to {key} first.")


def access_for_job(job: Job) -> tuple[User, CanvasCourse, Client]:
    """A job acts as the instructor who asked for it, and only while they may still ask."""
    user = job.requested_by
    if user and may(user, Right.MANAGE, job.course):
        permitted = job.course.canvas_courses.filter(key__in=keys_for(user))
        if place := permitted.filter(pk=job.payload["canvas_course"]).first():
            return user, place, client_for(user, place.key)
    raise UserError("Whoever asked for this can no longer work with that Canvas course.")
