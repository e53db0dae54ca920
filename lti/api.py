"""What the pages and the REST API need to know about LMS connections."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from lti.models import Context, Grade, Identity, Registration
from questions.accounts.models import User
from questions.courses.models import Course

TOKENS_OUTLIVE_A_LAUNCH_BY = timedelta(days=7)


def comes_from_an_lms(user: User) -> bool:
    """Such a person gets no password here: it would go on working after their school had shut them out."""
    return Identity.objects.filter(user=user).exists()


def is_overdue_for_a_launch(user: User) -> bool:
    """Whether their API tokens must wait until the LMS has vouched for them again."""
    is_recent = user.last_login and user.last_login > timezone.now() - TOKENS_OUTLIVE_A_LAUNCH_BY
    return not is_recent and comes_from_an_lms(user)


def frame_origins() -> list[str]:
    """The sites that may show our pages in a frame."""
    registrations = Registration.objects.filter(is_active=True).only("addresses")
    return sorted({origin for registration in registrations for origin in registration.origins})


def lms_families(course: Course) -> set[str]:
    """The kinds of LMS (`Family` values) from which the course's classes come. Empty if it has no LMS."""
    contexts = Context.objects.filter(course_class__course=course)
    return set(contexts.values_list("deployment__registration__family", flat=True))


def undelivered_grades(course: Course) -> QuerySet[Grade]:
    """Grades that the LMS refused, or that are being tried again."""
    return Grade.objects.filter(context__course_class__course=course).exclude(problem="")
