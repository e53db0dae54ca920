"""Classical item statistics, and the test that finds a suspect key."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True, slots=True)
class ItemStatistics:
    answers: int
    difficulty: float | None
    """The share who were right, so higher is easier. None if there are too few answers."""
    discrimination: float | None
    """The correlation of being right with strength. None if there are too few answers, or no variety."""
    chosen: Counter[str]
    chosen_by_strong: Counter[str]
    right_options: frozenset[str]
    suspicion: Suspicion | None


def analyse(responses: Iterable[Response]) -> dict[int, ItemStatistics]:
    """A student's strength is how far they beat each other item's average.

    A plain score would not do, since adaptive practice gives each student different items.
    """
    by_item: defaultdict[int, list[Response]] = defaultdict(list)
    for response in responses:
        by_item[response.item].append(response)
    averages = {item: fmean(each.correct for each in given) for item, given in by_item.items()}
    margins: defaultdict[Hashable, float] = defaultdict(float)
    answered: Counter[Hashable] = Counter()
    for item, given in by_item.items():
        for each in given:
            margins[each.student] += each.correct - averages[item]
            answered[each.student] += 1

    def strength(each: Response) -> float:
        return (margins[each.student] - each.correct + averages[each.item]) / (answered[each.student] - 1)

    return {
        item: _statistics(
            given, [(strength(each), each) for each in given if answered[each.student] > FEWEST_OTHER_ANSWERS]
        )
        for item, given in by_item.items()
    }


def _statistics(given: Sequence[Response], rated: list[tuple[float, Response]]) -> ItemStatistics:
    rated.sort(key=lambda pair: pair[0])
    enough = len(rated) >= FEWEST_FOR_DISCRIMINATION
    strong = [each for _, each in rated[len(rated) // 2 :]] if enough else []
    return ItemStatistics(
        answers=len(given),
        difficulty=fmean(each.correct for each in given) if len(given) >= FEWEST_FOR_DIFFICULTY else None,
        discrimination=_correlation([(level, each.correct) for level, each in rated]) if enough else None,
        chosen=Counter(each.option for each in given),
        chosen_by_strong=Counter(each.option for each in strong),
        right_options=frozenset(each.option for each in given if each.correct),
        suspicion=_suspicion(rated, strong),
    )


def _suspicion(rated: Sequence[tuple[float, Response]], strong: Sequence[Response]) -> Suspicion | None:
    wrong = Counter(each.option for each in strong if each.option and not each.correct)
    if not wrong:
        return None
    [(rival, chose_rival)] = wrong.most_common(1)
    chose_key = sum(each.correct for each in strong)
    if _chance_of_lead(chose_rival, chose_key) > DOUBT:
        return None
    # A hard question may lure most students, but then the strong ones are lured less than the weak.
    either = [(level, each.correct) for level, each in rated if each.correct or each.option == rival]
    favours_key = _correlation(either) or 0
    if favours_key * sqrt(len(either)) > 1:
        return None
    return Suspicion(rival, len(strong), chose_rival, chose_key)


def _chance_of_lead(ahead: int, behind: int) -> float:
    """The one-sided sign test."""
    both = ahead + behind
    return sum(comb(both, fewer) for fewer in range(behind + 1)) / (1 << both)


def _correlation(pairs: Sequence[tuple[float, bool]]) -> float | None:
    try:
        return correlation([level for level, _ in pairs], [float(right) for _, right in pairs])
    except StatisticsError:  # Everyone was right, or nobody was.
        return None
