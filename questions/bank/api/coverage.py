"""How many questions each part of the course has, and where the gaps are."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count

from questions.bank.models import Status
from questions.bank.sources import Sources
from questions.core.objectives import Obstacle, Teaching
from questions.courses.api import content
from questions.courses.api.content import Heading
from questions.courses.models import Course


@dataclass(slots=True)
class Counts:
    """A stale question is also counted as approved or waiting."""

    approved: int = 0
    waiting: int = 0
    rejected: int = 0
    stale: int = 0

    @property
    def kept(self) -> int:
        return self.approved + self.waiting

    def add(self, other: "Counts") -> None:
        self.approved += other.approved
        self.waiting += other.waiting
        self.rejected += other.rejected
        self.stale += other.stale


@dataclass(slots=True)
class SectionCoverage:
    """Counts and words include the subsections'."""

    heading: Heading
    counts: Counts
    words: int
    """Of switched-on text."""

    @property
    def suggested(self) -> int:
        return content.suggested_count(self.words)

    @property
    def gap(self) -> bool:
        return self.words > 0 and not self.counts.kept


@dataclass(slots=True)
class ObjectiveCoverage:
    key: str
    text: str
    module: str
    """The key of the first module that teaches it, if any does."""
    has_text: bool
    """Whether any switched-on text teaches it. If not, nothing can be generated for it."""
    counts: Counts
    obstacle: Obstacle | None
    """Why it has no questions, where the cause lies in the content."""
    editable: bool
    """It was added here, not imported."""

    @property
    def gap(self) -> bool:
        return self.has_text and not self.counts.kept


@dataclass(slots=True)
class Coverage:
    total: Counts
    words: int
    sections: list[SectionCoverage]
    """The whole outline, in reading order."""
    modules: list[SectionCoverage]
    """Those of the sections that would each get a quiz."""
    objectives: list[ObjectiveCoverage]
    ask_about_unpublished: bool


def coverage(course: Course) -> Coverage:
    outline = content.headings(course)
    by_section, by_objective = _count(course)
    total = Counts()
    for counts in by_section.values():
        total.add(counts)

    sections: dict[str, SectionCoverage] = {}
    for heading in reversed(outline.values()):
        row = SectionCoverage(heading, by_section[heading.key], heading.words if heading.included else 0)
        for child in heading.children:
            row.counts.add(sections[child.key].counts)
            row.words += sections[child.key].words
        sections[heading.key] = row

    taught_in: dict[str, str] = {}
    # Modules go first, since a unit's overview often lists the objectives of them all.
    in_modules = [each for top in outline.values() if top.key == top.module for each in top.family()]
    for heading in [*in_modules, *outline.values()]:
        for key in heading.objectives:
            taught_in.setdefault(key, heading.module)
    with_text = [heading for heading in outline.values() if heading.included and heading.words]
    teaching = Teaching()
    for heading in outline.values():
        if heading.included:
            teaching.add(heading.objectives, heading.words, heading.media)
    modules = {heading.module for heading in with_text}

    return Coverage(
        total=total,
        words=sum(heading.words for heading in with_text),
        sections=[sections[key] for key in outline],
        modules=[sections[key] for key in outline if key in modules],
        objectives=[
            ObjectiveCoverage(
                key,
                text,
                module=taught_in.get(key, ""),
                has_text=teaching.words[key] > 0,
                counts=by_objective[key],
                obstacle=None if by_objective[key].kept else teaching.obstacle(key, text),
                editable=added_to is not None,
            )
            for key, text, added_to in content.objectives(course).values_list("key", "text", "added_to")
        ],
        ask_about_unpublished=content.should_ask_about_unpublished(course, outline.values()),
    )


def _count(course: Course) -> tuple[defaultdict[str, Counts], defaultdict[str, Counts]]:
    sources = Sources(course)
    groups = (
        course.questions.annotate(home=sources.home, stale=sources.stale_flag)
        .values_list("home", "objective", "status", "stale")
        .annotate(Count("pk"))
    )
    by_section: defaultdict[str, Counts] = defaultdict(Counts)
    by_objective: defaultdict[str, Counts] = defaultdict(Counts)
    for section, objective, status, stale, number in groups:
        counts = Counts(**{Status(status).value: number}, stale=number if stale else 0)
        by_section[section].add(counts)
        by_objective[objective].add(counts)
    return by_section, by_objective
