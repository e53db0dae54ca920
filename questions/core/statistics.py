"""Classical item statistics, and the test that finds a suspect key."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb, sqrt
from statistics import StatisticsError, correlation, fmean
from typing import NamedTuple

FEWEST_FOR_DIFFICULTY = 10
FEWEST_FOR_DISCRIMINATION = 20
FEWEST_OTHER_ANSWERS = 3
"""A student's strength is unknown until they have answered this many other questions."""
DOUBT = 0.1
"""How unlikely a rival option's lead among strong students must be, were it only as popular as the key."""


class Response(NamedTuple):
    """The first answer that a student ever gave to an item."""

    student: Hashable
    item: int
    correct: bool
    option: str = ""


@dataclass(frozen=True, slots=True)
class Suspicion:
    """Of the stronger half of an item's students, how many chose the rival option and how many the key."""

    rival: str
    strong: int
    chose_rival: int
    chose_key: int


class ItemStatistics:
    """Each figure is worked out when it is first asked for, since a page shows few items in full."""

    def __init__(self, given: Sequence[Response], strengths: Sequence[float | None]) -> None:
        self._given = given
        self._rated = [
            (level, each) for level, each in zip(strengths, given, strict=True) if level is not None
        ]
        self.answers = len(given)
        self.is_rated = len(self._rated) >= FEWEST_FOR_DISCRIMINATION
        """Whether enough of its students have a known strength to tell the strong from the weak."""

    @cached_property
    def difficulty(self) -> float | None:
        """The share who were right, so higher is easier. None if there are too few answers."""
        return _share_right(self._given) if self.answers >= FEWEST_FOR_DIFFICULTY else None

    @cached_property
    def discrimination(self) -> float | None:
        """The correlation of being right with strength. None if there are too few answers, or no variety."""
        return _correlation(self._rated) if self.is_rated else None

    @cached_property
    def chosen(self) -> Counter[str]:
        return Counter(each.option for each in self._given)

    @cached_property
    def chosen_by_strong(self) -> Counter[str]:
        return Counter(each.option for each in self._strong)

    @cached_property
    def right_options(self) -> frozenset[str]:
        return frozenset(each.option for each in self._given if each.correct)

    @cached_property
    def suspicion(self) -> Suspicion | None:
        wrong = Counter(each.option for each in self._strong if each.option and not each.correct)
        if not wrong:
            return None
        [(rival, chose_rival)] = wrong.most_common(1)
        chose_key = sum(each.correct for each in self._strong)
        if _chance_of_lead(chose_rival, chose_key) > DOUBT:
            return None
        # A hard question may lure most students, but then the strong ones are lured less than the weak.
        either = [(level, each) for level, each in self._rated if each.correct or each.option == rival]
        favours_key = _correlation(either) or 0
        if favours_key * sqrt(len(either)) > 1:
            return None
        return Suspicion(rival, len(self._strong), chose_rival, chose_key)

    @cached_property
    def _strong(self) -> list[Response]:
        ranked = sorted(self._rated, key=lambda pair: pair[0]) if self.is_rated else []
        return [each for _, each in ranked[len(ranked) // 2 :]]


def analyse(responses: Iterable[Response]) -> dict[int, ItemStatistics]:
    """A student's strength is how far they beat each other item's average.

    A plain score would not do, since adaptive practice gives each student different items.
    """
    by_item: defaultdict[int, list[Response]] = defaultdict(list)
    for response in responses:
        by_item[response.item].append(response)
    averages = {item: _share_right(given) for item, given in by_item.items()}
    margins: defaultdict[Hashable, float] = defaultdict(float)
    others: defaultdict[Hashable, int] = defaultdict(lambda: -1)  # All their items but one.
    for item, given in by_item.items():
        for student, _, correct, _ in given:
            margins[student] += correct - averages[item]
            others[student] += 1

    def strengths(item: int) -> list[float | None]:
        return [
            (margins[student] - correct + averages[item]) / others[student]
            if others[student] >= FEWEST_OTHER_ANSWERS
            else None
            for student, _, correct, _ in by_item[item]
        ]

    return {item: ItemStatistics(given, strengths(item)) for item, given in by_item.items()}


def _share_right(given: Sequence[Response]) -> float:
    return fmean([each.correct for each in given])


def _chance_of_lead(ahead: int, behind: int) -> float:
    """The one-sided sign test."""
    both = ahead + behind
    return sum(comb(both, fewer) for fewer in range(behind + 1)) / (1 << both)


def _correlation(pairs: Sequence[tuple[float, Response]]) -> float | None:
    try:
        return correlation([level for level, _ in pairs], [float(each.correct) for _, each in pairs])
    except StatisticsError:  # Everyone was right, or nobody was.
        return None
