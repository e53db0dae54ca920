"""Erasing a person, a class or a course: what the foreign keys take, and what they would leave behind."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Exists, Model, OuterRef, QuerySet

from lti.models import Context, Grade, Identity, SignIn
from qgplatform.privacy import holdings
from questions.accounts.models import SignInLink, User
from questions.core.errors import UserError
from questions.courses.api import courses
from questions.courses.models import Course, CourseClass, Deed, Event, Membership
from questions.jobs.models import Job, Kind
from questions.practice.models import ResumeCode

_PART_OF_AN_ACCOUNT = (Identity, ResumeCode, SignIn, SignInLink)
_ROWS_AT_ONCE = 200


@transaction.atomic
def erase_person(user: User, *, by: User) -> None:
    """What they wrote, approved or sent stays with its course, without their name."""
    if user == by:
        raise UserError("You cannot erase your own account. Ask another administrator.")
    Event.objects.create(user=by, deed=Deed.ERASE, detail=f"The person who had the id {user.pk}.")
    _erase_accounts([user.pk])


def erase_class(course_class: CourseClass, *, by: User) -> None:
    people, detail = holdings.people_in(course_class), f"The class “{course_class}”."
    with transaction.atomic():
        _forget_admin_history(CourseClass, [course_class.pk])
        Context.objects.filter(course_class=course_class).delete()
        course_class.delete()
        course_class.course.events.create(user=by, deed=Deed.ERASE, detail=detail)
    erase_idle_accounts(User.objects.filter(pk__in=people))


def erase_course(course: Course, *, by: User) -> None:
    """The accounts of those who were here only for this course go with it."""
    people, detail = holdings.people_in(course), f"The course “{course}”, which had the id {course.pk}."
    contexts = list(Context.objects.filter(course_class__course=course).values_list("pk", flat=True))
    _forget_admin_history(Course, [course.pk])
    courses.delete_course(course)
    Context.objects.filter(pk__in=contexts).delete()
    Event.objects.create(user=by, deed=Deed.ERASE, detail=detail)
    erase_idle_accounts(User.objects.filter(pk__in=people))


def erase_idle_accounts(users: QuerySet[User]) -> int:
    """Erase those who have no rights and to whom nothing points any more. Returns how many there were."""
    idle = users.filter(teaches=False, is_staff=False, is_superuser=False)
    # One that is switched off stays, or its owner's next launch would make a new one.
    idle = idle.filter(~Exists(Grade.objects.filter(identity__user=OuterRef("pk"))), is_active=True)
    for model in set(apps.get_models()).difference(_PART_OF_AN_ACCOUNT):
        for field, target in holdings.foreign_keys(model):
            if target is User and (model, field.name) != (Event, "subject"):
                idle = idle.filter(~Exists(model._default_manager.filter(**{field.name: OuterRef("pk")})))
    erased = 0
    for some in in_batches(idle):
        with transaction.atomic():
            ids = list(some.values_list("pk", flat=True))
            _erase_accounts(ids)
        erased += len(ids)
    return erased


def in_batches(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """For short transactions, which keep no student waiting. A row that no longer matches is spared."""
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), _ROWS_AT_ONCE):
        yield rows.filter(pk__in=ids[start : start + _ROWS_AT_ONCE])


def _erase_accounts(ids: list[int]) -> None:
    _forget_admin_history(User, ids)
    _forget_admin_history(Membership, Membership.objects.filter(user__in=ids).values_list("pk", flat=True))
    Job.objects.filter(kind=Kind.GRADE, payload__user__in=ids).delete()
    User.objects.filter(pk__in=ids).delete()


def _forget_admin_history(model: type[Model], ids: Iterable[Any]) -> None:
    """Django's log keeps the name of whatever was changed in the admin."""
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
    entries.filter(object_id__in=list(map(str, ids))).delete()
