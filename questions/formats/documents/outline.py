"""Add a document to a course, with its headings as sections."""

import posixpath
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from questions.core.course import Medium, Objective, Section, Tier
from questions.formats.builder import CourseBuilder
from questions.formats.documents.document import Document
from questions.formats.documents.kinds import suffix_of
from questions.formats.logistics import (
    UNPUBLISHED,
    doubtful_name_reason,
    lists_objectives,
    logistics_reason,
    strongest,
)
from questions.formats.markup import Block, Shape
from questions.formats.passages import count_words, split_passages
from questions.formats.render import to_text

_ITEM = re.compile(r"^(?:-|\d+\.) (.+)", re.MULTILINE)
_HEADING_LEVELS = 2
_BOOK_WORDS = 10_000
_LONGEST_SYLLABUS = 6_000


@dataclass(slots=True)
class _Part:
    title: str
    blocks: Sequence[Block]
    parts: list["_Part"] = field(default_factory=list)


def add_document(
    builder: CourseBuilder,
    document: Document,
    file: str,
    *,
    title: str,
    parent: Section | None = None,
    key: str = "",
    left_out: str = "",
    whole: bool = False,
) -> None:
    """``whole`` keeps the document as one section, with its headings inside its passages."""
    for omission in document.omissions:
        builder.skip(file, omission)
    if not document.has_prose:
        builder.skip(file, "it has no text, or only headings, links and pictures")
        return
    blocks, stated = _without_objectives_headings(document.blocks)
    if document.is_slides:  # Wherever a deck states its objectives, they are for all of it.
        blocks.sort(key=lambda block: block not in stated)
    root = _Part(title, blocks)
    if not whole:
        root = _deck_parts(root) if document.is_slides else _parts(root, _HEADING_LEVELS)
    text = " ".join(block.text for block in blocks)
    words = count_words(text)
    is_book = parent is None and words > _BOOK_WORDS and any(part.parts for part in root.parts)
    is_module = (parent is None or parent.tier is Tier.UNIT) and bool(root.parts)
    reasons = (
        *(logistics_reason(name) for name in (*file.split("/"), document.title)),
        doubtful_name_reason(name_of(file), blocks),
        logistics_reason("", text) if not document.is_slides and words < _LONGEST_SYLLABUS else "",
    )
    adder = _Adder(builder, file, "slide" if document.is_slides else "page", stated, document.media)
    tiers = [Tier.UNIT] * is_book + [Tier.MODULE] * is_module
    adder.add(root, tiers, parent, key=key or file, left_out=strongest(*reasons, left_out))


@dataclass(frozen=True, slots=True)
class _Adder:
    builder: CourseBuilder
    file: str
    page_word: str
    stated: Collection[Block]
    """The lists that state objectives."""
    media: tuple[Medium, ...]
    """Of the whole document, since its blocks do not say where each stood."""

    def add(
        self, part: _Part, tiers: Sequence[Tier], parent: Section | None, *, key: str, left_out: str = ""
    ) -> None:
        goals = _objectives(block for block in part.blocks if block in self.stated)
        reason = strongest(left_out, parent.left_out if parent else "", logistics_reason(part.title))
        if reason in {"", UNPUBLISHED}:
            self.builder.objectives |= goals
        section = self.builder.add_section(
            part.title,
            tiers[0] if tiers else Tier.TOPIC,
            parent=parent,
            key=key,
            objectives=goals or (parent.objectives if parent else ()),
            file=self.file,
            left_out=left_out,
            blocks=[block for block in part.blocks if block not in self.stated],
            media=self.media,
            page_word=self.page_word,
        )
        for inner in part.parts:
            self.add(inner, tiers[1:], section, key=f"{section.key} / {inner.title}")


