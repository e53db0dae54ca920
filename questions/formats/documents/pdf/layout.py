"""Find the furniture that pages share, and the order in which a page is read."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from questions.formats.documents.pdf.lines import BULLET, Line, Page

Row = list[Line]
"""Lines that stand side by side, such as a table's cells."""

_PAGE_NUMBER = re.compile(r"[-–\s]*(?:(?:page|slide|p\.) ?)?(?:\d+|[ivx]+)(?: ?(?:/|of) ?\d+)?[-–\s]*", re.I)
_EDGE_ROWS = 2
_MARGIN = 0.13
_TALLEST_CELL = 10


def without_furniture(pages: Sequence[Page], largest: float) -> list[Page]:
    """Drop page numbers, and the lines at the top or bottom that other pages repeat in the same place."""

    def mark(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text).strip(), round(line.y / 4)

    edges = [[line for line in _edge_lines(page) if line.font.size <= largest] for page in pages]
    counts = Counter(place for lines in edges for place in set(map(mark, lines)))
    enough = 2 if len(pages) <= 5 else 3
    cleaned = []
    for page, lines in zip(pages, edges, strict=True):
        furniture = {
            line for line in lines if counts[mark(line)] >= enough or _PAGE_NUMBER.fullmatch(line.text)
        }
        # A running head changes with each chapter, but it shares its row with the page number.
        rows = {round(line.y) for line in furniture}
        furniture |= {line for line in lines if round(line.y) in rows}
        cleaned.append(replace(page, lines=[line for line in page.lines if line not in furniture]))
    return cleaned


def columns(lines: Sequence[Line]) -> list[list[Row]]:
    """Stretches of rows that are each read from top to bottom, in the order in which they are read.

    Programs draw text in the order in which it was written, so a column ends where the text jumps back up.
    """
    stretches: list[list[Line]] = []
    for line in lines:
        if not stretches or _starts_column(line, stretches[-1]):
            stretches.append([])
        stretches[-1].append(line)
    return [rows for stretch in stretches for rows in _unzipped(_rows(stretch))]


def text_boxes(lines: Sequence[Line]) -> list[list[Line]]:
    """A slide is drawn one box at a time, and a box ends where the next line is not under or beside it."""
    boxes: list[list[Line]] = []
    for line in lines:
        if not (boxes and _is_in_box(line, boxes[-1])):
            boxes.append([])
        boxes[-1].append(line)
    return boxes


def _is_in_box(line: Line, box: list[Line]) -> bool:
    step = (line.y - box[-1].y) / line.font.size
    is_under = 0.5 < step < 3.5 and any(line.left < other.right and other.left < line.right for other in box)
    is_beside = any(abs(line.y - other.y) < 1 and other.right < line.left for other in box)
    return is_under or (is_beside and line.font.size == box[-1].font.size)


def _rows(lines: Sequence[Line]) -> list[Row]:
    rows: list[Row] = []
    for line in sorted(lines, key=lambda line: line.y):
        if not rows or line.y - rows[-1][0].y > 0.4 * line.font.size:
            rows.append([])
        rows[-1].append(line)
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _edge_lines(page: Page) -> list[Line]:
    """The first and the last rows, where they lie in the margin and a gap sets them apart from the text."""
    rows = _rows(page.lines)
    edge: list[Line] = []
    for ordered in (rows, rows[::-1]):
        for count in range(min(_EDGE_ROWS, len(rows) - 1), 0, -1):
            last, following = ordered[count - 1][0], ordered[count][0]
            is_in_margin = not _MARGIN < page.depth(last) < 1 - _MARGIN
            is_table = (
                len(ordered[count - 1]) == len(ordered[count]) > 1
                and abs(last.y - following.y) < 2.5 * last.font.size
            )
            if is_in_margin and not is_table and abs(last.y - following.y) > 1.7 * last.font.size:
                edge += [line for row in ordered[:count] for line in row if not BULLET.match(line.text)]
                break
    return edge


def _starts_column(line: Line, before: list[Line]) -> bool:
    """A table's next cell jumps up as well, but only by a line or two, or beside other cells."""
    if line.y > before[-1].y - line.font.size / 2:
        return False
    beside = [other for other in before if other.y > line.y - line.font.size / 2]
    is_in_table = any(len(row) > 1 for row in _rows(before[-len(beside) - 6 :]))
    if is_in_table:
        return line.left < before[-1].left or before[-1].y - line.y > _TALLEST_CELL * line.font.size
    return len(beside) > 2 or line.font.monospaced or BULLET.match(line.text) is not None


def _unzipped(rows: list[Row]) -> list[list[Row]]:
    """Part two columns of prose that were drawn across the page, a line of each in turn."""
    pairs = [row for row in rows if len(row) == 2 and min(len(line.text) for line in row) > 25]
    in_turn = sum(above[1].order < below[0].order for above, below in pairwise(pairs))
    run_on = sum(row[0].text[0].islower() for row in pairs)
    if len(pairs) < 4 or in_turn < len(pairs) - 1 or run_on < len(pairs) / 3:
        return [rows]
    gutter = min(row[1].left for row in pairs) - 1
    lines = [line for row in rows for line in row]
    return [_rows([line for line in lines if (line.left < gutter) is is_left]) for is_left in (True, False)]
