"""The bank's coverage, arranged as the pages draw it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from questions.bank.api.coverage import Coverage, ObjectiveCoverage, SectionCoverage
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


@dataclass(frozen=True, slots=True)
class Row:
    """A module, or a unit that heads some."""

    section: SectionCoverage
    is_unit: bool
    objectives: list[Dot]

    @property
    def covered(self) -> int:
        return sum(bool(dot.standing) for dot in self.objectives)

    @property
    def gaps(self) -> list[Dot]:
        return [dot for dot in self.objectives if dot.has_text and not dot.standing]


def rows_of(covered: Coverage) -> list[Row]:
    """In reading order, without the parts that have neither text nor questions."""
    dots = {objective.key: _dot(objective) for objective in covered.objectives}
    taught = objectives_by_module(section.heading for section in covered.sections)
    return [
        Row(section, _is_unit(heading), [dots[key] for key in taught[heading.key] if key in dots])
        for section in covered.sections
        if (heading := section.heading).module == heading.key and (section.words or section.counts.kept)
    ]


def modules_with_text(covered: Coverage) -> list[SectionCoverage]:
    """Without units, whose counts include their modules', unless all the text is in units' own pages."""
    return [module for module in covered.modules if not _is_unit(module.heading)] or covered.modules


def objectives_by_module(headings: Iterable[Heading]) -> defaultdict[str, list[str]]:
    """Objectives' keys by their module's. A unit keeps only those that none of its modules teaches."""
    outline = {heading.key: heading for heading in headings}
    taught: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for heading in outline.values():
        taught[heading.module] |= dict.fromkeys(heading.objectives)
    in_modules = {key for module, keys in taught.items() if not _is_unit(outline[module]) for key in keys}
    found: defaultdict[str, list[str]] = defaultdict(list)
    for module, keys in taught.items():
        found[module] = [key for key in keys if key not in in_modules or not _is_unit(outline[module])]
    return found


def _is_unit(heading: Heading) -> bool:
    return any(child.module != heading.key for child in heading.children)


def _dot(objective: ObjectiveCoverage) -> Dot:
    counts = {"approved": objective.counts.approved, "waiting": objective.counts.waiting}
    present = [status for status, number in counts.items() if number]
    tally = ", ".join(f"{counts[status]} {status}" for status in present)
    return Dot(objective.key, to_text(objective.text), objective.has_text, "".join(present[:1]), tally)