def _without_objectives_headings(blocks: Sequence[Block]) -> tuple[list[Block], set[Block]]:
    """With its heading gone, a list of objectives lies in the part that it speaks for."""
    lists = (index for index, block in enumerate(blocks[1:]) if block.shape is Shape.LIST)
    leads = {index for index in lists if lists_objectives(blocks[index : index + 2])}
    # "Learning objectives" often stands above "You will be able to:".
    above = {
        index - 1 for index in leads if index and lists_objectives([blocks[index - 1], blocks[index + 1]])
    }
    kept = [block for index, block in enumerate(blocks) if index not in leads and index not in above]
    return kept, {blocks[index + 1] for index in leads}


def _objectives(lists: Iterable[Block]) -> dict[str, Objective]:
    texts = (to_text(item, inline=True) for block in lists for item in _ITEM.findall(block.text))
    return {text: Objective(text, text) for text in texts}


def with_title(document: Document) -> Document:
    """Take a lone top heading at the start for the title, so that it adds no empty level to the outline."""
    headings = [block for block in document.blocks if block.shape is Shape.HEADING]
    if document.is_slides or not headings or document.blocks[0] is not headings[0]:
        return document
    if any(heading.level <= headings[0].level for heading in headings[1:]):
        return document
    title = _title(headings[0])
    is_another = document.title and title.lower() not in document.title.lower()
    return document if is_another else replace(document, title=title, blocks=document.blocks[1:])


def name_of(file: str) -> str:
    name = posixpath.basename(file)
    return name[: len(name) - len(suffix_of(name))].replace("_", " ").strip() or name


def _parts(part: _Part, levels: int) -> _Part:
    """Split at the highest headings, ``levels`` deep."""
    headings = {
        index: block for index, block in enumerate(part.blocks) if levels and block.shape is Shape.HEADING
    }
    # A heading opens a part unless it lies under a higher one.
    starts: list[int] = []
    for index, heading in headings.items():
        if not starts or heading.level <= headings[starts[-1]].level:
            starts.append(index)
    parts = [
        _parts(_Part(_title(headings[start]), part.blocks[start + 1 : end]), levels - 1)
        for start, end in pairwise([*starts, len(part.blocks)])
    ]
    kept = [inner for inner in parts if inner.parts or any(block.text for block in inner.blocks)]
    return _Part(part.title, part.blocks[: starts[0]], kept) if starts else part


def _deck_parts(deck: _Part) -> _Part:
    dividers = [index for index, block in enumerate(deck.blocks) if block.level == 1]
    root = _slide_groups(_Part(deck.title, deck.blocks[: dividers[0]] if dividers else deck.blocks))
    for start, end in pairwise([*dividers, len(deck.blocks)]):
        root.parts.append(_slide_groups(_Part(_title(deck.blocks[start]), deck.blocks[start + 1 : end])))
    return root


def _slide_groups(part: _Part) -> _Part:
    """One slide is too little to ask about, so a section is the slides that make a passage together.

    The passage splitter chooses them, since its cuts stay where they are when another slide is edited.
    """
    titles = [(index, block) for index, block in enumerate(part.blocks) if block.level == 2]
    passages = split_passages(part.blocks, Section("", ("",), Tier.TOPIC))
    first_slides = {int(re.findall(r"\d+", passage.place)[0]) for passage in passages}
    is_aside = [bool(logistics_reason(title.text)) for _, title in titles]
    starts = [
        index
        for number, (index, title) in enumerate(titles)
        if number == 0 or title.page in first_slides or is_aside[number] or is_aside[number - 1]
    ]
    groups = [part.blocks[start:end] for start, end in pairwise([*starts, len(part.blocks)])]
    parts = [
        _group(heading, blocks) for heading, *blocks in groups if any(not block.level for block in blocks)
    ]
    return _Part(part.title, part.blocks[: starts[0]], parts) if starts else part


def _group(heading: Block, blocks: list[Block]) -> _Part:
    """The first slide's title names the group. It stays in the text, unless that would set it aside twice."""
    return _Part(_title(heading), blocks if logistics_reason(heading.text) else [heading, *blocks])


def _title(heading: Block) -> str:
    return to_text(heading.text, inline=True)
