"""Ties an LMS course to one of our courses, and so to its bank of questions."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from lti.models import Context, Link
from questions.accounts.models import User
from questions.core.errors import UserError
from questions.courses.api import people
from questions.courses.api.access import Right, courses_of
from questions.courses.api.courses import create_course, start_class
from questions.courses.models import Course, Role


def is_attached(context: Context) -> bool:
    return context.course_class is not None and not context.is_provisional


def original_course_ids(context: Context, link: Link | None) -> list[UUID]:
    """The banks that this LMS course seems to be a copy of, likeliest first."""
    classes = [context.course_class, *(old.course_class for old in context.ancestors())]
    return [*([link.course_id] if link else []), *(each.course_id for each in classes if each)]


def attachable(instructor: User) -> QuerySet[Course]:
    return courses_of(instructor, Right.MANAGE) | people.reclaimable_courses(instructor)


@transaction.atomic
def attach(context: Context, instructor: User, course: Course | None) -> None:
    """Attach to a course that the instructor manages or was the last to manage, or to a new one.

    Copied links and course histories can be forged by any teacher, so they never stand in for that right.
    """
    context.refresh_from_db(from_queryset=Context.objects.select_for_update())
    # A colleague, or a second click, may have got here first.
    if not is_attached(context):
        if course is None:
            course = create_course(context.title, instructor=None)
        elif not attachable(instructor).contains(course):
            raise UserError("Only an instructor of that bank can attach it.")
        if context.course_class is None or context.course_class.course != course:
            detach(context)
            context.course_class = start_class(course, str(context))
        context.is_provisional = False
        context.save(update_fields=["course_class", "is_provisional"])


@transaction.atomic
def attach_by_invitation(context: Context, instructor: User, invitation_link: str) -> None:
    """An invitation is how someone shows that a bank made under another account is theirs to use."""
    secret = invitation_link.strip().rstrip("/").rpartition("/")[2]
    if people.find_invitation(secret).role != Role.INSTRUCTOR:
        raise UserError("That invitation is for a teaching assistant. Ask for one for an instructor.")
    attach(context, instructor, people.accept_invitation(secret, instructor))


def attach_provisionally(context: Context, link: Link) -> None:
    """Let students use a copied link before any teacher of the copy has come by."""
    if link.deployment_id == context.deployment_id:
        context.course_class, context.is_provisional = start_class(link.course, str(context)), True
        context.save(update_fields=["course_class", "is_provisional"])


@transaction.atomic
def detach(context: Context) -> None:
    """The class stays with its bank, attempts and all, but no launch could refresh its members any more."""
    if course_class := context.course_class:
        for membership in course_class.memberships.filter(from_launch=True).select_related("user"):
            people.set_launch_role(membership.user, course_class, None)
    context.grades.all().delete()
    context.course_class, context.is_provisional = None, False
    context.save(update_fields=["course_class", "is_provisional"])
