"""What authors mean by markup that does not say so itself."""

import re

from questions.formats.parsing import Element, text_of

_HIDING_STYLE = re.compile(r"display:\s*none|visibility:\s*hidden")
_HIDING_CLASSES = {"screenreader-only", "sr-only", "hidden-readable", "katex-html"}
_BOLD_STYLE = re.compile(r"font-weight:\s*(?:bold|[6-9]00)")
_FOLDED_ANSWER = re.compile(
    r"^\W*(?:(?:show|reveal|see|view|check|click)\b.*)?(?:answers?|solution)\W*$", re.I
)
_MAX_HEADING_WORDS = 12


def is_hidden(element: Element) -> bool:
    if element.tag == "details":
        return _FOLDED_ANSWER.search(text_of(element.find("summary"))) is not None
    return bool(element.attrib) and (
        "hidden" in element.attrib
        or _HIDING_STYLE.search(element.get("style", "")) is not None
        or not _HIDING_CLASSES.isdisjoint(element.get("class", "").split())
    )


def is_whole_listing(code: Element) -> bool:
    """Whether inline code is really a program: several lines, with no sentence round them."""
    alone = code.getprevious() is None and not (code.tail or "").strip()
    return alone and "\n" in (code.text or "").strip() and text_of(code.getparent()) == text_of(code)


def is_paragraph_in_disguise(heading: Element) -> bool:
    """Authors pick a heading style for its looks, or forget to close the tag."""
    return len(text_of(heading).split()) > 3 * _MAX_HEADING_WORDS


def could_be_heading(text: str) -> bool:
    """Authors often make a heading by setting a short paragraph in bold."""
    is_sentence = text.endswith((".", ",", ";", "!")) or "=" in text or "\n" in text
    return len(text.split()) <= _MAX_HEADING_WORDS and not is_sentence and len(text.strip(": ")) > 2


def is_bold(element: Element) -> bool:
    return _BOLD_STYLE.search(element.get("style", "")) is not None


def only_lays_out(table: Element, rows: list[list[Element]]) -> bool:
    """Whether a table frames or positions its content, and holds no data."""
    holds_layout = next(table.iterdescendants("table", "pre"), None) is not None
    return holds_layout or table.get("role") == "presentation" or len(rows) < 2 or max(map(len, rows)) < 2
