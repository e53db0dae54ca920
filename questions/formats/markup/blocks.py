"""A page as a flat run of Markdown blocks: what readers hand to the passage splitter."""

from dataclasses import dataclass
from enum import Enum, auto

from questions.core.course import Term


class Shape(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    LIST = auto()
    TABLE = auto()
    CODE = auto()
    FORMULA = auto()
    END = auto()
    """Has no text. A box or section ends here, and with it the headings of ``level`` and deeper."""


@dataclass(frozen=True, slots=True)
class Block:
    shape: Shape
    text: str
    """Markdown. A heading's text comes without its hashes."""
    level: int = 0
    """A heading's depth, from 1."""
    terms: tuple[Term, ...] = ()
    page: int | None = None
    """The page or slide that it stands on."""

    @property
    def markdown(self) -> str:
        if self.shape is Shape.HEADING:
            return f"{'#' * min(max(self.level, 2), 6)} {self.text}"
        return self.text
