"""Read a PowerPoint deck: titles, text, code, tables, SmartArt, formulas and speaker notes."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from typing import Any

from lxml import etree
from mammoth.docx.dingbats import dingbats
from pptx import Presentation

from questions.formats.documents.document import Document, numbers_in_words
from questions.formats.documents.office import MATHS, is_monospaced, to_latex
from questions.formats.documents.slides import Slide, deck, is_label, is_sparse
from questions.formats.markup import Block, Shape, to_blocks
from questions.formats.parsing import Element, printable

_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
_DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}"
_DIAGRAM_DATA = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}dm"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_TITLES = {"title", "ctrTitle"}
_FURNITURE = {"dt", "ftr", "hdr", "sldNum", "sldImg"}
_TYPED_BULLET = re.compile(r"^\s*[-–•]\s+")
_PRIVATE = re.compile("[\uf020-\uf0ff]")
_EMU_PER_INCH = 914_400


def read(data: bytes) -> Document:
    slides = dict(enumerate(Presentation(BytesIO(data)).slides, start=1))
    hidden = [number for number, slide in slides.items() if slide.element.get("show") in {"0", "false"}]
    omissions = [f"{numbers_in_words('slide', hidden)} hidden"] if hidden else []
    return deck(
        [_slide(number, slide) for number, slide in slides.items() if number not in hidden], omissions
    )


def _slide(number: int, slide: Any) -> Slide:
    # python-pptx's own list of shapes leaves out every one that holds a formula.
    etree.strip_elements(slide.element, _FALLBACK)
    shapes = sorted(slide.element.iter(f"{_P}sp", f"{_P}graphicFrame"), key=_reading_order)
    titles = [_plain(line) for shape in shapes if _role(shape) in _TITLES for line in shape.iter(f"{_A}p")]
    blocks = [
        block
        for shape in shapes
        if _role(shape) not in _TITLES | _FURNITURE
        for block in _shape_blocks(shape, slide)
    ]
    notes = slide.notes_slide.element.iter(f"{_P}sp") if slide.has_notes_slide else ()
    opens_part = slide.slide_layout.element.get("type") in {"title", "secHead"}
    return Slide(
        number,
        " ".join(" ".join(titles).split()),
        blocks,
        [block for shape in notes if _role(shape) == "body" for block in to_blocks(_html(shape))],
        is_divider=any(titles) and (opens_part or number == 1) and is_sparse(blocks),
    )


def _role(shape: Element) -> str:
    """The kind of placeholder that a shape fills; empty for a free text box."""
    placeholder = shape.find(f"*/{_P}nvPr/{_P}ph")
    return "" if placeholder is None else placeholder.get("type", "body")


def _reading_order(shape: Element) -> tuple[int, ...]:
    """Placeholders as the layout orders them, then free shapes from the top left, inch by inch."""
    corner = shape.find(f".//{_A}off")
    if _role(shape) or corner is None:
        return (0,)
    return 1, int(corner.get("y", 0)) // _EMU_PER_INCH, int(corner.get("x", 0))


def _shape_blocks(shape: Element, slide: Any) -> list[Block]:
    if (table := shape.find(f".//{_A}tbl")) is not None:
        return to_blocks(_table(table))
    if (diagram := shape.find(f".//{_DIAGRAM}relIds")) is not None:
        data = slide.part.related_part(diagram.get(_DIAGRAM_DATA)).blob
        return to_blocks(
            _html(etree.fromstring(data, etree.XMLParser(resolve_entities=False)), bulleted=True)
        )
    is_body = _role(shape) == "body"
    blocks = to_blocks(_html(shape, bulleted=is_body and len(shape.findall(f".//{_A}p/{_A}r/..")) > 1))
    if len(blocks) > 1 and all(block.shape is Shape.PARAGRAPH and len(block.text) < 50 for block in blocks):
        blocks = [Block(Shape.PARAGRAPH, "\n".join(block.text for block in blocks))]  # Lines, not paragraphs.
    return [] if not is_body and all(map(is_label, blocks)) else blocks


def _table(table: Element) -> Element:
    root = etree.Element("div")
    grid = etree.SubElement(root, "table")
    for row in table.iter(f"{_A}tr"):
        etree.SubElement(grid, "tr").extend(_html(cell, tag="td") for cell in row.iter(f"{_A}tc"))
    return root


def _html(shape: Element, *, bulleted: bool = False, tag: str = "div") -> Element:
    """``bulleted`` says whether the shape's paragraphs have bullets unless they say otherwise."""
    root = etree.Element(tag)
    for is_code, run in groupby(_with_code_flags(shape), key=lambda flagged: flagged[0]):
        paragraphs = [paragraph for _, paragraph in run]
        if is_code:
            etree.SubElement(root, "pre").text = "\n".join(map(_code_line, paragraphs))
            continue
        for paragraph in paragraphs:
            _add_paragraph(root, paragraph, bulleted=bulleted)
    return root


