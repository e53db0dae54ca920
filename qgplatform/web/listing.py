"""A filtered, paged list of questions, as the address describes it."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import QueryDict

from qgplatform.web.coverage_picture import is_unit_or_module
from qgplatform.web.fields import optional, text
from questions.bank.api import queue
from questions.bank.models import Origin, Question, Status
from questions.core.question import Kind
from questions.courses.api import content
from questions.courses.api.content import Heading
from questions.courses.models import Course

PAGE_LENGTH = 25


def read_filters(fields: QueryDict) -> queue.Filters:
    """To an instructor, stale is one more status."""
    stale = text(fields, "status") == "stale"
    return queue.Filters(
        status=None if stale else optional(fields, "status", Status),
        stale=stale or None,
        flawed=optional(fields, "flawed", lambda answer: answer == "yes"),
        kind=optional(fields, "kind", Kind),
        origin=optional(fields, "origin", Origin),
        section=text(fields, "section"),
        objective=text(fields, "objective"),
        search=text(fields, "search"),
    )


def modules_of(course: Course, *, also: str = "") -> list[Heading]:
    """The units and modules that a menu offers, and the section that is chosen already."""
    return [each for each in content.headings(course).values() if is_unit_or_module(each) or each.key == also]


def filter_choices(course: Course, filters: queue.Filters) -> dict[str, Any]:
    """What the template of the filters needs."""
    return {
        "filters": filters,
        "modules": modules_of(course, also=filters.section),
        "objective": content.objectives(course).filter(key=filters.objective).first(),
        "kinds": list(Kind),
    }


def one_page(course: Course, found: QuerySet[Question], fields: QueryDict) -> dict[str, Any]:
    page = Paginator(found, PAGE_LENGTH).get_page(text(fields, "page"))
    return {"page": page, "entries": queue.entries(course, page)}
