"""Walk an HTML tree and write Markdown blocks.

Beyond plain HTML it reads ``dfn`` as a marked term (its ``title`` is the definition, as Markdown), ``math``
as MathML, and ``markdown`` as finished Markdown.
"""

import re
import textwrap
from copy import deepcopy
from dataclasses import replace

from lxml import etree

from questions.core.course import Term
from questions.formats.markup import cues
from questions.formats.markup.blocks import Block, Shape
from questions.formats.markup.escaping import code_block, code_span
from questions.formats.markup.joining import defined, joined, list_block, on_one_line, terms_in
from questions.formats.markup.line import Line, Style
from questions.formats.markup.mathml import to_latex
from questions.formats.markup.tables import rows_of, table_markdown, to_grid
from questions.formats.parsing import Element, text_of

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CONTAINERS = {
    *("p", "div", "section", "article", "main", "aside", "header", "body", "blockquote", "figure", "center"),
    *("details", "summary", "address", "fieldset", "hr", "li", "dt", "dd", "tr", "td", "th", "caption"),
}
_NOT_PROSE = {
    *("head", "title", "script", "style", "template", "noscript", "nav", "footer", "figcaption", "del", "s"),
    *("iframe", "object", "video", "audio", "svg", "canvas", "button", "select", "textarea", "strike"),
}
_ONLY_MATHS = re.compile(r"\\\((?:(?!\\\)).)*\\\)[.,]?")
_MAX_DEPTH = 100
_PLAIN = Style()


def to_blocks(element: Element) -> list[Block]:
    """A page's prose. Pictures, their captions and lines that are only links are left out."""
    converter = _Converter(prose=True)
    blocks = converter.convert(element)
    for index, paragraph in converter.taken_for_headings.items():
        if index + 1 == len(blocks) or blocks[index + 1].level:  # It heads nothing, so it is text after all.
            blocks[index] = paragraph
    return blocks


def to_markdown(element: Element | None) -> str:
    """All of a short text, such as a question's stem. A picture leaves a note of its place."""
    if element is None:
        return ""
    blocks = _Converter(prose=False).convert(element)
    return blocks[0].markdown if len(blocks) == 1 else joined(blocks)


