"""What an instructor asks a generation run for."""

from dataclasses import dataclass

from questions.core.question import Kind


@dataclass(frozen=True, slots=True)
class Order:
    count: int
    """Questions wanted after checking."""
    method: str = "grounded"
    kinds: tuple[Kind, ...] = (Kind.CHOICE,)
    seed: int = 0
    passages: tuple[str, ...] = ()
    """Digests of the passages to draw on. Empty means all."""
    objectives: tuple[str, ...] = ()
    """Ids of the objectives to draw on. Empty means all."""


METHOD_KINDS: dict[str, tuple[Kind, ...]] = {"grounded": (Kind.CHOICE,)}
"""The kinds that each method can write. Pages offer these without importing the workers."""
