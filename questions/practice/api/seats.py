"""Who may practise in a class, and whether their answers count."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Exists, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from questions.accounts.models import User
from questions.courses.api.access import Right, courses_of
from questions.courses.models import CourseClass, Membership, Role
from questions.practice.api.catalogue import Catalogue, catalogue_of
from questions.practice.models import ClassSetup
from questions.prepared import prepared


@dataclass
class Seat:
    """A person in a class, for the length of one request."""

    user: User
    course_class: CourseClass
    is_staff: bool = False

    @property
    def counts(self) -> bool:
        return not self.is_staff and not self.user.is_test_student

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.course_class.course)


def seat_for(user: User, class_id: UUID) -> Seat:
    """A class seats its own students and, for a preview, the course's staff. Others are not told of it."""
    for course_class in _class_if_enrolled(user.pk, class_id, timezone.now()):
        return Seat(user, course_class)
    taught = CourseClass.objects.filter(course__in=courses_of(user, Right.REVIEW))
    return Seat(user, get_object_or_404(taught, pk=class_id), is_staff=True)


def classes_of(user: User) -> QuerySet[CourseClass]:
    """Those in which the user is a student, newest first."""
    enrolled = user.memberships.current().filter(role=Role.STUDENT).values("course_class")
    return CourseClass.objects.filter(pk__in=enrolled).select_related("course")


def students_in(course_class: CourseClass) -> QuerySet[User]:
    enrolled = course_class.memberships.filter(role=Role.STUDENT).values("user")
    return User.objects.filter(pk__in=enrolled, is_test_student=False)


def setup_of(course_class: CourseClass) -> ClassSetup:
    if not hasattr(course_class, "setup"):
        course_class.setup, _ = ClassSetup.objects.get_or_create(course_class=course_class)
    return course_class.setup


def zone_of(course_class: CourseClass) -> ZoneInfo:
    return ZoneInfo(setup_of(course_class).time_zone)


def day_in(course_class: CourseClass) -> date:
    """Today's date where the class is."""
    return timezone.localdate(timezone=zone_of(course_class))


@prepared
def _class_if_enrolled(user_id: int, class_id: UUID, now: datetime) -> QuerySet[CourseClass]:
    enrolled = Membership.objects.current(now).filter(user=user_id, course_class=class_id, role=Role.STUDENT)
    found = CourseClass.objects.filter(Exists(enrolled), pk=class_id)
    return found.select_related("course", "setup").order_by()
