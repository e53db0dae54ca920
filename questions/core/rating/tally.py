"""Counting what raters found under the rubric."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from questions.core.question import Kind
from questions.core.rating.rubric import FAULTS, Judgement


@dataclass(frozen=True, slots=True)
class Proportion:
    count: float
    total: int
    value: float
    low: float
    high: float
    """``low`` to ``high`` is Wilson's 95% interval."""


class Judged(NamedTuple):
    """One question, with every rater's judgement of it."""

    kind: Kind
    judgements: Sequence[Judgement]


@dataclass(frozen=True, slots=True)
class Tally:
    usable: Proportion
    flawless: Proportion
    wrong_key: Proportion
    beyond_recall: Proportion
    usable_by_kind: dict[str, Proportion]
    faults: dict[str, float]
    """How many questions have each fault."""


def share(hits: Sequence[float]) -> Proportion:
    """Each hit lies between 0 and 1."""
    from scipy.stats import binomtest

    count, total = sum(hits), len(hits)
    low, high = binomtest(round(count), total).proportion_ci(method="wilson")
    return Proportion(count, total, count / total, float(low), float(high))


def tally(questions: Sequence[Judged]) -> Tally:
    """A question counts once, as the mean of its judgements, so more raters do not narrow an interval."""

    def hits(test: Callable[[Judgement], bool], kind: Kind | None = None) -> list[float]:
        return [fmean(map(test, each.judgements)) for each in questions if kind in (None, each.kind)]

    def having(fault: str) -> float:
        return sum(hits(lambda each: fault in each.faults))

    usable = {kind: hits(lambda each: each.usable, kind) for kind in Kind}
    return Tally(
        usable=share(hits(lambda each: each.usable)),
        flawless=share(hits(lambda each: each.flawless)),
        wrong_key=share(hits(lambda each: each.wrong_key)),
        beyond_recall=share(hits(lambda each: each.beyond_recall)),
        usable_by_kind={kind: share(found) for kind, found in usable.items() if found},
        faults={fault: having(fault) for fault in FAULTS},
    )