def _with_code_flags(shape: Element) -> Iterator[tuple[bool, Element]]:
    """A blank line belongs with the line before it, so that it does not cut code in two."""
    default = shape.find(f".//{_A}lstStyle//{_A}latin")
    is_code = False
    for paragraph in shape.iter(f"{_A}p"):
        runs = [run for run in paragraph.iter(f"{_A}r") if run.findtext(f"{_A}t", "").strip()]
        fonts = [next(run.iter(f"{_A}latin"), default) for run in runs]
        if runs or paragraph.find(f".//{MATHS}oMath") is not None:
            is_code = bool(runs) and all(
                font is not None and is_monospaced(font.get("typeface")) for font in fonts
            )
        yield is_code, paragraph


def _code_line(paragraph: Element) -> str:
    return "    " * _level(paragraph) + _plain(paragraph).rstrip().expandtabs(4)


def _add_paragraph(root: Element, paragraph: Element, *, bulleted: bool) -> None:
    line = etree.Element("p")
    for part in paragraph.iter(f"{_A}r", f"{_A}br", f"{MATHS}oMath"):
        line.append(_inline(part))
    if not "".join(line.itertext()).strip():
        return
    line[0].text, typed = _TYPED_BULLET.subn("", line[0].text or "")
    is_numbered = paragraph.find(f"{_A}pPr/{_A}buAutoNum") is not None
    has_bullet = paragraph.find(f"{_A}pPr/{_A}buChar") is not None
    if not (
        typed or is_numbered or has_bullet or (bulleted and paragraph.find(f"{_A}pPr/{_A}buNone") is None)
    ):
        root.append(line)
        return
    parent = root
    for _ in range(_level(paragraph) + 1):
        if not len(parent) or parent[-1].tag not in {"ul", "ol"}:
            etree.SubElement(parent, "ol" if is_numbered else "ul")
        parent = parent[-1]
    line.tag = "li"
    parent.append(line)


def _inline(part: Element) -> Element:
    style = next(part.iterchildren(f"{_A}rPr"), part)
    baseline = style.get("baseline", "0")
    if part.tag == f"{MATHS}oMath":
        tag, text = "span", rf"\({to_latex(part)}\)"
    elif baseline.strip("0%"):
        tag, text = "sub" if baseline.startswith("-") else "sup", _plain(part)
    else:
        tag, text = "b" if style.get("b") in {"1", "true"} else "span", _plain(part)
    element = etree.Element(tag)
    element.text = text
    return element


def _plain(element: Element) -> str:
    parts = element.iter(f"{_A}t", f"{_A}br")
    return printable("".join(_text(part) if part.tag == f"{_A}t" else "\n" for part in parts))


def _text(text: Element) -> str:
    """PowerPoint saves Greek letters and arrows as private characters, which only their font can draw."""
    font = next(text.iterancestors()).find(f"{_A}rPr/{_A}sym")
    name = "Symbol" if font is None else font.get("typeface")
    return _PRIVATE.sub(lambda found: chr(dingbats.get((name, ord(found[0]) & 0xFF), 32)), text.text or "")


def _level(paragraph: Element) -> int:
    style = paragraph.find(f"{_A}pPr")
    return 0 if style is None else min(int(style.get("lvl", 0)), 8)
