"""Turn a deck's slides, from PowerPoint or from a PDF, into one run of blocks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from questions.formats.documents.document import Document
from questions.formats.documents.notices import is_notice
from questions.formats.markup import Block, Shape, escape
from questions.formats.passages import count_words

_CONTINUED = re.compile(
    r"(?:[\s,:–—-]+[(\[]?(?:cont(?:inued|[.’']?d)?\.?|\d+ ?(?:/|of) ?\d+)[)\]]?|\s*\(\d\))$", re.I
)
_CLOSING = re.compile(r"(?:any )?questions|thanks?(?: you)?|the end|q ?& ?a", re.IGNORECASE)
_NEAR_REPEAT = 0.8
"""The share of the shorter slide's words that the other must hold."""
_LONGEST_LABEL = 3


@dataclass(frozen=True, slots=True)
class Slide:
    number: int
    title: str
    blocks: Sequence[Block]
    notes: Sequence[Block] = ()
    is_divider: bool = False
    """Whether it opens the deck or a part of it."""


def is_label(block: Block) -> bool:
    """Whether text that stands apart on a slide only labels a picture, and means nothing without it."""
    return (
        block.shape is Shape.PARAGRAPH
        and count_words(block.text) <= _LONGEST_LABEL
        and not re.search(r"=|\\\(|: \w|[a-z]\.$", block.text)
    )


def is_sparse(blocks: Sequence[Block]) -> bool:
    """Whether this is no more than a title slide says under its title."""
    words = sum(count_words(block.text) for block in blocks)
    return words < 25 and all(block.shape in {Shape.PARAGRAPH, Shape.HEADING} for block in blocks)


def deck(slides: Sequence[Slide], omissions: Sequence[str] = ()) -> Document:
    slides = [_numbered(slide) for slide in _without_furniture(slides) if not _is_closing(slide, slides)]
    title = ""
    if slides and slides[0].is_divider:
        # The title slide's short lines name the speaker and the date.
        said = [
            block for block in slides[0].blocks if count_words(block.text) > 7 or block.text.endswith(".")
        ]
        title, slides[0] = slides[0].title, replace(slides[0], title="", blocks=said)
    return Document(list(_blocks(_merged(slides))), title, is_slides=True, omissions=omissions)


def _without_furniture(slides: Sequence[Slide]) -> list[Slide]:
    """Drop the short lines that most slides carry, such as the course's name beside a slide number."""

    def wording(block: Block) -> str:
        is_short = block.shape is Shape.PARAGRAPH and count_words(block.text) <= 15
        return re.sub(r"\d+", "", block.text) if is_short else ""

    # Slides that build on one another share their title, and count as one.
    topics = [(slide.title or slide.number, wording(block)) for slide in slides for block in slide.blocks]
    enough = max(3, 0.6 * len({topic for topic, _ in topics}))
    furniture = {
        text for text, count in Counter(text for _, text in set(topics)).items() if text and count >= enough
    }
    return [
        replace(slide, blocks=[block for block in slide.blocks if wording(block) not in furniture])
        for slide in slides
    ]


def _is_closing(slide: Slide, slides: Sequence[Slide]) -> bool:
    """Whether the slide only thanks the audience, or is the licence."""
    words = sum(count_words(block.text) for block in slide.blocks)
    notice = sum(count_words(block.text) for block in slide.blocks if is_notice(block))
    is_thanks = _CLOSING.fullmatch(slide.title.strip(" ?!.")) is not None and words < 15
    return is_thanks or (slide.number == slides[-1].number and notice > max(words / 2, 10))


def _numbered(slide: Slide) -> Slide:
    """The slide with its notes after its text, and every block marked with its number."""
    code = " ".join(
        word for block in slide.blocks if block.shape is Shape.CODE for word in _words(block.text)
    )
    # A flowchart beside a program says the program's lines again, out of order.
    shown = [block for block in slide.blocks if not _echoes(block, code)]
    blocks = (block for block in (*shown, *slide.notes) if not is_notice(block))
    return replace(
        slide,
        title=_CONTINUED.sub("", slide.title),
        # A heading inside a slide must not pass for another slide's title.
        blocks=[replace(block, page=slide.number, level=3 if block.level else 0) for block in blocks],
    )


def _echoes(block: Block, code: str) -> bool:
    lines = (" ".join(_words(line)) for line in block.text.split("\n"))
    return bool(code) and block.shape is Shape.PARAGRAPH and all(line in code for line in lines)


def _merged(slides: Sequence[Slide]) -> list[Slide]:
    """Join each slide that builds on the one before, and drop one that is shown again later."""
    merged: list[Slide] = []
    seen: set[tuple[str, ...]] = set()
    for slide in slides:
        content = (slide.title, *(block.text for block in slide.blocks))
        if merged and _nearly_repeats(merged[-1], slide):
            earlier = merged[-1]
            merged[-1] = replace(earlier, blocks=[*slide.blocks, *_left_over(earlier, slide)])
        elif content not in seen:
            merged.append(slide)
        seen.add(content)
    return merged


def _nearly_repeats(earlier: Slide, later: Slide) -> bool:
    if earlier.title != later.title and later.title:
        return False
    first, second = (
        Counter(word for block in s.blocks for word in _words(block.text)) for s in (earlier, later)
    )
    return (first & second).total() >= _NEAR_REPEAT * min(first.total(), second.total()) > 0


def _left_over(earlier: Slide, later: Slide) -> Iterator[Block]:
    """What only the earlier slide says. Lists and paragraphs are compared line by line."""
    said = " ".join(word for block in later.blocks for word in _words(block.text))
    for block in earlier.blocks:
        parts = block.text.split("\n") if block.shape in {Shape.LIST, Shape.PARAGRAPH} else [block.text]
        new = [part for part in parts if fuzz.partial_ratio(" ".join(_words(part)), said) < 95]
        if new:
            yield replace(block, text="\n".join(new).lstrip())


def _words(markdown: str) -> list[str]:
    return re.findall(r"\w+", markdown.lower())


def _blocks(slides: Sequence[Slide]) -> Iterator[Block]:
    title = ""
    for slide in slides:
        if slide.title and slide.title != title:
            title = slide.title
            yield Block(Shape.HEADING, escape(title), 1 if slide.is_divider else 2, page=slide.number)
        yield from slide.blocks
