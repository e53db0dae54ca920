"""Read a PDF's page as a slide."""

from questions.formats.documents.pdf.blocks import group_rows, to_blocks
from questions.formats.documents.pdf.layout import columns, text_boxes
from questions.formats.documents.pdf.lines import Font, Line, Page
from questions.formats.documents.pdf.words import Words
from questions.formats.documents.slides import Slide, is_label, is_sparse
from questions.formats.markup import Block

_SPACING = 1.4
_TITLE_DEPTH = 0.25


def read_slide(number: int, page: Page, body: Font, words: Words) -> Slide:
    title = _title_lines(page, body)
    blocks: list[Block] = []
    for box in text_boxes([line for line in page.lines if line not in title]):
        groups = [group for rows in columns(box) for group in group_rows(rows, number, _SPACING)]
        found = list(to_blocks(groups, words, on_slide=True))
        blocks += [] if all(map(is_label, found)) else found
    stands_alone = bool(title) and (number == 1 or page.depth(title[0]) > _TITLE_DEPTH)
    return Slide(
        number, " ".join(line.text for line in title), blocks, is_divider=stands_alone and is_sparse(blocks)
    )


def _title_lines(page: Page, body: Font) -> list[Line]:
    """The largest text, if it stands out. Lower on the page it must stand out more."""
    worded = [line for line in page.lines if any(map(str.isalpha, line.text)) and not line.font.monospaced]
    candidates = [
        line
        for line in worded
        if line.font.size >= 1.5 * body.size
        or (
            page.depth(line) < _TITLE_DEPTH
            and (line.font.size >= 1.1 * body.size or line.font.bold > body.bold)
        )
    ]
    if not candidates:
        return []
    title = [min(candidates, key=lambda line: (-line.font.size, line.y))]
    for line in sorted(worded, key=lambda line: line.y):
        if line.font == title[0].font and 0 < line.y - title[-1].y < 1.5 * line.font.size:
            title.append(line)
    return title if len(title) <= 3 else []
