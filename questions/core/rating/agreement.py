"""How far raters agree, before they settle anything."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from questions.core.rating.designs import VERDICTS, Design, Rated, verdicts


@dataclass(frozen=True, slots=True)
class Pair:
    first: str
    second: str
    items: int
    """Those that both rated."""
    agreement: float
    kappa: float | None


@dataclass(frozen=True, slots=True)
class Agreement:
    """The means over all pairs of raters. For two raters that is Cohen's kappa, and for more, Light's."""

    verdict: str
    agreement: float
    kappa: float | None
    pairs: list[Pair]


def kappa(first: Sequence[object], second: Sequence[object]) -> float | None:
    """Cohen's kappa. It is undefined when both gave one and the same answer throughout."""
    from sklearn.metrics import cohen_kappa_score

    return float(cohen_kappa_score(first, second)) if len({*first, *second}) > 1 else None


def agreements(design: Design, items: Sequence[Rated]) -> list[Agreement]:
    """One for each verdict that two raters gave on the same item."""
    said: defaultdict[str, defaultdict[str, dict[int, str]]] = defaultdict(lambda: defaultdict(dict))
    for index, item in enumerate(items):
        for rater, answers in item.ratings.items():
            for name, value in verdicts(design, answers).items():
                said[name][rater][index] = value
    found = []
    for name in VERDICTS[design]:
        if pairs := list(_pairs(said[name])):
            kappas = [pair.kappa for pair in pairs if pair.kappa is not None]
            agreement = fmean(pair.agreement for pair in pairs)
            found.append(Agreement(name, agreement, fmean(kappas) if kappas else None, pairs))
    return found


def _pairs(by_rater: Mapping[str, Mapping[int, str]]) -> Iterator[Pair]:
    for first, second in combinations(sorted(by_rater), 2):
        if both := by_rater[first].keys() & by_rater[second].keys():
            one, other = ([by_rater[rater][index] for index in both] for rater in (first, second))
            same = fmean(ours == theirs for ours, theirs in zip(one, other, strict=True))
            yield Pair(first, second, len(both), same, kappa(one, other))
