"""Rewrite CNXML as the HTML that the Markdown converter reads."""

import re

from lxml import etree

from questions.formats.parsing import Element, text_of

_HTML_TAGS = {
    **{"para": "p", "equation": "p", "item": "li", "row": "tr", "newline": "br", "foreign": "i"},
    **{"term": "dfn", "note": "aside", "example": "aside", "preformat": "pre", "subfigure": "figure"},
}
_EMPHASIS_TAGS = {"italics": "i", "italic": "i", "bold": "b", "strong": "b"}
_TARGET_NAMES = {"figure", "table", "example", "equation", "exercise", "section"}
_OPENING_BRACKET = re.compile(r"\s*\((?:see(?: also)?\s+)?$", re.IGNORECASE)
_PANEL = re.compile(r"\(?[a-z]\)?")
_CLOSING_BRACKET = re.compile(r"\s*(?:\(?[a-z]\)?)??\s*\)")


def rewrite_as_html(root: Element) -> None:
    targets = {id: str(element.tag) for element in root.iter(*_TARGET_NAMES) if (id := element.get("id"))}
    etree.strip_elements(root, "footnote", "label", "image", with_tail=False)
    for link in list(root.iter("link")):
        _link(link, targets.get(link.get("target-id", ""), "section" if link.get("document") else "figure"))
    for element in list(root.iter("entry", "title", "emphasis", "list", "media", "caption", "quote", "code")):
        match element.tag:
            case "entry":
                _cell(element)
            case "title":
                _title(element)
            case "emphasis":
                element.tag = _EMPHASIS_TAGS.get(element.get("effect", "bold"), "span")
            case "list":
                element.tag = "ol" if element.get("list-type") == "enumerated" else "ul"
            case "media":
                element.tag = "img"
            case "caption" if next(element.iterancestors("figure"), None) is not None:
                element.tag = "figcaption"
            case "quote":
                element.tag = "span" if element.get("display") == "inline" else "blockquote"
            case "code" if element.get("display") == "block":
                element.tag = "pre"
    for element in list(root.iter(*_HTML_TAGS)):
        element.tag = _HTML_TAGS[str(element.tag)]


def _link(link: Element, target: str) -> None:
    """An empty link stands for a label such as "Figure 2.1", which only the printed book has."""
    if text_of(link):
        if link.get("url"):
            link.tag = "a"
            link.set("href", "")
        return
    _drop_panel_letter(link)
    previous, parent = link.getprevious(), link.getparent()
    holder, part = (parent, "text") if previous is None else (previous, "tail")
    before, after = getattr(holder, part) or "", link.tail or ""
    if (opening := _OPENING_BRACKET.search(before[-40:])) and (closing := _CLOSING_BRACKET.match(after)):
        setattr(holder, part, before.removesuffix(opening[0]))
        rest = after[closing.end() :]
        link.tail = rest.removeprefix(".") if before.removesuffix(opening[0]).endswith(".") else rest
    else:
        starts_sentence = before.rstrip().endswith((".", "?", "!")) or (
            previous is None and not before.strip()
        )
        link.text = f"{'The' if starts_sentence else 'the'} {target}"


def _drop_panel_letter(link: Element) -> None:
    """The "b" of "Figure 2.1b" means nothing once the number is gone."""
    panel = link.getnext()
    if not link.tail and panel is not None and panel.tag == "emphasis" and _PANEL.fullmatch(text_of(panel)):
        link.tail = panel.tail
        panel.clear()


def _cell(entry: Element) -> None:
    entry.tag = "td"
    if (more_rows := entry.get("morerows", "")).isdecimal():
        entry.set("rowspan", str(int(more_rows[:3]) + 1))
    if first := entry.get("namest"):
        names = [
            column.get("colname") for column in next(entry.iterancestors("tgroup"), entry).iter("colspec")
        ]
        if first in names and (last := entry.get("nameend")) in names:
            entry.set("colspan", str(names.index(last) - names.index(first) + 1))


def _title(title: Element) -> None:
    parent = title.getparent()
    if parent is None:
        return
    if parent.tag == "table":
        title.tag = "caption"
    elif parent.tag in {"ul", "ol"}:
        title.tag, title.tail = "p", None
        parent.addprevious(title)
    elif parent.tag in {"section", "note", "example", "para"}:
        depth = sum(1 for _ in title.iterancestors("section", "note", "example"))
        # A paragraph's title is a heading within its section, but heads an example that has no other.
        is_within = parent.tag == "para" and next(parent.iterancestors("example"), None) is None
        title.tag = f"h{min(depth + 1 + is_within, 6)}"
        if parent.tag == "para" and text_of(title) == "Solution":  # It must stay with its problem.
            title.tag, title.tail = "span", f": {title.tail or ''}"
