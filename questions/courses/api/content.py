"""The course as it stands now, and the instructor's switches on its sections."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Self

from django.db.models import Q, QuerySet
from django.http import Http404
from pydantic import TypeAdapter

from questions.core import course as plain
from questions.core.objectives import with_objectives
from questions.core.question import Question
from questions.courses.models import (
    Course,
    Import,
    Objective,
    OwnQuestion,
    Placement,
    Section,
    SectionChoice,
)
from questions.formats.logistics import UNPUBLISHED

QUESTION = TypeAdapter(Question)
NEARLY_ALL = 0.8
WORDS_PER_QUESTION = 200


@dataclass(slots=True)
class Heading:
    """A section as the outline shows it."""

    key: str
    title: str
    tier: plain.Tier
    objectives: list[str]
    words: int
    """In its own passages, without its children's."""
    left_out: str
    """Why it is switched off by default."""
    included: bool
    depth: int
    module: str
    """The key of the module whose quiz takes its questions.

    A unit's own pages go with the module before them, or its first. A unit with no modules counts as one.
    """
    media: list[plain.Medium]
    children: list[Self] = field(default_factory=list)

    @property
    def unpublished(self) -> bool:
        return self.left_out == UNPUBLISHED

    def family(self) -> list[Self]:
        """Itself and everything under it, in reading order."""
        return [self, *(heading for child in self.children for heading in child.family())]


def sections(course: Course) -> QuerySet[Section]:
    return Section.objects.filter(snapshot__current_of=course)


def placements(course: Course) -> QuerySet[Placement]:
    return Placement.objects.filter(snapshot__current_of=course)


def objectives(course: Course) -> QuerySet[Objective]:
    """Those that were imported, and those added here."""
    return Objective.objects.filter(
        Q(snapshot__in=Import.objects.filter(current_of=course)) | Q(added_to=course)
    )


def own_questions(course: Course) -> QuerySet[OwnQuestion]:
    return OwnQuestion.objects.filter(snapshot__current_of=course)


def headings(course: Course) -> dict[str, Heading]:
    """Every section by key, in reading order."""
    choices = dict(course.section_choices.values_list("key", "included"))
    rows = sections(course).values_list(
        "key", "parent", "path", "tier", "objectives", "words", "left_out", "media"
    )
    found: dict[str, Heading] = {}
    for key, parent_key, path, tier, objective_keys, words, left_out, media in rows:
        heading = Heading(
            key, path[-1], plain.Tier(tier), objective_keys, words, left_out, True, 0, key, media
        )
        wanted = not left_out or (heading.unpublished and bool(course.use_unpublished))
        if parent := found.get(parent_key):
            parent.children.append(heading)
            heading.depth = parent.depth + 1
            wanted = wanted and parent.included
        heading.included = choices.get(key, wanted)
        found[key] = heading
    for top in found.values():
        if top.depth == 0:
            _assign_modules(top)
    added: defaultdict[str, list[str]] = defaultdict(list)
    for module, objective_key in course.added_objectives.values_list("module", "key"):
        added[module].append(objective_key)
    for heading in found.values():
        heading.objectives += added[heading.module]
    return found


def heading_for(course: Course, key: str) -> Heading:
    if heading := headings(course).get(key):
        return heading
    raise Http404("This course has no such section.")


def switch_section(course: Course, key: str, *, included: bool) -> None:
    """Switch a section and those under it. One left out for a reason of its own stays off."""
    top = heading_for(course, key)
    keys = [heading.key for heading in top.family() if not included or heading.left_out in ("", top.left_out)]
    SectionChoice.objects.bulk_create(
        [SectionChoice(course=course, key=key, included=included) for key in keys],
        update_conflicts=True,
        unique_fields=["course", "key"],
        update_fields=["included"],
    )


def should_ask_about_unpublished(course: Course, outline: Iterable[Heading]) -> bool:
    """Before term nearly everything is unpublished, and leaving it all out would help nobody."""
    usable = [heading for heading in outline if heading.unpublished or not heading.left_out]
    waiting = sum(heading.words for heading in usable if heading.unpublished and not heading.included)
    total = sum(heading.words for heading in usable)
    return course.use_unpublished is None and waiting > NEARLY_ALL * total


def answer_about_unpublished(course: Course, *, use: bool) -> None:
    """The answer also holds for later imports."""
    course.use_unpublished = use
    course.save(update_fields=["use_unpublished"])


def whole_course(course: Course) -> plain.Course:
    """Everything that was imported, whether switched on or not."""
    snapshot = Import.objects.filter(current_of=course).select_related("course").first()
    return read_snapshot(snapshot) if snapshot else plain.Course(course.title, "", (), ())


def current_course(course: Course) -> plain.Course:
    """What questions are drawn from: the whole outline, with the passages of switched-on sections only."""
    whole = whole_course(course)
    outline = headings(course)
    included = {key for key, heading in outline.items() if heading.included}
    in_use = replace(
        whole,
        sections=tuple(
            replace(section, left_out="" if section.key in included else section.left_out or "Switched off")
            for section in whole.sections
        ),
        passages=tuple(passage for passage in whole.passages if passage.section in included),
    )
    added = [
        (plain.Objective(row.key, row.text), {key for key in included if outline[key].module == row.module})
        for row in course.added_objectives.all()
    ]
    return with_objectives(in_use, added)


def read_snapshot(snapshot: Import) -> plain.Course:
    return plain.Course(
        title=snapshot.course.title,
        format=snapshot.format,
        sections=tuple(map(_plain_section, snapshot.sections.all())),
        passages=tuple(map(_plain_passage, snapshot.placements.select_related("passage"))),
        objectives=plain_objectives(snapshot.objectives.all()),
        questions=tuple(
            map(QUESTION.validate_python, snapshot.own_questions.values_list("content", flat=True))
        ),
        skipped=tuple(plain.Skipped(**skipped) for skipped in snapshot.skipped),
    )


def plain_objectives(rows: Iterable[Objective]) -> tuple[plain.Objective, ...]:
    return tuple(
        plain.Objective(row.key, row.text, tuple(plain.Skill(**skill) for skill in row.skills))
        for row in rows
    )


def suggested_count(words: int) -> int:
    """How many questions to offer for this much text."""
    return ceil(words / WORDS_PER_QUESTION)


def _assign_modules(top: Heading) -> None:
    family = top.family()
    module = next((heading for heading in family if heading.tier == plain.Tier.MODULE), top)
    inside = {heading.key for heading in module.family()}
    for heading in family:
        if heading.tier == plain.Tier.MODULE and heading.key not in inside:
            module, inside = heading, {member.key for member in heading.family()}
        heading.module = module.key


def _plain_section(row: Section) -> plain.Section:
    return plain.Section(
        key=row.key,
        path=tuple(row.path),
        tier=plain.Tier(row.tier),
        parent=row.parent or None,
        objectives=tuple(row.objectives),
        file=row.file,
        left_out=row.left_out,
        media=tuple(map(plain.Medium, row.media)),
    )


def _plain_passage(row: Placement) -> plain.Passage:
    return plain.Passage(
        section=row.section,
        path=tuple(row.path),
        text=row.passage.text,
        objectives=tuple(row.objectives),
        terms=tuple(plain.Term(**term) for term in row.terms),
        place=row.place,
    )
