"""What an instructor asks a generation run for."""

from dataclasses import dataclass

from questions.core.question import Kind, Level

MOST_QUESTIONS = 2000


@dataclass(frozen=True, slots=True)
class Order:
    count: int
    """Questions wanted after checking."""
    method: str = "grounded"
    kinds: tuple[Kind, ...] = tuple(Kind)
    seed: int = 0
    passages: tuple[str, ...] = ()
    """Digests of the passages to draw on. Empty means all."""
    objectives: tuple[str, ...] = ()
    """Ids of the objectives to draw on. Empty means all."""
    level: Level | None = None
    hint: str = ""
    """The instructor's own words on what to ask about."""


METHOD_KINDS: dict[str, tuple[Kind, ...]] = {"grounded": tuple(Kind)}
"""The kinds that each method can write. Pages offer these without importing the workers."""
