"""The bank's coverage, arranged as the pages draw it."""

from collections import defaultdict
from dataclasses import dataclass

from questions.bank.api.coverage import Coverage, ObjectiveCoverage, SectionCoverage
from questions.core.objectives import Obstacle
from questions.courses.api.content import Heading
from questions.formats.render import to_text


@dataclass(frozen=True, slots=True)
class Dot:
    """An objective."""

    key: str
    text: str
    has_text: bool
    standing: str
    """Its best question's status, or empty if it has none."""
    tally: str
    obstacle: Obstacle | None


@dataclass(frozen=True, slots=True)
class Row:
    """A module, or a unit that heads some."""

    section: SectionCoverage
    objectives: list[Dot]

    @property
    def is_unit(self) -> bool:
        return self.section.heading.module != self.section.heading.key

    @property
    def covered(self) -> int:
        return sum(bool(dot.standing) for dot in self.objectives)

    @property
    def gaps(self) -> list[Dot]:
        return [dot for dot in self.objectives if dot.has_text and not dot.standing]


def rows_of(covered: Coverage) -> list[Row]:
    """In reading order, without the parts that have neither text nor questions."""
    dots: defaultdict[str, list[Dot]] = defaultdict(list)
    for objective in covered.objectives:
        dots[objective.module].append(_dot(objective))
    return [
        Row(section, dots[section.heading.key])
        for section in covered.sections
        if is_unit_or_module(section.heading) and (section.words or section.counts.kept)
    ]


def is_unit_or_module(heading: Heading) -> bool:
    return heading.depth == 0 or heading.module == heading.key


def _dot(objective: ObjectiveCoverage) -> Dot:
    counts = {"approved": objective.counts.approved, "waiting": objective.counts.waiting}
    present = [status for status, number in counts.items() if number]
    tally = ", ".join(f"{counts[status]} {status}" for status in present)
    return Dot(
        objective.key,
        to_text(objective.text),
        objective.has_text,
        "".join(present[:1]),
        tally,
        objective.obstacle,
    )
