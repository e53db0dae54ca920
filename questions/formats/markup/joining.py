"""Join blocks into one: a list, an entry of a description list, a table's cell."""

import re
import textwrap

from questions.core.course import Term
from questions.formats.markup.blocks import Block, Shape
from questions.formats.parsing import Element


def list_block(element: Element, items: list[list[Block]]) -> Block:
    start = element.get("start", "")[:6]
    lines = []
    for number, item in enumerate(items, start=int(start) if start.isdecimal() else 1):
        marker = f"{number}. " if element.tag == "ol" else "- "
        lines.append(marker + textwrap.indent(joined(item, tight=True), " " * len(marker)).lstrip())
    return Block(Shape.LIST, "\n".join(lines), terms=terms_in([block for item in items for block in item]))


def defined(name: list[Block], meaning: list[Block]) -> list[Block]:
    """An entry of a description list, as "**name**: meaning"."""
    text, definition = on_one_line(name), on_one_line(meaning)
    if any(term.definition for term in terms_in(name)):
        return [Block(Shape.PARAGRAPH, f"{text}; {definition}", terms=terms_in(name + meaning))]
    term = Term(text.strip("*: "), definition)
    return [Block(Shape.PARAGRAPH, f"**{term.text}**: {definition}", terms=(term, *terms_in(meaning)))]


def terms_in(blocks: list[Block]) -> tuple[Term, ...]:
    return tuple(term for block in blocks for term in block.terms)


def on_one_line(blocks: list[Block]) -> str:
    texts = (
        re.sub(r"\n *- ", "; ", block.text.removeprefix("- ")) if block.shape is Shape.LIST else block.text
        for block in blocks
    )
    return re.sub(r"\n\s*", " ", " ".join(texts))


def joined(blocks: list[Block], *, tight: bool = False) -> str:
    pieces = []
    for block in blocks:
        follows_closely = tight and block.shape is Shape.LIST and block.text.startswith(("- ", "1. "))
        pieces += ["\n" if follows_closely else "\n\n", block.markdown]
    return "".join(pieces[1:])
