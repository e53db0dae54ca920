"""Split a page into passages that can be read alone.

A page is cut in two at its best boundary, and each half again. Boundaries of equal merit are ranked by a hash
of the words after them and not by their position, so an edit moves only the cuts next to it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import accumulate, pairwise
from zlib import crc32

from questions.core.course import Passage, Section, Term
from questions.formats.markup import Block, Shape

MIN_WORDS = 80
MAX_WORDS = 300
MAX_LIST_WORDS = 500
"""A longer list is a chapter set in bullets, and is cut between its outermost items."""

_LEANS_BACK = re.compile(
    r"\W*(?:This|These|That|Those|It|Its|They|Their|He|She|Such|However|Thus|Therefore|Hence|So|But|And|Also"
    r"|Then|Here|Instead|Similarly|Likewise|Conversely|Finally|Another|For (?:example|instance)"
    r"|In (?:contrast|addition|other words|this)|On the other hand|As a result)\b"
)
_SENTENCE_END = re.compile(r"(?<=[a-z)”\"]{2}[.?!]) (?=[A-Z])|(?<=[。！？])")
_NEXT_ITEM = re.compile(r"\n(?=- |\d+\. )")
_SPAN = re.compile(r"\\\(.*?\\\)|\\.|(`+).*?\1|(\*+)(?=\S).*?\2")
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|\w[^\s\u3040-\u9fff]*")


class _Boundary(IntEnum):
    """How good a place to cut, from worst to best."""

    SENTENCE = 0
    ITEM = 1
    DEPENDENT_PARAGRAPH = 2
    PARAGRAPH = 3
    HEADING = 4


@dataclass(slots=True)
class _Piece:
    """Blocks that are never parted, and the boundary before them."""

    blocks: list[Block]
    boundary: _Boundary
    context: tuple[Block, ...]
    """What a passage that starts here repeats: the heading in force, and a list's lead-in."""

    @property
    def merit(self) -> tuple[int, int, int]:
        first = self.blocks[0]
        return self.boundary, -first.level, crc32(first.text[:32].encode())

    @property
    def markdown(self) -> str:
        """Its text, after what joins it to the piece before."""
        joint = {_Boundary.SENTENCE: "", _Boundary.ITEM: "\n"}.get(self.boundary, "\n\n")
        return joint + "\n\n".join(block.markdown for block in self.blocks)


def split_passages(blocks: Sequence[Block], section: Section, *, page_word: str = "page") -> list[Passage]:
    """``page_word`` names what the blocks' page numbers count, such as "slide"."""
    pieces = _pieces(_without_empty_headings(blocks))
    return [_passage(pieces[start:end], section, page_word) for start, end in _spans(pieces)]


def count_words(markdown: str) -> int:
    """Chinese and Japanese have no spaces, so two of their characters count as a word."""
    return len(_WORD.findall(markdown))


def _without_empty_headings(blocks: Sequence[Block]) -> list[Block]:
    kept: list[Block] = []
    closing_level: int | None = 0  # A heading this deep or deeper would have nothing under it.
    for block in reversed(blocks):
        if block.shape is Shape.HEADING and closing_level is not None and closing_level <= block.level:
            continue
        kept.append(block)
        if block.shape is Shape.END:
            closing_level = block.level if closing_level is None else min(closing_level, block.level)
        else:
            closing_level = block.level if block.shape is Shape.HEADING else None
    return kept[::-1]


def _pieces(blocks: list[Block]) -> list[_Piece]:
    pieces: list[_Piece] = []
    headings: list[Block] = []
    written_heading = None
    for block in blocks:
        if block.shape in {Shape.HEADING, Shape.END}:
            headings = [heading for heading in headings if heading.level < block.level]
        if block.shape is Shape.END:
            continue
        if block.shape is Shape.HEADING:
            headings.append(written_heading := block)
        context = tuple(headings[-1:])
        first, *rest = _parts(block)
        if written_heading and written_heading not in context:  # The text goes on after a box.
            written_heading = headings[-1] if headings else None
            pieces.append(_Piece([*context, first], _Boundary.HEADING, ()))
        elif pieces and _belongs_with(pieces[-1].blocks[-1], first):
            pieces[-1].blocks.append(first)
        else:
            pieces.append(_Piece([first], _boundary_before(first), () if first in context else context))
        if block.shape is Shape.LIST:
            context += tuple(filter(_is_lead_in, pieces[-1].blocks[-2:-1]))
        boundary = _Boundary.ITEM if block.shape is Shape.LIST else _Boundary.SENTENCE
        pieces += [_Piece([part], boundary, context) for part in rest]
    return pieces


