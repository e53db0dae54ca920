"""Read a PDF as prose or, where its pages are wide and sparse, as slides."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from statistics import median

import pypdfium2
from pypdfium2 import raw

from questions.formats.documents.document import Document, numbers_in_words
from questions.formats.documents.pdf.blocks import Group, group_rows, runs_on, to_blocks, usual_spacing
from questions.formats.documents.pdf.layout import columns, without_furniture
from questions.formats.documents.pdf.lines import Font, Line, read_lines
from questions.formats.documents.slides import Slide, deck, is_label
from questions.formats.errors import BrokenFile
from questions.formats.markup import Block, Shape, escape

_FEWEST_WORDS = 5
_MOST_WORDS_ON_A_SLIDE = 200
_MOST_WORDS_IN_A_HEADING = 16
_NOT_PROSE = re.compile(r"(?:fig(?:ure|\.)) ?[\d.]+\d?[.:–—] |.*(?:\. ?){5,}\s*\d+$", re.IGNORECASE)
"""A picture's caption, or a line of the table of contents."""


@dataclass(frozen=True, slots=True)
class _Page:
    lines: list[Line]
    is_wide: bool
    is_picture: bool

    @property
    def words(self) -> int:
        return sum(len(line.text) for line in self.lines) // 6


def read(data: bytes, file: str) -> Document:
    pages = _pages(data, file)
    pictures = [number for number, page in enumerate(pages, start=1) if page.is_picture]
    text = " ".join(line.text for page in pages for line in page.lines)
    if pictures and sum(page.words for page in pages) < _FEWEST_WORDS * len(pages):
        raise BrokenFile(file, "it is scanned, so it has pictures of text; run text recognition (OCR) on it")
    if not text:
        return Document([])
    if sum(map(str.isalnum, text)) < len(text) / 4:
        raise BrokenFile(file, "its fonts do not say which letters they draw; export it again, or run OCR")
    omissions = [f"{numbers_in_words('page', pictures)} scanned or only pictures"] if pictures else []
    body = _commonest_font([line for page in pages for line in page.lines])
    compounds = set(re.findall(r"\b\w+-\w+", text.lower()))
    lines = without_furniture([page.lines for page in pages], body.size)
    is_wide = sum(page.is_wide for page in pages) > len(pages) / 2
    if is_wide and median(page.words for page in pages) < _MOST_WORDS_ON_A_SLIDE:
        return deck(
            [_slide(number, page, body, compounds) for number, page in enumerate(lines, 1)], omissions
        )
    return Document(_prose(lines, body, compounds), omissions=omissions)


def _pages(data: bytes, file: str) -> list[_Page]:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            return [_page(page) for page in document]
    except pypdfium2.PdfiumError as error:
        if error.err_code in {raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY}:
            raise BrokenFile(file, "it is encrypted; save a copy without a password") from error
        raise BrokenFile(file, "it is cut off or damaged; export or download it again") from error


def _page(page: pypdfium2.PdfPage) -> _Page:
    with closing(page):
        lines = [line for line in read_lines(page) if line.text.strip()]
        width, height = page.get_size()
        is_bare = sum(len(line.text) for line in lines) < _FEWEST_WORDS
        return _Page(lines, width > height, is_bare and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])))


def _commonest_font(lines: Sequence[Line]) -> Font:
    letters: Counter[Font] = Counter()
    for line in lines:
        letters[line.font] += len(line.text)
    return max(letters, key=lambda font: (not font.monospaced, letters[font]))


def _prose(pages: Sequence[list[Line]], body: Font, compounds: set[str]) -> list[Block]:
    stretches = [(number, rows) for number, lines in enumerate(pages, start=1) for rows in columns(lines)]
    spacing = usual_spacing([rows for _, rows in stretches])
    groups: list[Group] = []
    for number, rows in stretches:
        found = [group for group in group_rows(rows, number, spacing) if not _NOT_PROSE.match(group.text)]
        # Footnotes stand between the two halves of a paragraph.
        last = next((group for group in reversed(groups) if group.font.size >= body.size), None)
        if found and last and runs_on(last, found[0]):
            last.rows += found.pop(0).rows
        groups += found
    fonts = {group.font for group in groups if _is_heading(group, body)}
    ranked = sorted(fonts, key=lambda font: (font.size, font.bold), reverse=True)
    blocks: list[Block] = []
    for is_heading, run in groupby(groups, key=lambda group: _is_heading(group, body)):
        if is_heading:
            blocks += [
                Block(Shape.HEADING, escape(g.text), ranked.index(g.font) + 1, page=g.page) for g in run
            ]
        else:
            blocks += to_blocks(list(run), compounds)
    return blocks


def _is_heading(group: Group, body: Font) -> bool:
    font, text = group.font, group.text
    is_line = group.shape is not Shape.TABLE or (len(group.rows) == 1 and text[0].isdigit())
    if font.monospaced or not is_line or len(text.split()) > _MOST_WORDS_IN_A_HEADING:
        return False
    if not re.search(r"[^\W\d_]{2}", text) or not text[0].isalnum():
        return False
    is_bold = font.size >= body.size and not body.bold and all(row[0].font.bold for row in group.rows)
    return font.size >= 1.14 * body.size or (is_bold and not text.endswith((".", ",", ";")))


def _slide(number: int, lines: list[Line], body: Font, compounds: set[str]) -> Slide:
    title = _title_lines(lines, body, is_first=number == 1)
    stretches = columns([line for line in lines if line not in title])
    spacing = usual_spacing(stretches)
    groups = [group for rows in stretches for group in group_rows(rows, number, min(spacing, 1.5))]
    blocks = list(to_blocks(groups, compounds))
    words = sum(len(block.text.split()) for block in blocks)
    is_plain = all(block.shape is Shape.PARAGRAPH for block in blocks)
    return Slide(
        number,
        " ".join(line.text for line in title),
        [block for block in blocks if not is_label(block)],
        is_divider=bool(title) and number == 1 and words < 25 and is_plain,
    )


def _title_lines(lines: list[Line], body: Font, *, is_first: bool) -> list[Line]:
    """The slide's top line, if it stands out, with those that it wraps onto."""
    ordered = sorted(lines, key=lambda line: (-line.font.size if is_first else 0, line.y))
    title = ordered[:1]
    for line in ordered[1:]:
        if line.font == title[0].font and 0 < line.y - title[-1].y < 1.5 * line.font.size:
            title.append(line)
    stands_out = any(line.font.size >= 1.1 * body.size or line.font.bold > body.bold for line in title)
    return title if stands_out and len(title) <= 3 and not title[0].font.monospaced else []
