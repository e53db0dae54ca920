"""What each kind of document is read into."""

from collections.abc import Sequence
from dataclasses import dataclass

from questions.core.course import Medium
from questions.formats.markup import Block


@dataclass(frozen=True, slots=True)
class Document:
    blocks: Sequence[Block]
    title: str = ""
    """Plain text; empty if the document does not name itself."""
    is_slides: bool = False
    """In a deck, a divider slide is a level 1 heading and any other slide's title is level 2."""
    omissions: Sequence[str] = ()
    """Why parts of it were not read."""
    media: tuple[Medium, ...] = ()

    @property
    def has_prose(self) -> bool:
        return any(not block.level for block in self.blocks)


def numbers_in_words(noun: str, numbers: Sequence[int]) -> str:
    """Such as "slide 3 is" or "pages 2, 5 are"."""
    listed = ", ".join(map(str, numbers[:12])) + (" and more" if len(numbers) > 12 else "")
    return f"{noun} {listed} is" if len(numbers) == 1 else f"{noun}s {listed} are"
