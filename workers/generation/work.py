"""The values that pass between planning and writing. They survive a round trip through JSON."""

from dataclasses import dataclass
from enum import StrEnum

from questions.core.course import Passage
from questions.core.prediction import Prediction
from questions.core.question import Question
from workers.concepts.definitions import glossary_entry

DRAFTS_PER_KEPT = 4
"""About how many drafts it takes to keep one."""


class Form(StrEnum):
    """A way of asking."""

    TERM = "term"
    MEANING = "meaning"
    SCENARIO = "scenario"
    REASON = "reason"
    CLOZE = "cloze"
    MATCHING = "matching"
    OPEN = "open"
    CONTRAST = "contrast"


@dataclass(frozen=True, slots=True)
class Sibling:
    """Another term of the course, with the author's words about it that can be read away from their page."""

    text: str
    definition: str = ""
    remark: str = ""
    """A sentence that has it as its subject."""


@dataclass(frozen=True, slots=True)
class Target:
    """One thing worth asking about."""

    form: Form
    quote: str
    answer: str = ""
    """The term to ask for, if the form has one."""
    gloss: str = ""
    """The author's glossary entry for it, if any."""
    is_defined: bool = False
    """Whether the quote says what the answer is, and not just something about it."""
    objective: str | None = None
    siblings: tuple[Sibling, ...] = ()
    """Terms that might be confused with the answer, likeliest first; or the terms to match."""

    @property
    def definition(self) -> str:
        """A glossary entry says what a term is more cleanly than the prose does."""
        return glossary_entry(self.answer, self.gloss) if self.gloss else self.quote


@dataclass(frozen=True, slots=True)
class Assignment:
    """One passage, and what to ask about it."""

    passage: Passage
    wanted: int
    """The most questions to keep from it."""
    targets: tuple[Target, ...] = ()
    language: str = "en"
    is_spare: bool = False
    """Whether it has been put off once already."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """What came of one assignment."""

    kept: tuple[Question, ...]
    dropped: tuple[str, ...]
    """Why each of the other drafts was dropped, in an instructor's words."""
    predictions: tuple[Prediction, ...] = ()
    """What QUADL made of each sentence."""


ASIDE = "were about an example or an aside"
OTHER_KIND = "asked for something other than their answer"
REPEATED = "repeated another question"
UNFINISHED = "came out empty or too long"


class Dropped(Exception):
    """A draft failed a check. The message completes the sentence "Twelve drafts ..."."""
