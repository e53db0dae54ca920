"""A question of any kind. Text is Markdown with ``\\(...\\)`` maths; raw HTML in it is text."""

from dataclasses import dataclass
from enum import StrEnum

BLANK = "_____"
"""Marks the gap in a cloze stem."""


class Kind(StrEnum):
    CHOICE = "choice"
    CLOZE = "cloze"
    MATCHING = "matching"
    OPEN = "open"


class Level(StrEnum):
    REMEMBER = "remember"
    UNDERSTAND = "understand"
    APPLY = "apply"


class HeaderLevel(StrEnum):
    TOPIC = "topic"
    MODULE = "module"
    UNIT = "unit"


@dataclass(frozen=True, slots=True)
class Option:
    text: str
    correct: bool = False
    feedback: str = ""
    id: str = ""
    """Stays the same when the option is edited or moved."""


@dataclass(frozen=True, slots=True)
class Source:
    path: tuple[str, ...] = ()
    passage: str = ""
    quote: str = ""
    """The words that support the answer, exactly as they stand in the passage."""
    section: str = ""
    header_level: HeaderLevel | None = None
    """Whose name headed the text that the ``t5`` method read."""


@dataclass(frozen=True, slots=True)
class Scores:
    """Each lies between 0 and 1. One that could not be computed is None, never 0."""

    quality: float | None = None
    soundness: float | None = None
    information: float | None = None
    key: float | None = None
    """How clearly the passage supports the key, and no other option."""


@dataclass(frozen=True, slots=True)
class Recipe:
    """What made a generated question."""

    model: str
    commit: str
    prompts: str
    seed: int
    paper_mode: bool = False
    """Whether it was kept whatever the checks said."""


@dataclass(frozen=True, slots=True)
class Question:
    id: str
    kind: Kind
    stem: str
    answer: str = ""
    """The key's text, the word for the blank, or the model answer. Empty for matching."""
    accepted: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    pairs: tuple[tuple[str, str], ...] = ()
    explanation: str = ""
    level: Level | None = None
    objective: str | None = None
    method: str = ""
    """The generation method, else "written" or "imported"."""
    source: Source = Source()
    scores: Scores = Scores()
    flaws: tuple[str, ...] = ()
    recipe: Recipe | None = None

    @property
    def keys(self) -> tuple[str, ...]:
        """The text of each right option, or else the answer if there is one."""
        return tuple(each.text for each in self.options if each.correct) or tuple(filter(None, [self.answer]))

    @property
    def distractors(self) -> tuple[str, ...]:
        return tuple(each.text for each in self.options if not each.correct)
