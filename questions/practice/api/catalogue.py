"""The questions that a course may put to its students, by module and by goal.

Every answer needs this, so each process keeps it until the approved questions or the content change.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from questions.bank.models import Version
from questions.bank.sources import Sources
from questions.bank.wording import to_plain
from questions.core.mastery import Card, chance_of_guessing
from questions.core.question import Kind, Question, Source
from questions.courses.api import content
from questions.courses.models import Course, Placement
from questions.prepared import prepared

NO_MODULE = ""
_WORDS_AND_SIGNS = re.compile(r"\w+(?:[.,]\d+)*|[^\w\s*`.,;:'\"‘’“”]")
_loading = Lock()
"""After a change, one request loads the catalogue and the rest of the class waits for it."""


@dataclass(frozen=True, slots=True)
class Goal:
    """What mastery is traced for: an objective or, for questions that have none, their module."""

    key: str
    text: str
    module: str
    objective: str


@dataclass(frozen=True, slots=True)
class Item(Card):
    """Its id is the question's."""

    version_id: int
    kind: Kind
    module: str


class Catalogue:
    """Items, goals and modules are in reading order, and only those with a question to serve are listed."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.items: dict[int, Item] = {}
        self.goals: dict[str, Goal] = {}
        self.modules: dict[str, str] = {}
        """Titles by key."""
        self._outline = content.headings(course)
        self._wordings: dict[int, Question] = {}
        self._sources: dict[int, Source | None] = {}
        self._load()
        self.by_version = {item.version_id: item for item in self.items.values()}

    def wording(self, item: Item) -> Question:
        if item.version_id not in self._wordings:
            [version] = _version(item.version_id)
            self._wordings[item.version_id] = to_plain(version, version.question)
        return self._wordings[item.version_id]

    def source(self, item: Item) -> Source | None:
        """The passage as the course has it now, unless it stands where students may not look."""
        if item.id not in self._sources:
            self._sources[item.id] = self._find_source(item)
        return self._sources[item.id]

    def by_goal(self, modules: set[str]) -> dict[str, list[Item]]:
        found: defaultdict[str, list[Item]] = defaultdict(list)
        for item in self.items.values():
            if item.module in modules:
                found[item.goal].append(item)
        return dict(found)

    def _find_source(self, item: Item) -> Source | None:
        cited = self.wording(item).source
        if not cited.passage:
            return None
        places = _places_of_passage(self.course.pk, item.id) or (
            content.placements(self.course).filter(section=cited.section).select_related("passage")
        )
        for place in places:
            # Whatever an import leaves out is unpublished, hidden, locked or an answer key, or may be.
            if not self._outline[place.section].left_out and (
                place.passage.text == cited.passage or _still_says(place.passage.text, cited.quote)
            ):
                return Source(tuple(place.path), place.passage.text, cited.quote)
        return None

    def _load(self) -> None:
        sources = Sources(self.course)
        approved = self.course.questions.filter(approved__isnull=False).order_by("pk")
        rows = approved.annotate(home=sources.home, stale=sources.stale_flag).values(
            *("pk", "approved", "home", "stale", "quote"),
            *("approved__kind", "approved__objective", "approved__options", "approved__pairs"),
        )
        objectives = dict(content.objectives(self.course).values_list("key", "text"))
        texts = self._texts_of({row["home"] for row in rows if row["stale"]})
        order = {key: position for position, key in enumerate(self._outline)}
        for row in sorted(rows, key=lambda row: order.get(row["home"], len(order))):
            if row["stale"] and not _still_says(texts[row["home"]], row["quote"]):
                continue
            heading = self._outline.get(row["home"])
            module = heading.module if heading else NO_MODULE
            self.modules[module] = self._outline[module].title if heading else "Other questions"
            if (objective := row["approved__objective"]) in objectives:
                goal = Goal(f"objective {objective}", objectives[objective], module, objective)
            else:
                goal = Goal(f"module {module}", self.modules[module], module, objective="")
            self.goals.setdefault(goal.key, goal)
            kind = Kind(row["approved__kind"])
            guess = chance_of_guessing(kind, len(row["approved__options"] or row["approved__pairs"]))
            self.items[row["pk"]] = Item(row["pk"], goal.key, guess, row["approved"], kind, module)

    def _texts_of(self, sections: set[str]) -> defaultdict[str, str]:
        texts: defaultdict[str, str] = defaultdict(str)
        placed = content.placements(self.course).filter(section__in=sections)
        for section, text in placed.values_list("section", "passage__text"):
            texts[section] += f"\n{text}"
        return texts


def catalogue_of(course: Course) -> Catalogue:
    state = frozenset(_state_of(course.pk))
    with _loading:
        return _kept(course, course.current_import_id, state)


@lru_cache(maxsize=64)
def _kept(course: Course, *_state: object) -> Catalogue:
    return Catalogue(course)


def _still_says(text: str, quote: str) -> bool:
    """A key is known to hold only while its quote stands, but for case, punctuation and emphasis."""
    wanted, found = (" ".join(_WORDS_AND_SIGNS.findall(each.casefold())) for each in (quote, text))
    return bool(wanted) and f" {wanted} " in f" {found} "


@prepared
def _state_of(course_id: UUID) -> QuerySet[Course, Any]:
    course = Course.objects.filter(pk=course_id)
    return course.values_list("edition__stamp", "added_objectives__key", "added_objectives__text")


@prepared
def _version(version_id: int) -> QuerySet[Version]:
    return Version.objects.filter(pk=version_id).select_related("question__passage")


@prepared
def _places_of_passage(course_id: UUID, question_id: int) -> QuerySet[Placement]:
    placed = Placement.objects.filter(snapshot__current_of=course_id, passage__questions=question_id)
    return placed.select_related("passage")
