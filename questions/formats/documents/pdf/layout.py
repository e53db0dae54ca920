"""Find the furniture that pages share, and the order in which a page is read."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import median

from questions.formats.documents.pdf.lines import BULLET, Line, Page

Row = list[Line]
"""Lines that stand side by side, such as a table's cells."""

_PAGE_NUMBER = re.compile(r"[-–\s]*(?:(?:page|slide|p\.) ?)?(?:\d+|[ivx]+)(?: ?(?:/|of) ?\d+)?[-–\s]*", re.I)
_EDGE_ROWS = 2
_MARGIN = 0.13
_MOST_COLUMNS = 4


def without_furniture(pages: Sequence[Page], body_size: float) -> list[list[Line]]:
    """Drop page numbers, and the lines at the top or bottom that other pages repeat in the same place."""

    def mark(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text).strip(), round(line.y / 4)

    edges = [[line for line in _edge_lines(page) if line.font.size <= 1.1 * body_size] for page in pages]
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
        cleaned.append([line for line in page.lines if line not in furniture])
    return cleaned


def columns(lines: Sequence[Line], most: int = _MOST_COLUMNS) -> list[list[Row]]:
    """Stretches of rows that are each read from top to bottom, in the order in which they are read."""
    rows = _rows(lines)
    starts = Counter(round(line.left) for line in lines if most > 1)
    gutters = [start - 2.0 for start, count in starts.most_common(6) if count > 1]
    bands = max((_bands(rows, gutter) for gutter in gutters), key=_lines_in_columns, default=[])
    if not _lines_in_columns(bands):
        return [rows] if rows else []
    stretches: list[list[Row]] = []
    for is_split, run in groupby(bands, key=lambda band: len(band) > 1):
        sides = [side for band in run for side in band]
        for part in sides if is_split else [[line for side in sides for line in side]]:
            stretches += columns(part, most - 1)
    return stretches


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


def _bands(rows: Sequence[Row], gutter: float) -> list[list[list[Line]]]:
    """Cut the page at each row that crosses the gutter. A band has two sides if they are columns."""
    bands = []
    for crosses, run in groupby(rows, key=lambda row: any(line.left < gutter < line.right for line in row)):
        lines = [line for row in run for line in row]
        sides = [[line for line in lines if (line.left < gutter) is is_left] for is_left in (True, False)]
        bands.append(sides if not crosses and _are_columns(*sides) else [lines])
    return bands


def _lines_in_columns(bands: Sequence[list[list[Line]]]) -> int:
    return sum(min(map(len, band)) for band in bands if len(band) > 1)


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    """Whether two sides are read one after the other, and not across as a table is."""
    if min(len(left), len(right)) < 2 or left[0].y > right[-1].y or right[0].y > left[-1].y:
        return False
    if any(
        sum(bool(line.font.monospaced or BULLET.match(line.text)) for line in side) > len(side) / 2
        for side in (left, right)
    ):
        return True
    shorter, longer = sorted((left, right), key=len)
    level = sum(any(abs(line.y - other.y) < 1 for other in longer) for line in shorter)
    is_wordy = all(median(len(line.text) for line in side) >= 28 for side in (left, right))
    return is_wordy or level < 0.6 * len(shorter)
