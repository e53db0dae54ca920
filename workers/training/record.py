"""How a model is to be trained, and what came of it. Imports no torch."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

Example = TypeVar("Example")
Figures = dict[str, float]


@dataclass(frozen=True, slots=True)
class Schedule:
    epochs: int
    batch_size: int
    learning_rate: float
    seed: int = 0
    limit: int | None = None
    """The most examples to train on."""
    test_limit: int | None = None

    def sample(self, examples: Sequence[Example], limit: int | None) -> list[Example]:
        return Random(self.seed).sample(examples, min(len(examples), limit or len(examples)))


@dataclass(slots=True)
class Record:
    model: str
    """Its name in ``qgplatform train``."""
    digest: str
    """Of the data and every option."""
    schedule: Schedule
    examples: int = 0
    before: Figures = field(default_factory=dict)
    after: Figures = field(default_factory=dict)
