"""Finding questions: the review queue, its filters and its search."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from questions.bank.models import Origin, Question, Status
from questions.bank.sources import Sources
from questions.bank.wording import problem_with, to_plain
from questions.core import question as plain
from questions.courses.api import content
from questions.courses.models import Course

MOST_SEARCH_WORDS = 12
LONGEST_SEARCH_WORD = 200


@dataclass(frozen=True, slots=True)
class Filters:
    """Each one that is set narrows the list."""

    status: Status | None = None
    stale: bool | None = None
    flawed: bool | None = None
    kind: plain.Kind | None = None
    level: plain.Level | None = None
    origin: Origin | None = None
    method: str = ""
    section: str = ""
    """A section's key. Its subsections count too."""
    objective: str = ""
    job: UUID | None = None
    search: str = ""
    """Words that must all occur, in any case and any part of the question."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A question's latest version, with where its review stands."""

    id: UUID
    question: plain.Question
    version_id: int
    """Hand this back with a decision or an edit, to say which wording was on the screen."""
    number: int
    author: str
    """Who wrote this version. Empty if it was generated or imported."""
    written_at: datetime
    origin: Origin
    status: Status
    stale: bool
    approved_version_id: int | None

    @property
    def edit_pending(self) -> bool:
        """Quizzes and students still have an earlier wording, until this one is approved."""
        return self.approved_version_id not in (None, self.version_id)

    @property
    def problem(self) -> str:
        """What an imported question lacks, such as a key. It cannot be approved until that is mended."""
        return problem_with(self.question) or ""


def find(course: Course, filters: Filters | None = None) -> QuerySet[Question]:
    """Best first. Count or slice it, then pass the slice to ``entries``."""
    filters = filters or Filters()
    exact = {
        "status": filters.status,
        "origin": filters.origin,
        "objective": filters.objective,
        "job_id": filters.job,
        "latest__kind": filters.kind,
        "latest__level": filters.level,
        "latest__method": filters.method,
    }
    found = course.questions.filter(**{field: value for field, value in exact.items() if value})
    if filters.stale is not None:
        found = found.alias(stale=Sources(course).stale_flag).filter(stale=filters.stale)
    if filters.flawed is not None:
        found = found.filter(latest__flaws__0__isnull=not filters.flawed)
    if filters.section:
        keys = [heading.key for heading in content.heading_for(course, filters.section).family()]
        found = found.alias(home=Sources(course).home).filter(home__in=keys)
    for word in filters.search.casefold().split()[:MOST_SEARCH_WORDS]:
        found = found.filter(latest__search_text__contains=word[:LONGEST_SEARCH_WORD])
    return found.order_by("-rank", "pk")


def entries(course: Course, questions: Iterable[Question]) -> list[Entry]:
    """Load everything about these questions, in the same order and a fixed number of queries."""
    ids = [question.pk for question in questions]
    sources = Sources(course)
    rows = (
        Question.objects.filter(pk__in=ids)
        .annotate(stale=sources.stale_flag, home=sources.home)
        .select_related("latest__author", "passage")
        .prefetch_related("latest__scores")
    )
    loaded = {}
    for row in rows:
        loaded[row.pk] = Entry(
            id=row.uuid,
            question=to_plain(row.version, row, home=row.home),
            version_id=row.version.pk,
            number=row.version.number,
            author=str(row.version.author or ""),
            written_at=row.version.created_at,
            origin=Origin(row.origin),
            status=Status(row.status),
            stale=row.stale,
            approved_version_id=row.approved_id,
        )
    return [loaded[pk] for pk in ids]


def question_for(course: Course, question_id: UUID) -> Question:
    return get_object_or_404(course.questions, uuid=question_id)


def entry_for(course: Course, question_id: UUID) -> Entry:
    return entries(course, [question_for(course, question_id)])[0]
