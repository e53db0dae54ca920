"""The T5 pipeline paper's results: raters against the classifier, header levels, and information scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple

from questions.core.question import HeaderLevel
from questions.core.rating.agreement import kappa
from questions.core.rating.designs import NO, SOUND, YES, Design, Rated, majority
from questions.core.rating.tally import Proportion, share

SOUND_FROM = 0.5
"""The classifier calls a question sound from this probability."""
ALL_LEVELS = "all"


@dataclass(frozen=True, slots=True)
class Confusion:
    neither: int
    raters_only: int
    classifier_only: int
    both: int
    """How many questions were called sound by neither, by one side alone, and by both."""
    total: int
    agreement: float
    kappa: float | None


@dataclass(frozen=True, slots=True)
class Group:
    """The questions that a judge called sound, or not. Those with an information score give the rest."""

    count: int
    scores: list[float]
    mean: float | None
    deviation: float | None


@dataclass(frozen=True, slots=True)
class Anova:
    """One-way, of two groups: F(1, ``freedom``)."""

    f: float
    freedom: int
    p: float


@dataclass(frozen=True, slots=True)
class Split:
    header_level: str
    total: int
    sound: Group
    unsound: Group
    anova: Anova | None
    """None unless each group has two scores, and they vary."""


@dataclass(frozen=True, slots=True)
class Soundness:
    by_origin: dict[str, Proportion]
    confusion: Confusion | None
    by_raters: list[Split]
    by_classifier: list[Split]


class _Call(NamedTuple):
    item: Rated
    sound: bool


def by_raters(item: Rated) -> bool | None:
    """None for a tie that is not settled, or an item that nobody rated."""
    outcome = majority(Design.SOUNDNESS, item.final, SOUND.key)
    return outcome == YES if outcome in (YES, NO) else None


def by_classifier(item: Rated) -> bool | None:
    return None if item.soundness is None else item.soundness >= SOUND_FROM


def soundness(items: Sequence[Rated]) -> Soundness:
    raters, classifier = (
        [_Call(item, sound) for item in items if (sound := judge(item)) is not None]
        for judge in (by_raters, by_classifier)
    )
    origins = sorted({call.item.origin for call in raters})
    return Soundness(
        {origin: share([sound for item, sound in raters if item.origin == origin]) for origin in origins},
        _confusion([call for call in raters if call.item.soundness is not None]),
        _splits(raters),
        _splits(classifier),
    )


def _confusion(calls: Sequence[_Call]) -> Confusion | None:
    from sklearn.metrics import confusion_matrix

    if not calls:
        return None
    raters, classifier = [call.sound for call in calls], [by_classifier(call.item) for call in calls]
    matrix = confusion_matrix(classifier, raters, labels=[False, True])
    neither, raters_only, classifier_only, both = map(int, matrix.ravel())
    agreement = (neither + both) / len(calls)
    return Confusion(
        neither, raters_only, classifier_only, both, len(calls), agreement, kappa(classifier, raters)
    )


def _splits(calls: Sequence[_Call]) -> list[Split]:
    splits = []
    for level in (*HeaderLevel, ALL_LEVELS):
        if within := [call for call in calls if level in (ALL_LEVELS, call.item.header_level)]:
            sound = _group([call.item for call in within if call.sound])
            unsound = _group([call.item for call in within if not call.sound])
            splits.append(Split(str(level), len(within), sound, unsound, _anova(sound, unsound)))
    return splits


def _group(items: Sequence[Rated]) -> Group:
    scores = sorted(item.information for item in items if item.information is not None)
    return Group(
        len(items), scores, fmean(scores) if scores else None, stdev(scores) if len(scores) > 1 else None
    )


def _anova(first: Group, second: Group) -> Anova | None:
    from scipy.stats import f_oneway

    if first.deviation is None or second.deviation is None or not (first.deviation or second.deviation):
        return None
    f, p = f_oneway(first.scores, second.scores)
    freedom = len(first.scores) + len(second.scores) - 2
    # With equal means, rounding can put F just below 0, where SciPy's p is NaN.
    return Anova(float(f), freedom, float(p)) if f > 0 else Anova(0.0, freedom, 1.0)
