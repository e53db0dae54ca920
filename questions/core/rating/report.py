"""Everything that a study's ratings show."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from questions.core.rating.agreement import Agreement, agreements
from questions.core.rating.designs import (
    ACCEPTED,
    NONSENSICAL,
    NOT_ACCEPTED,
    SKIP,
    SPAN,
    SUITS,
    TIE,
    Answers,
    Design,
    Rated,
    differ,
    judgement,
    majority,
)
from questions.core.rating.soundness import Soundness, soundness
from questions.core.rating.tally import Judged, Tally, tally

VOTED_ON = {"span": [SPAN], "skip": [SKIP], "sentences": [SPAN, SKIP], "suits": [SUITS]}


@dataclass(frozen=True, slots=True)
class Votes:
    """How many items had each outcome of the majority vote."""

    on: str
    outcomes: dict[str, int]
    total: int


@dataclass(frozen=True, slots=True)
class Report:
    """The parts that belong to another design of study are empty."""

    items: int
    rated: int
    differences: int
    unsettled: int
    agreement: list[Agreement]
    rubric: dict[str, Tally] = field(default_factory=dict)
    """By origin."""
    soundness: Soundness | None = None
    votes: list[Votes] = field(default_factory=list)
    """Of the independent ratings, as in the QUADL paper."""
    settled_votes: list[Votes] = field(default_factory=list)
    """With what was settled in their place. Empty until something is."""


def report_on(design: Design, items: Sequence[Rated]) -> Report:
    rated = [item for item in items if item.ratings]
    disputed = [item for item in rated if differ(design, item.ratings.values())]
    unsettled = sum(not item.settled for item in disputed)
    report = Report(len(items), len(rated), len(disputed), unsettled, agreements(design, rated))
    match design:
        case Design.RUBRIC:
            return replace(report, rubric=_tallies(rated))
        case Design.SOUNDNESS:
            return replace(report, soundness=soundness(items))
        case Design.ALIGNMENT:
            independent = _votes([list(item.ratings.values()) for item in rated])
            settled = _votes([item.final for item in rated]) if unsettled < len(disputed) else []
            return replace(report, votes=independent, settled_votes=settled)


def _tallies(items: Sequence[Rated]) -> dict[str, Tally]:
    by_origin = defaultdict(list)
    for item in items:
        by_origin[item.origin].append(Judged(item.kind, [judgement(answers) for answers in item.final]))
    return {origin: tally(by_origin[origin]) for origin in sorted(by_origin)}


def _votes(ballots: Sequence[Sequence[Answers]]) -> list[Votes]:
    table = []
    for subject, prompts in VOTED_ON.items():
        won = Counter(majority(Design.ALIGNMENT, cast, prompt.key) for cast in ballots for prompt in prompts)
        outcomes = {outcome: won[outcome] for outcome in (ACCEPTED, TIE, NOT_ACCEPTED, NONSENSICAL)}
        if total := sum(outcomes.values()):
            table.append(Votes(subject, outcomes, total))
    return table
