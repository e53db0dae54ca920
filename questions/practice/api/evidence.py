"""Students' first answers that count, gathered for statistics."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q, prefetch_related_objects

from questions.bank.models import Version
from questions.core.question import Kind
from questions.core.statistics import ItemStatistics, Response, analyse
from questions.practice.api.days import Moment
from questions.practice.api.marks import what_is_asked
from questions.practice.models import Answer


class FirstTry(NamedTuple):
    user: int
    version: int
    question: int
    correct: bool
    response: str
    moment: int
    """See ``days``."""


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

    @property
    def did_not_know(self) -> int:
        """The students whom no option accounts for. Not counted for the kinds that have no options."""
        return self.statistics.chosen[""] if self.newest.kind in (Kind.CHOICE, Kind.CLOZE) else 0

    def text_of(self, option: str) -> str:
        """An option's text. For a typed answer, what was typed."""
        return next((each["text"] for each in self.newest.options if each["id"] == option), option)


def first_tries(where: Q) -> list[FirstTry]:
    """Oldest first."""
    answers = Answer.objects.filter(where, number=1, counts=True, correct__isnull=False).order_by("pk")
    rows = answers.values_list(
        *("attempt__run__user", "attempt__version", "attempt__version__question"),
        *("correct", "response", Moment("created_at")),
    )
    return list(map(FirstTry._make, rows))


def wordings(tries: Iterable[FirstTry]) -> list[Wording]:
    """Only a student's first meeting with a question is used: afterwards they have seen its key."""
    earliest: dict[tuple[int, int], FirstTry] = {}
    for each in tries:
        earliest.setdefault((each.user, each.question), each)
    answered = _versions({each.version for each in earliest.values()})
    alike: dict[object, list[Version]] = {}
    for version in answered:
        alike.setdefault(what_is_asked(version), []).append(version)
    oldest = {version.pk: versions[0].pk for versions in alike.values() for version in versions}
    option_in = {version.pk: _option_reader(version) for version in answered}
    statistics = analyse(
        Response(user, oldest[version], correct, option_in[version](response))
        for user, version, _, correct, response, _ in earliest.values()
    )
    return [Wording(versions, statistics[versions[0].pk]) for versions in alike.values()]


def gist(typed: str) -> str:
    """Equal for typed answers that differ only in case and spacing."""
    return " ".join(typed.casefold().split())


def _versions(ids: set[int]) -> list[Version]:
    """Oldest first, each with its question and that question's approved version."""
    rows = Version.objects.filter(pk__in=ids).select_related("question").order_by("pk")
    versions = list(rows.defer("recipe", "flaws", "created_at", "question__path", "question__created_at"))
    for version in versions:
        if version.question.approved_id == version.pk:
            version.question.approved = version
    prefetch_related_objects([version.question for version in versions], "approved")
    return versions


def _option_reader(version: Version) -> Callable[[str], str]:
    """Gives what a response counts as choosing. Matching and open questions have no options to count."""
    if version.kind == Kind.CLOZE:
        return gist
    return str if version.kind == Kind.CHOICE else lambda _: ""
