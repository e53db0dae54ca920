"""What the two papers' methods ask of their models. Imports no torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from questions.core.words import content_roots


@dataclass(frozen=True, slots=True)
class Headed:
    header: str
    text: str


@dataclass(frozen=True, slots=True)
class Marked:
    """A text in which an answer is marked."""

    text: str
    start: int
    end: int

    @property
    def answer(self) -> str:
        return self.text[self.start : self.end]


@dataclass(frozen=True, slots=True)
class Span(Marked):
    """The likeliest answer in a text."""

    probability: float
    """That the text holds any answer: all but the share of <0, 0>."""
    beats_none: bool
    """Whether this one span outscores <0, 0>."""

    def agrees_with(self, answer: str) -> bool:
        return self.beats_none and content_roots(self.answer) == content_roots(answer)


class TopicAsker(Protocol):
    def ask(self, topics: Sequence[Headed]) -> list[str]:
        """A question on each text."""


class Converter(Protocol):
    def convert(self, sentences: Sequence[Marked]) -> list[str]:
        """For each sentence, a question that its marked words answer."""


class SpanFinder(Protocol):
    def find(self, pairs: Sequence[tuple[str, str]]) -> list[Span]:
        """For each cue and text, the words of the text that the cue calls for."""


class AnswerPredictor(SpanFinder, Protocol):
    """Its cue is a learning objective, where a reader's is a question."""

    threshold: float
    """The least ``Span.probability`` of a sentence worth asking about."""
