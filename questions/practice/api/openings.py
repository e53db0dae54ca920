"""Which modules a class may practise. Each is closed until an instructor opens it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from uuid import UUID
from zoneinfo import available_timezones

from django.db import transaction
from django.db.models import F, QuerySet

from questions.core.errors import UserError
from questions.courses.api import content
from questions.courses.models import Course, CourseClass, Role
from questions.practice.api.catalogue import catalogue_of
from questions.practice.api.seats import day_in, setup_of
from questions.practice.models import OF_THE_COURSE, Opening, Run
from questions.prepared import prepared


@dataclass(frozen=True, slots=True)
class Module:
    key: str
    title: str
    questions: int
    is_open: bool
    opens_on: date | None


def open_modules(course_class: CourseClass) -> set[str]:
    today = day_in(course_class)
    return {module for module, opens_on in _dates(course_class.pk) if opens_on is None or opens_on <= today}


def kept_waiting(course: Course) -> QuerySet[CourseClass]:
    """Classes whose students have come to practise, and for which no module is open or has a date."""
    came = Run.objects.filter(
        number=OF_THE_COURSE,
        user__memberships__course_class=F("course_class"),
        user__memberships__role=Role.STUDENT,
    )
    return course.classes.filter(pk__in=came.values("course_class"), openings=None)


def modules_of(course_class: CourseClass) -> list[Module]:
    """Those with questions or with text to draw them from, so that a term can be planned ahead."""
    catalogue = catalogue_of(course_class.course)
    outline = content.headings(course_class.course)
    taught = {heading.module for heading in outline.values() if heading.included and heading.words}
    titles = {key: each.title for key, each in outline.items() if key in taught or key in catalogue.modules}
    sizes = Counter(item.module for item in catalogue.items.values())
    dates = dict(_dates(course_class.pk))
    opened = open_modules(course_class)
    return [
        Module(key, title, sizes[key], key in opened, dates.get(key))
        for key, title in (titles | catalogue.modules).items()
    ]


@transaction.atomic
def set_openings(course_class: CourseClass, dates: Mapping[str, date | None], *, time_zone: str = "") -> None:
    """Open each of these modules on its date, or at once if it has none, and close the rest."""
    if unknown := dates.keys() - {module.key for module in modules_of(course_class)}:
        raise UserError(f"The course has no module “{min(unknown)}” now. Choose the modules again.")
    if time_zone:
        if time_zone not in available_timezones():
            raise UserError(f"“{time_zone}” is not a time zone. Choose one such as America/New_York.")
        setup = setup_of(course_class)
        setup.time_zone = time_zone
        setup.save(update_fields=["time_zone"])
    course_class.openings.exclude(module__in=dates).delete()
    Opening.objects.bulk_create(
        [Opening(course_class=course_class, module=key, opens_on=day) for key, day in dates.items()],
        update_conflicts=True,
        unique_fields=["course_class", "module"],
        update_fields=["opens_on"],
    )


@prepared
def _dates(class_id: UUID) -> QuerySet[Opening, tuple[str, date | None]]:
    return Opening.objects.filter(course_class=class_id).values_list("module", "opens_on")
