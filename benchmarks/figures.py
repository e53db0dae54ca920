"""A measured figure beside its target."""

from dataclasses import dataclass
from pathlib import Path

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        too_high = self.at_most is not None and self.value > self.at_most
        return too_low or too_high

    def __str__(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = ", ".join(f"{words} {bound:g}" for words, bound in bounds.items() if bound is not None)
        verdict = f"{target}: {'MISSED' if self.missed else 'met'}" if target else ""
        return f"{self.name:<64} {self.value:>9.4g} {self.unit:<10} {verdict}".rstrip()
