"""Read a PDF as prose or, where its pages are wide and sparse, as slides."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from itertools import groupby
from statistics import median

import pypdfium2
from pypdfium2 import raw

from questions.formats.documents.document import Document, numbers_in_words
from questions.formats.documents.pdf.blocks import Group, group_rows, runs_on, to_blocks, usual_spacing
from questions.formats.documents.pdf.layout import columns, without_furniture
from questions.formats.documents.pdf.lines import Font, Line, Page, read_page
from questions.formats.documents.pdf.slides import read_slide
from questions.formats.documents.pdf.words import Words
from questions.formats.documents.slides import deck
from questions.formats.errors import BrokenFile
from questions.formats.markup import Block, Shape, escape

_LONGEST_STAMP = 50
"""A scanner adds a line of its own, such as its name or the date."""
_MOST_LETTERS_ON_A_SLIDE = 1200
_MOST_WORDS_IN_A_HEADING = 16
_NOT_PROSE = re.compile(r"(?:fig(?:ure|\.)) ?[\d.]+\d?[.:–—] |.*(?:\. ?){5,}\s*\d+$", re.IGNORECASE)
"""A picture's caption, or a line of the table of contents."""
_Bookmarks = dict[tuple[int, str], int]
"""The depth of each bookmark, from 1, by its page's number and its letters."""


def read(data: bytes, file: str) -> Document:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            pages, pictures, is_wide = _read_pages(document)
            bookmarks = _bookmarks(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in {raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY}:
            raise BrokenFile(file, "it is encrypted; save a copy without a password") from error
        raise BrokenFile(file, "it is cut off or damaged; export or download it again") from error
    text = " ".join(line.text for page in pages for line in page.lines)
    if pictures and len(pictures) == len(pages):
        raise BrokenFile(
            file, "it is scanned, so it has only pictures of text; run text recognition (OCR) on it"
        )
    if not text:
        return Document([])
    if sum(map(str.isalnum, text)) < len(text) / 4:
        raise BrokenFile(file, "its fonts do not say which letters they draw; export it again, or run OCR")
    omissions = [f"{numbers_in_words('page', pictures)} scanned, or only pictures"] if pictures else []
    body = _commonest_font([line for page in pages for line in page.lines])
    words = Words(text)
    if is_wide and median(map(_letters, pages)) < _MOST_LETTERS_ON_A_SLIDE:
        slides = enumerate(without_furniture(pages, largest=0.75 * body.size), start=1)
        return deck([read_slide(number, page, body, words) for number, page in slides], omissions)
    return Document(
        _prose(without_furniture(pages, largest=1.1 * body.size), body, words, bookmarks), omissions=omissions
    )


def _read_pages(document: pypdfium2.PdfDocument) -> tuple[list[Page], list[int], bool]:
    """The pages, the numbers of those that are pictures, and whether most are wider than they are tall."""
    pages, pictures, wide = [], [], 0
    for number, page in enumerate(document, start=1):
        with closing(page):
            pages.append(read_page(page))
            wide += page.get_width() > page.get_height()
            if _letters(pages[-1]) < _LONGEST_STAMP and _is_filled_by_a_picture(page):
                pictures.append(number)
    return pages, pictures, wide > len(pages) / 2


def _bookmarks(document: pypdfium2.PdfDocument) -> _Bookmarks:
    depths = {}
    for bookmark in document.get_toc():
        if (target := bookmark.get_dest()) and (index := target.get_index()) is not None:
            depths[index + 1, _only_letters(bookmark.get_title())] = bookmark.level + 1
    return depths


def _only_letters(title: str) -> str:
    """A bookmark often lacks its heading's number."""
    return "".join(filter(str.isalpha, title.lower())) or title


def _is_filled_by_a_picture(page: pypdfium2.PdfPage) -> bool:
    bounds = (picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(area > page.get_width() * page.get_height() / 3) or (
        area > 0 and not page.get_textpage().count_chars()
    )


def _letters(page: Page) -> int:
    return sum(len(line.text) for line in page.lines)


def _commonest_font(lines: Sequence[Line]) -> Font:
    letters: Counter[Font] = Counter()
    for line in lines:
        letters[line.font] += len(line.text)
    return max(letters, key=lambda font: (not font.monospaced, letters[font]))


def _prose(pages: Sequence[Page], body: Font, words: Words, bookmarks: _Bookmarks) -> list[Block]:
    stretches = [(number, rows) for number, page in enumerate(pages, start=1) for rows in columns(page.lines)]
    spacing = usual_spacing([rows for _, rows in stretches])
    groups: list[Group] = []
    for number, rows in stretches:
        found = [group for group in group_rows(rows, number, spacing) if not _NOT_PROSE.match(group.text)]
        # Footnotes stand between the two halves of a paragraph.
        last = next((group for group in reversed(groups) if group.font.size >= body.size), None)
        if found and last and runs_on(last, found[0]):
            last.rows += found.pop(0).rows
        groups += found
    return _with_headings(groups, body, words, bookmarks)


def _with_headings(groups: Sequence[Group], body: Font, words: Words, bookmarks: _Bookmarks) -> list[Block]:
    depths = [bookmarks.get((group.page, _only_letters(group.text)), 0) for group in groups]
    fonts = {group.font for group in groups if _is_heading(group, body)}
    ranked = sorted(fonts, key=lambda font: (font.size, font.bold), reverse=True)
    levels = {font: rank for rank, font in enumerate(ranked, start=1)}
    if any(depths):
        # A heading with no bookmark goes with those that look the same, else under them all.
        levels = {font: rank + max(depths) for font, rank in levels.items()}
        levels |= {group.font: depth for group, depth in zip(groups, depths, strict=True) if depth}
    levelled = (
        (depth or (levels[group.font] if _is_heading(group, body) else 0), group)
        for group, depth in zip(groups, depths, strict=True)
    )
    blocks: list[Block] = []
    for level, pairs in groupby(levelled, key=lambda pair: pair[0]):
        run = [group for _, group in pairs]
        if level:
            blocks += [Block(Shape.HEADING, escape(group.text), level, page=group.page) for group in run]
        else:
            blocks += to_blocks(run, words)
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
