"""What the pages need to know about LMS connections."""

from django.db.models import QuerySet

from lti.models import Context, Grade, Registration
from questions.courses.models import Course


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
