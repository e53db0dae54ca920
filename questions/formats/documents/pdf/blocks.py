"""Join rows into paragraphs, list items, code and tables."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from statistics import median_low

from questions.formats.documents.pdf.layout import Row
from questions.formats.documents.pdf.lines import BULLET, Font, Line
from questions.formats.documents.pdf.words import Words
from questions.formats.markup import Block, Shape, code_block, escape
from questions.formats.markup.tables import table_markdown

_SENTENCE_END = re.compile(r"[.?!:。][\"”’)\]⁰¹²³⁴-⁹]*$")
_LETTER_WIDTH = 0.6
"""In a monospaced font, as a share of its size."""


@dataclass(slots=True)
class Group:
    """The rows of one paragraph, list item, piece of code or table."""

    shape: Shape
    page: int
    rows: list[Row] = field(default_factory=list)

    @property
    def font(self) -> Font:
        return self.rows[0][0].font

    @property
    def text(self) -> str:
        return " ".join(line.text for row in self.rows for line in row)


def usual_spacing(stretches: Sequence[list[Row]]) -> float:
    """The distance between a paragraph's lines, as a multiple of the font's size."""
    steps = [
        (below[0].y - above[0].y) / above[0].font.size
        for rows in stretches
        for above, below in pairwise(rows)
        if above[0].font == below[0].font and below[0].text[0].islower()
    ]
    return min(median_low(steps), 2.5) if steps else 1.3


def group_rows(rows: Sequence[Row], page: int, spacing: float) -> list[Group]:
    groups: list[Group] = []
    for index, row in enumerate(rows):
        nearby = rows[max(index - 2, 0) : index + 3]
        if not (groups and _belongs(groups[-1], row, nearby, spacing)):
            groups.append(Group(_shape(row), page))
        groups[-1].rows.append(row)
    return groups


def runs_on(group: Group, following: Group) -> bool:
    """Whether text that reaches the foot of a column goes on at the head of the next."""
    if group.font != following.font or group.shape is Shape.TABLE:
        return False
    if Shape.CODE in {group.shape, following.shape}:
        # Read apart, the second half would lose its indentation. In another column it cannot be measured.
        shift = abs(following.rows[0][0].left - group.rows[0][0].left)
        return group.shape is following.shape and shift < 12 * group.font.size
    return (
        following.shape is Shape.PARAGRAPH
        and not _SENTENCE_END.search(group.text)
        and (following.text[0].islower() or len(group.rows) > 1)
    )


def to_blocks(groups: Sequence[Group], words: Words, *, on_slide: bool = False) -> Iterator[Block]:
    items: list[Group] = []
    for group, following in zip(groups, [*groups[1:], None], strict=False):
        if group.shape is Shape.LIST:
            items.append(group)
            if following is None or following.shape is not Shape.LIST:
                yield Block(Shape.LIST, _list(items, words), page=items[0].page)
                items = []
        elif group.shape is Shape.CODE:
            yield Block(Shape.CODE, code_block(_code(group)), page=group.page)
        elif group.shape is Shape.TABLE and len(grid := _grid(group, words)) > 1:
            yield Block(Shape.TABLE, table_markdown(grid), page=group.page)
        else:
            text = "\n".join(" ".join(line.text for line in row) for row in group.rows)
            # On a slide, a line that starts with a capital is most often a point of its own.
            text = words.unwrapped(re.sub(r"\n(?=[a-z(])" if on_slide else r"\n", " ", text))
            yield Block(Shape.PARAGRAPH, escape(text), page=group.page)


def _shape(row: Row) -> Shape:
    if all(line.font.monospaced for line in row) and not row[0].text.startswith("•"):
        return Shape.CODE
    if len(row) > 1:
        return Shape.TABLE
    return Shape.LIST if BULLET.match(row[0].text) else Shape.PARAGRAPH


def _belongs(group: Group, row: Row, nearby: Sequence[Row], spacing: float) -> bool:
    shape = _shape(row)
    step = (row[0].y - group.rows[-1][0].y) / row[0].font.size
    if group.shape is Shape.TABLE:
        return step < 3.5 and (
            len(row) > 1 or _is_cell(row[0], group, nearby, is_close=step < 1.15 * spacing)
        )
    if Shape.CODE in {group.shape, shape}:
        return group.shape is shape and step < 4
    last, line = group.rows[-1][-1], row[0]
    if line.font.size != group.font.size or _starts_anew(group, line):
        return False
    # The margin is judged from the lines close by, since a title may run across both columns.
    room = max(near[-1].right for near in nearby) - last.right
    stopped_short = room > (len(line.text.split()[0]) + 3) * _LETTER_WIDTH * line.font.size
    has_ended = _SENTENCE_END.search(last.text) is not None
    if step > (1.15 if has_ended or stopped_short else 1.4) * spacing:
        return False
    if shape is not Shape.PARAGRAPH:
        # A wrapped line may happen to start with "12." or a dash, or to be justified with a wide gap.
        is_bullet = shape is Shape.LIST and not line.text[0].isalnum() and line.text[0] not in "-–"
        return group.shape is Shape.PARAGRAPH and not (is_bullet or stopped_short or has_ended)
    return not stopped_short or (line.text[0].islower() and not has_ended)


def _is_cell(line: Line, table: Group, nearby: Sequence[Row], *, is_close: bool) -> bool:
    """Whether a line that stands alone on its row is part of a cell that wraps."""
    if any(sum(cell.left < line.right and line.left < cell.right for cell in row) > 1 for row in table.rows):
        return False
    is_past_first_column = line.left > min(row[0].right for row in table.rows)
    is_above_cells = any(len(row) > 1 and 0 < row[0].y - line.y < 1.5 * line.font.size for row in nearby)
    return line.font.size == table.font.size and (is_close or is_past_first_column or is_above_cells)


def _starts_anew(group: Group, line: Line) -> bool:
    last = group.rows[-1][0]
    if line.text[0].islower():
        return False
    is_centred = abs(line.left + line.right - last.left - last.right) < 3
    is_indented = (
        group.shape is Shape.PARAGRAPH and line.left - last.left > 0.8 * line.font.size and not is_centred
    )
    is_outdented = group.shape is Shape.LIST and line.left < group.rows[0][0].left + 1
    has_ended = _SENTENCE_END.search(last.text) is not None
    return line.font.bold != last.font.bold or is_indented or (is_outdented and has_ended)


def _grid(table: Group, words: Words) -> list[list[str]]:
    """Cells are drawn one after another, so a row ends where the text goes back to the first column."""
    lines = sorted((line for row in table.rows for line in row), key=lambda line: line.order)
    starts = _column_starts(lines)
    if len(starts) < 2:  # A cell spans the columns.
        starts = [line.left for line in max(table.rows, key=len)]
    grid: list[list[str]] = []
    previous = 0
    for line in lines:
        column = max(bisect(starts, line.left + 1) - 1, 0)
        if not grid or column == 0 < previous:
            grid.append([""] * len(starts))
        grid[-1][column] += f" {line.text}"
        previous = column
    return [[escape(words.unwrapped(cell)) for cell in row] for row in grid]


def _column_starts(lines: Sequence[Line]) -> list[float]:
    """A column starts after each strip of the table that no text touches."""
    starts, right = [], -inf
    for line in sorted(lines, key=lambda line: line.left):
        if line.left > right:
            starts.append(line.left)
        right = max(right, line.right)
    return starts


def _code(group: Group) -> str:
    left, letter = min(row[0].left for row in group.rows), _LETTER_WIDTH * group.font.size
    lines: list[str] = []
    for above, row in zip([group.rows[0], *group.rows], group.rows, strict=False):
        lines += [""] * (row[0].y - above[0].y > 1.9 * group.font.size)
        text = ""
        for line in row:
            text = text.ljust(round((line.left - left) / letter)) + line.text
        lines.append(text)
    return "\n".join(lines)


def _list(items: Sequence[Group], words: Words) -> str:
    lines = []
    outer: list[tuple[float, int]] = []  # Where each enclosing item starts, and how far it indents its own.
    for item in items:
        left, bullet = item.rows[0][0].left, BULLET.match(item.text)
        outer = [(start, indent) for start, indent in outer if start < left - item.font.size / 2]
        marker = f"{bullet['number']}. " if bullet and bullet["number"] else "- "
        text = escape(words.unwrapped(BULLET.sub("", item.text, count=1)))
        lines.append(" " * sum(indent for _, indent in outer) + marker + text)
        outer.append((left, len(marker)))
    return "\n".join(lines)