def _is_lead_in(block: Block) -> bool:
    return block.shape is Shape.PARAGRAPH and count_words(block.text) < MIN_WORDS


def _belongs_with(previous: Block, block: Block) -> bool:
    if previous.shape is Shape.HEADING:
        return True
    if block.shape is Shape.HEADING:
        return False
    if block.shape is Shape.PARAGRAPH:  # The rest of a sentence: "... as follows:", "where x is ...".
        return previous.text.rstrip("*").endswith(":") or (
            previous.shape is not Shape.PARAGRAPH and block.text[:1].islower()
        )
    return previous.shape in {Shape.PARAGRAPH, Shape.FORMULA} and previous.page == block.page


def _boundary_before(block: Block) -> _Boundary:
    if block.shape is Shape.HEADING:
        return _Boundary.HEADING
    return _Boundary.DEPENDENT_PARAGRAPH if _LEANS_BACK.match(block.text) else _Boundary.PARAGRAPH


def _parts(block: Block) -> list[Block]:
    """A block whole, but for an overlong paragraph by sentence and an overlong list by item."""
    text = block.text
    if len(text) < MAX_WORDS:
        return [block]
    if block.shape is Shape.PARAGRAPH and count_words(text) > MAX_WORDS:
        masked = _SPAN.sub(lambda span: "x" * len(span[0]), text)
        cuts = [0, *(end.start() for end in _SENTENCE_END.finditer(masked)), len(text)]
        parts = [text[start:end] for start, end in pairwise(cuts) if start < end]
    elif block.shape is Shape.LIST and count_words(text) > MAX_LIST_WORDS:
        parts = _NEXT_ITEM.split(text)
    else:
        return [block]
    return [
        replace(block, text=part, terms=tuple(term for term in block.terms if term.text in part))
        for part in parts
    ]


def _spans(pieces: list[_Piece]) -> Iterator[tuple[int, int]]:
    sizes = (sum(count_words(block.text) for block in piece.blocks) for piece in pieces)
    words_before = [0, *accumulate(sizes)]
    merits = [piece.merit for piece in pieces]
    waiting = [(0, len(pieces))] if words_before[-1] else []
    while waiting:
        start, end = waiting.pop()
        total = words_before[end] - words_before[start]
        shorter_side = {
            cut: min(words_before[cut] - words_before[start], words_before[end] - words_before[cut])
            for cut in range(start + 1, end)
            if total > MAX_WORDS or pieces[cut].boundary is _Boundary.HEADING
        }
        cuts = [cut for cut, words in shorter_side.items() if words >= MIN_WORDS]
        if not cuts and total > MAX_WORDS:
            cuts = [cut for cut, words in shorter_side.items() if words >= MIN_WORDS // 2]
        if cuts:
            # Where a page repeats itself the hashes tie, and the middle keeps the work from growing.
            cut = max(cuts, key=lambda cut: (merits[cut], shorter_side[cut]))
            waiting += [(cut, end), (start, cut)]
        else:
            yield start, end


def _passage(pieces: list[_Piece], section: Section, page_word: str) -> Passage:
    blocks = [block for piece in pieces for block in piece.blocks]
    context = [block.markdown for block in pieces[0].context]
    text = "\n\n".join([*context, "".join(piece.markdown for piece in pieces).strip()])
    terms: dict[str, Term] = {}
    for term in (term for block in blocks for term in block.terms):
        if not terms.setdefault(term.text.lower(), term).definition and term.definition:
            terms[term.text.lower()] = term
    pages = [block.page for block in blocks if block.page is not None]
    return Passage(
        section.key, section.path, text, section.objectives, tuple(terms.values()), _place(pages, page_word)
    )


def _place(pages: list[int], page_word: str) -> str:
    if not pages:
        return ""
    first, last = min(pages), max(pages)
    return f"{page_word} {first}" if first == last else f"{page_word}s {first}-{last}"
