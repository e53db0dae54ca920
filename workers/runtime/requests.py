"""What the pipeline asks of its models. A language model writes texts and weighs given answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Briefing:
    """What the model is told before every request of one sort."""

    instructions: str
    examples: tuple[tuple[str, str], ...] = ()
    """Pairs of a message and the reply to it."""


@dataclass(frozen=True, slots=True)
class Prompt:
    briefing: Briefing
    prefix: str
    """The start of the message, shared by many requests and read once: usually a passage."""
    suffix: str = ""
    lead: str = ""
    """Words that the reply is made to start with."""


@dataclass(frozen=True, slots=True)
class Request:
    prompt: Prompt
    max_tokens: int
    stop: str = "\n"
    temperature: float = 0.0
    seed: int = 0
    avoid: tuple[str, ...] = ()
    """Starts of words, in lower case, that the reply should not use."""


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    """What follows the lead, without the stop."""
    finished: bool
    """False when the text was cut off at ``max_tokens``."""


@dataclass(frozen=True, slots=True, eq=False)
class Probe:
    """A linear model of a choice's answers, on the state of the prompt's last token after half the layers."""

    fingerprint: str
    """Of the model that it was fitted to."""
    weights: NDArray[np.float32]
    """A row for each answer."""
    bias: NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Choice:
    prompt: Prompt
    answers: tuple[str, ...]
    probe: Probe | None = None
    """The model that it was fitted to answers by it, at half the cost. Any other weighs the answers."""


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    start: int
    end: int


class LanguageModel(Protocol):
    name: str
    commit: str
    fingerprint: str
    """Of its weights. Empty if they cannot be seen."""

    def generate(self, requests: Iterable[Request]) -> Iterator[Reply]:
        """Yield a reply to each request, in order."""

    def choose(self, choices: Iterable[Choice]) -> Iterator[tuple[float, ...]]:
        """Yield, for each choice in order, probabilities over its answers that add up to 1."""


class Embedder(Protocol):
    commit: str

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit vector for each text."""

    def embed_spans(self, spans: Sequence[Span]) -> NDArray[np.float32]:
        """A vector for each span as it is used in its text, or zeros if it lies too far into the text."""


class Entailer(Protocol):
    def entailment(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each premise and claim, the probability that the claim follows from the premise."""
