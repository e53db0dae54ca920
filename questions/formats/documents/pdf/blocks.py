"""Join rows into paragraphs, list items, code and tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low

from questions.formats.documents.pdf.layout import Row
from questions.formats.documents.pdf.lines import BULLET, Font, Line
from questions.formats.markup import Block, Shape, code_block, escape
from questions.formats.markup.tables import table_markdown

_SENTENCE_END = re.compile(r"[.?!:。][\"”’)\]⁰¹²³⁴-⁹]*$")
_SHORT_LINE = 28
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
    right = max(row[-1].right for row in rows)
    groups: list[Group] = []
    for row in rows:
        if not (groups and _belongs(groups[-1], row, spacing, right)):
            groups.append(Group(_shape(row), page))
        groups[-1].rows.append(row)
    return groups


def runs_on(group: Group, following: Group) -> bool:
    """Whether a paragraph that reaches the foot of a column goes on at the head of the next."""
    if group.font != following.font or group.shape is Shape.TABLE:
        return False
    if following.shape is Shape.CODE:
        return False
    return (
        following.shape is Shape.PARAGRAPH
        and not _SENTENCE_END.search(group.text)
        and (following.text[0].islower() or len(group.rows) > 1)
    )


def to_blocks(groups: Sequence[Group], compounds: set[str]) -> Iterator[Block]:
    """``compounds`` are the hyphenated words that the document spells out within a line."""
    items: list[Group] = []
    for group, following in zip(groups, [*groups[1:], None], strict=False):
        if group.shape is Shape.LIST:
            items.append(group)
            if following is None or following.shape is not Shape.LIST:
                yield Block(Shape.LIST, _list(items, compounds), page=items[0].page)
                items = []
        elif group.shape is Shape.CODE:
            yield Block(Shape.CODE, code_block(_code(group)), page=group.page)
        elif group.shape is Shape.TABLE and len(grid := _grid(group)) > 1:
            yield Block(Shape.TABLE, table_markdown(grid), page=group.page)
        else:
            lines = [" ".join(line.text for line in row).strip() for row in group.rows]
            # Lines this short, such as a program's output, were not broken by wrapping.
            is_wrapped = max(map(len, lines)) > _SHORT_LINE or all(line[0].islower() for line in lines[1:])
            text = _unwrapped(group.text, compounds) if is_wrapped else "\n".join(lines)
            yield Block(Shape.PARAGRAPH, escape(text), page=group.page)


def _shape(row: Row) -> Shape:
    if all(line.font.monospaced for line in row):
        return Shape.CODE
    # Justified text can hold a gap as wide as a table's, but only a row that starts a group is judged.
    if len(row) > 1:
        return Shape.TABLE
    return Shape.LIST if BULLET.match(row[0].text) else Shape.PARAGRAPH


def _belongs(group: Group, row: Row, spacing: float, right: float) -> bool:
    last, line, shape = group.rows[-1], row[0], _shape(row)
    step = (line.y - last[0].y) / line.font.size
    if Shape.CODE in {group.shape, shape}:
        return group.shape is shape and step < 4
    if group.shape is Shape.TABLE:
        is_wrapped = step < 1.15 * spacing and line.font.size == group.font.size and _fits_a_cell(group, line)
        return step < 3.5 and (shape is Shape.TABLE or is_wrapped)
    if line.font.size != group.font.size or step > 1.15 * spacing or _starts_anew(group, line):
        return False
    first_word = line.text.split()[0]
    room = right - last[-1].right
    stopped_short = room > (len(first_word) + 3) * _LETTER_WIDTH * line.font.size
    if shape is not Shape.PARAGRAPH:
        # A wrapped line may happen to start with "12." or a dash.
        is_mark = shape is Shape.LIST and not line.text[0].isalnum() and line.text[0] not in "-–"
        return group.shape is Shape.PARAGRAPH and not (
            is_mark or stopped_short or _SENTENCE_END.search(last[-1].text)
        )
    return not stopped_short or (line.text[0].islower() and not _SENTENCE_END.search(last[-1].text))


def _starts_anew(group: Group, line: Line) -> bool:
    last = group.rows[-1][0]
    if line.text[0].islower():
        return False
    is_indented = group.shape is Shape.PARAGRAPH and line.left - last.left > 0.8 * line.font.size
    is_outdented = group.shape is Shape.LIST and line.left < group.rows[0][0].left + 1
    return line.font.bold != last.font.bold or (
        (is_indented or is_outdented) and _SENTENCE_END.search(last.text) is not None
    )


def _fits_a_cell(table: Group, line: Line) -> bool:
    return sum(cell.left < line.right and line.left < cell.right for cell in max(table.rows, key=len)) == 1


def _grid(table: Group) -> list[list[str]]:
    widest = max(table.rows, key=len)
    grid: list[list[str]] = []
    for row in table.rows:
        cells = [""] * len(widest)
        for line in row:
            overlaps = [min(line.right, cell.right) - max(line.left, cell.left) for cell in widest]
            cells[overlaps.index(max(overlaps))] += f" {line.text}"
        # A row with nothing new in its first cell holds the rest of the cells above it.
        if grid and (not cells[0] or len(row) == 1):
            grid[-1] = [above + cell for above, cell in zip(grid[-1], cells, strict=True)]
        else:
            grid.append(cells)
    return [[escape(cell.strip()) for cell in row] for row in grid]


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


def _list(items: Sequence[Group], compounds: set[str]) -> str:
    lines = []
    outer: list[tuple[float, int]] = []  # Where each enclosing item starts, and how far it indents its own.
    for item in items:
        left, bullet = item.rows[0][0].left, BULLET.match(item.text)
        outer = [(start, indent) for start, indent in outer if start < left - item.font.size / 2]
        marker = f"{bullet['number']}. " if bullet and bullet["number"] else "- "
        text = escape(_unwrapped(BULLET.sub("", item.text, count=1), compounds))
        lines.append(" " * sum(indent for _, indent in outer) + marker + text)
        outer.append((left, len(marker)))
    return "\n".join(lines)


def _unwrapped(text: str, compounds: set[str]) -> str:
    def mended(found: re.Match[str]) -> str:
        compound = f"{found[1]}-{found[2]}"
        return compound if compound.lower() in compounds or not found[2].islower() else found[1] + found[2]

    return re.sub(r"\b(\w+)- (?!(?:and|or|to) )(\w+)", mended, text.strip())