class _Converter:
    def __init__(self, *, prose: bool, depth: int = 0) -> None:
        self._prose = prose
        self._finds_headings = prose and depth == 0
        self._depth = depth
        self._level = 1
        self._blocks: list[Block] = []
        self._line = Line()
        self.taken_for_headings: dict[int, Block] = {}

    def convert(self, element: Element) -> list[Block]:
        self._children(element, _PLAIN)
        self._end_paragraph()
        return self._blocks

    def _nested(self, element: Element) -> list[Block]:
        return _Converter(prose=self._prose, depth=self._depth + 1).convert(element)

    def _children(self, element: Element, style: Style) -> None:
        self._depth += 1
        if element.text:
            self._line.add_text(element.text, style)
        for child in element:
            self._element(child, style)
            if child.tail:
                self._line.add_text(child.tail, style)
        self._depth -= 1

    def _element(self, element: Element, style: Style) -> None:
        tag = element.tag
        if not isinstance(tag, str) or tag in _NOT_PROSE or cues.is_hidden(element):
            return
        if self._depth > _MAX_DEPTH:
            # Tags that were never closed nest without end. Their words are kept, without their markup.
            self._line.add_text(" ".join(element.itertext()), style)
        elif tag in {"section", "aside"} and self._finds_headings:
            self._section(element)
        elif tag in _CONTAINERS or (tag in _HEADINGS and cues.is_paragraph_in_disguise(element)):
            self._end_paragraph()
            self._children(element, style)
            self._end_paragraph()
        elif tag in _HEADINGS:
            self._heading(element, _HEADINGS[tag])
        elif tag in {"ul", "ol", "dl"}:
            self._list(element)
        elif tag == "table":
            self._table(element)
        elif tag == "pre" or (tag == "code" and cues.is_whole_listing(element)):
            self._code(element)
        else:
            self._inline(tag, element, style)

    def _inline(self, tag: str, element: Element, style: Style) -> None:
        line = self._line
        match tag:
            case "br" if line.ends_with_break:
                self._end_paragraph()
            case "br":
                line.add_break()
            case "strong" | "b":
                self._children(element, replace(style, bold=True))
            case "em" | "i" | "cite" | "var":
                self._children(element, replace(style, italic=True))
            case "a" if "href" in element.attrib:
                self._children(element, replace(style, link=True))
            case "dfn":
                if term := self._flat(element).markdown(emphasis=False).strip(" ,.:;"):
                    line.terms.append(Term(term, element.get("title", "")))
                self._children(element, replace(style, bold=element.get("class") != "no-emphasis"))
            case "sub" | "sup" if element.find(".//a[@href]") is None:  # One with a link marks a footnote.
                line.add_script(tag, "".join(element.itertext()), style)
            case "sub" | "sup":
                pass
            case "code" | "kbd" | "samp" | "tt":
                if code := text_of(element):
                    line.add_markdown(code_span(code), style)
            case "math" | "m:math" | "mml:math":
                line.add_maths(to_latex(element), style)
            case "markdown" if element.text:
                line.add_markdown(element.text, style)
            case "img":
                self._image(element, style)
            case _:
                self._children(element, replace(style, bold=True) if cues.is_bold(element) else style)

    def _image(self, image: Element, style: Style) -> None:
        description = image.get("alt", "").strip()
        # Canvas's equation editor saves a picture, with its LaTeX in an attribute.
        if "equation_image" in image.get("class", "") or "data-equation-content" in image.attrib:
            latex = image.get("data-equation-content") or description.removeprefix("LaTeX:")
            self._line.add_maths(latex, style)
        elif not self._prose:
            self._line.add_text(f" [image: {description}] " if description else " [image] ", style)

    def _flat(self, element: Element) -> Line:
        """An element's content as one line, whatever blocks it holds."""
        flat = deepcopy(element)
        for part in flat.iterdescendants(*_CONTAINERS, *_HEADINGS, "ul", "ol", "dl", "table", "pre", "br"):
            part.tag, part.tail = "span", f" {part.tail or ''}"
        if flat.tag == "dfn":
            etree.strip_tags(flat, "dfn")
        converter = _Converter(prose=self._prose, depth=self._depth + 1)
        converter._children(flat, _PLAIN)
        return converter._line

    def _end_paragraph(self) -> None:
        line = self._line
        if not line:
            return
        self._line = Line()
        text = line.text
        if not text or (self._prose and line.only_points_elsewhere):
            return
        markdown = line.markdown()
        shape = Shape.FORMULA if _ONLY_MATHS.fullmatch(markdown) else Shape.PARAGRAPH
        paragraph = Block(shape, markdown, terms=tuple(line.terms))
        if self._finds_headings and line.is_emphasised and cues.could_be_heading(text):
            self.taken_for_headings[len(self._blocks)] = paragraph
            self._add_heading(line, self._level + 1)
        else:
            self._blocks.append(paragraph)

    def _section(self, section: Element) -> None:
        self._end_paragraph()
        start, outer_level = len(self._blocks), self._level
        self.convert(section)
        self._level = outer_level
        if levels := [block.level for block in self._blocks[start:] if block.shape is Shape.HEADING]:
            self._blocks.append(Block(Shape.END, "", min(levels)))

    def _heading(self, element: Element, level: int) -> None:
        self._end_paragraph()
        self._level = level
        self._add_heading(self._flat(element), level)

    def _add_heading(self, line: Line, level: int) -> None:
        if title := line.markdown(emphasis=False).rstrip(": "):
            title = re.sub(r"^(\d+)\\", r"\1", title)  # Within a heading, "1." starts no list.
            self._blocks.append(Block(Shape.HEADING, title, level, tuple(line.terms)))

    def _code(self, element: Element) -> None:
        self._end_paragraph()
        for line_break in element.iter("br"):
            line_break.text = "\n"
        code = textwrap.dedent("".join(element.itertext()).replace("\xa0", " ")).strip("\n").rstrip()
        if code:
            classes = " ".join(part.get("class", "") for part in element.iter("pre", "code"))
            language = re.search(r"language-([\w+#-]+)", classes)
            self._blocks.append(Block(Shape.CODE, code_block(code, language[1] if language else "")))

    def _list(self, element: Element) -> None:
        self._end_paragraph()
        items: list[list[Block]] = []
        for child in element.iterchildren("*"):
            converter = _Converter(prose=self._prose, depth=self._depth + 1)
            converter._element(child, _PLAIN)
            converter._end_paragraph()
            blocks = converter._blocks
            if items and child.tag in {"ul", "ol"}:  # Editors put a sub-list beside its item, not inside it.
                items[-1] += blocks
            elif items and child.tag == "dd":
                items[-1] = defined(items[-1], blocks)
            elif blocks:
                items.append(blocks)
        if items:
            self._blocks.append(list_block(element, items))

    def _table(self, table: Element) -> None:
        self._end_paragraph()
        rows = rows_of(table)
        if cues.only_lays_out(table, rows):
            self._children(table, _PLAIN)
            self._end_paragraph()
            return
        contents = {cell: self._nested(cell) for row in rows for cell in row}
        grid = to_grid([[(cell, on_one_line(contents[cell])) for cell in row] for row in rows])
        blocks = [block for content in contents.values() for block in content]
        for caption in table.iterchildren("caption"):
            self._blocks += self._nested(caption)
        if len(grid) > 2 and len(rows[0]) == 1 and contents[rows[0][0]]:  # A title across the top.
            self._blocks.append(Block(Shape.PARAGRAPH, "".join(grid.pop(0))))
        if len(grid) > 1 and len(grid[0]) > 1:
            self._blocks.append(Block(Shape.TABLE, table_markdown(grid), terms=terms_in(blocks)))
        else:  # Its other cells held pictures.
            self._blocks += blocks
