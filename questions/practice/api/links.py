"""The way in where there is no LMS: a link for the class, and a resume code for each student."""

import re
from secrets import choice, token_urlsafe

from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from questions.accounts import api as accounts
from questions.accounts.models import User
from questions.accounts.secrets import digest_of
from questions.core.errors import UserError
from questions.courses.api import people
from questions.courses.models import CourseClass, Membership, Role
from questions.practice.api.seats import setup_of, students_in
from questions.practice.models import ResumeCode

MOST_STUDENTS = 5000
# Crockford's base 32, which has no letter that is mistaken for another. Twelve of them are 60 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011")


def link_of(course_class: CourseClass) -> str:
    """Empty while it has none."""
    token = setup_of(course_class).link_token
    return token and accounts.link_to("practice:join", token)


def make_link(course_class: CourseClass) -> None:
    """An earlier link stops working. Students who have joined stay."""
    _set_token(course_class, token_urlsafe(12))


def close_link(course_class: CourseClass) -> None:
    _set_token(course_class, "")


def class_behind(token: str) -> CourseClass:
    linked = CourseClass.objects.exclude(setup__link_token="").select_related("course")
    if course_class := linked.filter(setup__link_token=token).first():
        return course_class
    raise UserError("This class link has been closed or replaced. Ask your instructor for the new one.")


@transaction.atomic
def join(course_class: CourseClass, *, name: str = "", user: User | None = None) -> User:
    """Enrol someone who is signed in or, with no user, a new student with a resume code."""
    if students_in(course_class).count() >= MOST_STUDENTS:
        raise UserError(f"This class is full: it has {MOST_STUDENTS:,} students. Tell your instructor.")
    if user is None:
        user = accounts.create_user(name=" ".join(name.split()))
        _give_code(user)
    people.enrol(user, course_class)
    return user


def code_of(user: User) -> str:
    return _usable_codes().filter(user=user).values_list("code", flat=True).first() or ""


def resume(code: str) -> User:
    """The caller starts the session."""
    if found := _usable_codes().filter(digest=_digest(code)).select_related("user").first():
        return found.user
    raise UserError("That resume code is not known. Check it, or ask your instructor for a new one.")


def joined_by_link(course_class: CourseClass) -> QuerySet[User]:
    enrolled = course_class.memberships.filter(role=Role.STUDENT, from_launch=False).values("user")
    return User.objects.filter(pk__in=enrolled).order_by("name", "pk")


def replace_code(course_class: CourseClass, user_id: int) -> tuple[User, str]:
    """For a student who lost theirs. Whoever holds it becomes them, so it must open no other course."""
    user = get_object_or_404(joined_by_link(course_class), pk=user_id)
    if not code_of(user) or user.memberships.exclude(course=course_class.course).exists():
        raise UserError(f"{user} has an account beyond this course. Only an administrator can let them in.")
    return user, _give_code(user)


@transaction.atomic
def remove_student(course_class: CourseClass, user_id: int) -> None:
    """Their answers in this class go too, and so does an account that was only for it."""
    user = get_object_or_404(joined_by_link(course_class), pk=user_id)
    course_class.runs.filter(user=user).delete()
    course_class.memberships.filter(user=user, from_launch=False).delete()
    if code_of(user) and not user.memberships.exists():
        user.delete()


def _set_token(course_class: CourseClass, token: str) -> None:
    setup = setup_of(course_class)
    setup.link_token = token
    setup.save(update_fields=["link_token"])


def _usable_codes() -> QuerySet[ResumeCode]:
    """A code lapses when its holder becomes more than a student, since an instructor may have seen it."""
    staff = Membership.objects.exclude(role=Role.STUDENT).values("user")
    powerful = Q(user__in=staff) | Q(user__is_staff=True) | Q(user__is_superuser=True) | Q(user__teaches=True)
    return ResumeCode.objects.filter(~powerful, user__is_active=True)


def _give_code(user: User) -> str:
    code = "-".join("".join(choice(_ALPHABET) for _ in range(4)) for _ in range(3))
    ResumeCode.objects.update_or_create(user=user, defaults={"code": code, "digest": _digest(code)})
    return code


def _digest(code: str) -> str:
    return digest_of(re.sub(r"\W", "", code).upper().translate(_MISREAD))
