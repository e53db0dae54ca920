"""Students' first answers that count, gathered for statistics."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from questions.bank.models import Version
from questions.core.question import Kind
from questions.core.statistics import ItemStatistics, Response, analyse
from questions.practice.api.marks import what_is_asked
from questions.practice.models import Answer


class FirstTry(NamedTuple):
    user: int
    version: int
    question: int
    correct: bool
    response: str
    at: datetime


@dataclass(frozen=True, slots=True)
class Wording:
    """Versions of a question that ask the same thing, oldest first, with the statistics that they share."""

    versions: list[Version]
    statistics: ItemStatistics

    @property
    def newest(self) -> Version:
        return self.versions[-1]

    @property
    def is_served(self) -> bool:
        approved = self.newest.question.approved
        return approved is not None and what_is_asked(approved) == what_is_asked(self.newest)

    @property
    def key(self) -> str:
        return next((each["text"] for each in self.newest.options if each["correct"]), self.newest.answer)

    def text_of(self, option: str) -> str:
        """An option's text. For a typed answer, what was typed."""
        return next((each["text"] for each in self.newest.options if each["id"] == option), option)


def first_tries(where: Q) -> list[FirstTry]:
    """Oldest first."""
    answers = Answer.objects.filter(where, number=1, counts=True, correct__isnull=False).order_by("pk")
    rows = answers.values_list(
        *("attempt__run__user", "attempt__version", "attempt__version__question"),
        *("correct", "response", "created_at"),
    )
    return list(map(FirstTry._make, rows))


def wordings(tries: Iterable[FirstTry]) -> list[Wording]:
    """Only a student's first meeting with a question is used: afterwards they have seen its key."""
    earliest: dict[tuple[int, int], FirstTry] = {}
    for each in tries:
        earliest.setdefault((each.user, each.question), each)
    answered = Version.objects.filter(pk__in={each.version for each in earliest.values()})
    alike: dict[object, list[Version]] = {}
    for version in answered.select_related("question__approved").order_by("pk"):
        alike.setdefault(what_is_asked(version), []).append(version)
    oldest = {version.pk: versions[0] for versions in alike.values() for version in versions}
    statistics = analyse(
        Response(
            each.user, oldest[each.version].pk, each.correct, _option(oldest[each.version], each.response)
        )
        for each in earliest.values()
    )
    return [Wording(versions, statistics[versions[0].pk]) for versions in alike.values()]


def gist(typed: str) -> str:
    """Equal for typed answers that differ only in case and spacing."""
    return " ".join(typed.casefold().split())


def _option(version: Version, response: str) -> str:
    if version.kind == Kind.CLOZE:
        return gist(response)
    return response if version.kind == Kind.CHOICE else ""
