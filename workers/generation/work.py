"""The values that pass between planning and writing. They survive a round trip through JSON."""

from dataclasses import dataclass

from questions.core.course import Concept, Passage
from questions.core.question import Question


@dataclass(frozen=True, slots=True)
class Assignment:
    """One passage, and what to ask about it."""

    passage: Passage
    wanted: int
    """The most questions to keep from it."""


@dataclass(frozen=True, slots=True)
class Plan:
    concepts: tuple[Concept, ...]
    assignments: tuple[Assignment, ...]
    """Best first, with reserves: a run works down the list until it has enough."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """What came of one assignment."""

    kept: tuple[Question, ...]
    dropped: tuple[str, ...]
    """Why each of the other drafts was dropped, in an instructor's words."""
