"""Rewrite Torus's rich text, a tree of JSON nodes, as the HTML that the Markdown converter reads."""

from collections.abc import Iterator, Mapping

from lxml import etree
from pydantic import JsonValue

from questions.formats.markup import to_markdown
from questions.formats.parsing import Element, parse_html, printable

_Node = Mapping[str, JsonValue]

_SAME_IN_HTML = {
    *("p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dt", "dd", "table", "tr", "td", "th"),
    *("blockquote", "a", "img", "br", "span", "sub", "sup", "strong", "em"),
}
_HTML_TAGS = {
    **dict.fromkeys(("cite", "audio", "iframe", "survey", "command_button"), "template"),
    **{"callout_inline": "span", "foreign": "i", "img_inline": "img", "tc": "td", "dl": "dl"},
    **{"group": "section", "callout": "aside", "alternative": "aside", "youtube": "video", "video": "video"},
}
_MARKS = {
    **{"strong": "b", "em": "i", "term": "dfn", "strikethrough": "del"},
    **{"code": "code", "sub": "sub", "doublesub": "sub", "sup": "sup"},
}


def to_html(content: JsonValue, gaps: Mapping[str, str] | None = None) -> Element:
    """``gaps`` holds the Markdown to put in place of each input, by its id."""
    root = etree.Element("div")
    _append(root, content, gaps or {})
    return root


def activity_ids(content: JsonValue) -> Iterator[str]:
    """The activities that a page embeds, in order."""
    for node in _nodes(content):
        if node.get("type") == "activity-reference":
            yield str(node.get("activity_id"))
        yield from activity_ids(node.get("children"))


def _nodes(content: JsonValue) -> list[_Node]:
    """Rich text is a list of nodes, which pages and older exports wrap in ``model``."""
    if isinstance(content, dict):
        return _nodes(content["model"]) if "model" in content else [content]
    if isinstance(content, str):
        return [{"text": content}]
    return [node for node in content if isinstance(node, dict)] if isinstance(content, list) else []


def _append(parent: Element, content: JsonValue, gaps: Mapping[str, str]) -> None:
    for node in _nodes(content):
        # Adaptive screens say "tag" where other pages say "type".
        match kind := _string(node, "type") or _string(node, "tag"):
            case "" | "text" if "text" in node:
                _text(parent, node)
            case "input_ref":
                etree.SubElement(parent, "markdown").text = gaps.get(_string(node, "id"), "…")
            case "code":
                code = etree.SubElement(
                    parent, "pre", {"class": f"language-{_string(node, 'language').lower()}"}
                )
                code.text = _string(node, "code") or _lines(node)
            case "formula" | "formula_inline" | "math":
                _formula(etree.SubElement(parent, "span" if kind == "formula_inline" else "p"), node)
            case "popup":
                definition = " ".join(to_markdown(to_html(node.get("content"))).split())
                _append(etree.SubElement(parent, "dfn", title=definition), node.get("children"), gaps)
            case "definition":
                entry = etree.SubElement(parent, "dl")
                _append(etree.SubElement(entry, "dt"), node.get("term"), gaps)
                for meaning in _nodes(node.get("meanings")):
                    _append(etree.SubElement(entry, "dd"), meaning.get("children"), gaps)
            case _:
                tag = kind if kind in _SAME_IN_HTML else _HTML_TAGS.get(kind, "div")
                attributes = {
                    name: _string(node, name)
                    for name in ("href", "alt", "colspan", "rowspan")
                    if name in node
                }
                element = etree.SubElement(parent, tag, attributes)
                if tag == "table":
                    _append(etree.SubElement(element, "caption"), node.get("caption"), gaps)
                for field in ("children", "items", "lines", "table"):
                    _append(element, node.get(field), gaps)


def _text(parent: Element, node: _Node) -> None:
    element = etree.SubElement(parent, "span")
    for mark, tag in _MARKS.items():
        if node.get(mark) is True:
            element = etree.SubElement(element, tag)
    element.text = _string(node, "text")


def _formula(element: Element, node: _Node) -> None:
    source = _string(node, "src") or _lines(node)
    if node.get("subtype") == "mathml":
        element.extend(parse_html(source).iter("math", "m:math"))
    elif source.strip().startswith((r"\(", r"\[", "$$")):
        element.text = source
    elif source.strip():
        element.text = rf"\({source}\)"


def _lines(node: _Node) -> str:
    """Older code and maths blocks hold a child for each line."""
    lines = (_nodes(line.get("children")) for line in _nodes(node.get("children")))
    return "\n".join("".join(_string(text, "text") for text in line) for line in lines)


def _string(node: _Node, field: str) -> str:
    value = node.get(field)
    return printable(str(value)) if isinstance(value, str | int) else ""
