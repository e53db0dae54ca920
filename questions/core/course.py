"""A course as every reader returns it. Text is Markdown with ``\\(...\\)`` maths; raw HTML in it is text."""

from dataclasses import dataclass, replace
from enum import StrEnum
from hashlib import sha256

from questions.core.question import Question


class Tier(StrEnum):
    UNIT = "unit"
    MODULE = "module"
    TOPIC = "topic"


class Medium(StrEnum):
    PICTURE = "picture"
    VIDEO = "video"


@dataclass(frozen=True, slots=True)
class Skill:
    id: str
    text: str


@dataclass(frozen=True, slots=True)
class Objective:
    id: str
    text: str
    skills: tuple[Skill, ...] = ()


@dataclass(frozen=True, slots=True)
class Term:
    """A term that the author marked, with the author's definition where there is one."""

    text: str
    definition: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    key: str
    """The author's id, else the title path. Unique in the course and stable from one export to the next."""
    path: tuple[str, ...]
    """Titles from the top of the outline down to this section's own."""
    tier: Tier
    parent: str | None = None
    objectives: tuple[str, ...] = ()
    file: str = ""
    left_out: str = ""
    """Why questions are not drawn from this section by default; empty when they are."""
    media: tuple[Medium, ...] = ()
    """What it held that cannot be read."""

    @property
    def title(self) -> str:
        return self.path[-1]


@dataclass(frozen=True, slots=True)
class Passage:
    """A few paragraphs that can be read alone: the unit that questions are drawn from."""

    section: str
    path: tuple[str, ...]
    text: str
    objectives: tuple[str, ...] = ()
    terms: tuple[Term, ...] = ()
    place: str = ""
    """Where a reader would look for it, such as "slides 4-6"."""

    @property
    def digest(self) -> str:
        return sha256(self.text.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Skipped:
    file: str
    reason: str


@dataclass(frozen=True, slots=True)
class Concept:
    text: str
    score: float
    sections: tuple[str, ...] = ()
    """The keys of those that use it, the one that uses it most first."""
    home: str = ""
    """The key of the narrowest topic, module or unit with most of its uses. Empty for the whole course."""
    aliases: tuple[str, ...] = ()
    """The names of the concepts that an instructor merged into it."""


@dataclass(frozen=True, slots=True)
class Course:
    title: str
    format: str
    sections: tuple[Section, ...]
    """In reading order, each parent before its children."""
    passages: tuple[Passage, ...]
    objectives: tuple[Objective, ...] = ()
    questions: tuple[Question, ...] = ()
    """The course's own questions. They are never source text."""
    skipped: tuple[Skipped, ...] = ()

    def in_use(self) -> "Course":
        """Without the passages of sections that are left out."""
        left_out = {section.key for section in self.sections if section.left_out}
        return replace(self, passages=tuple(each for each in self.passages if each.section not in left_out))
