"""Who may do what. Rights come from membership of the course alone, even for a site administrator."""

from enum import StrEnum
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from questions.accounts.models import User
from questions.courses.models import Course, Membership, Role


class Right(StrEnum):
    PRACTISE = "practise"
    """Answer approved questions."""
    REVIEW = "review"
    """See the content, the bank and the quizzes; write, edit, approve and reject questions."""
    MANAGE = "manage"
    """Import, generate, build and send quizzes, and decide who else is in the course."""


ROLES_WITH = {
    Right.PRACTISE: (Role.INSTRUCTOR, Role.ASSISTANT, Role.STUDENT),
    Right.REVIEW: (Role.INSTRUCTOR, Role.ASSISTANT),
    Right.MANAGE: (Role.INSTRUCTOR,),
}


def courses_of(user: User | AnonymousUser, right: Right = Right.REVIEW) -> QuerySet[Course]:
    """The courses in which the user has this right, newest first. Every other check comes down to this."""
    if not isinstance(user, User) or not user.is_active:
        return Course.objects.none()
    memberships = Membership.objects.current().filter(user=user, role__in=ROLES_WITH[right])
    return Course.objects.filter(pk__in=memberships.values("course")).order_by("-created_at")


def may(user: User | AnonymousUser, right: Right, course: Course) -> bool:
    return courses_of(user, right).filter(pk=course.pk).exists()


def course_for(user: User | AnonymousUser, course_id: UUID, right: Right) -> Course:
    """The course named in a URL. An outsider is not told that it exists."""
    if course := courses_of(user, right).filter(pk=course_id).first():
        return course
    held = list(Membership.objects.filter(user=user.pk, course=course_id)) if user.is_active else []
    if lapsed := [each for each in held if each.has_lapsed and each.role in ROLES_WITH[right]]:
        raise PermissionDenied(
            f"Your access has lapsed. To renew it, open QG Platform from “{lapsed[0].course_class}” in your "
            "LMS. If that course has ended, open it from your new one, or ask for an invitation."
        )
    if held:
        raise PermissionDenied("Your role in this course does not allow that. Ask one of its instructors.")
    raise Http404("There is no such course.")


def may_start_course(user: User) -> bool:
    return user.teaches or user.is_superuser or courses_of(user, Right.MANAGE).exists()
