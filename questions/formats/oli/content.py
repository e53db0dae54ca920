"""Rewrite OLI's content elements as the HTML that the Markdown converter reads."""

import html
import re

from lxml import etree

from questions.formats.markup import to_markdown
from questions.formats.parsing import Element, text_of

_HTML_TAGS = {
    **dict.fromkeys(("material", "materials", "alternatives", "line", "answer", "meaning"), "div"),
    **dict.fromkeys(
        ("example", "pullout", "alternative", "composite_activity", "inquiry", "dialog"), "aside"
    ),
    **dict.fromkeys(("link", "activity_link", "xref"), "a"),
    **{"term": "dfn", "image": "img", "conjugation": "table", "cr": "tr", "foreign": "i"},
}
_NOT_CONTENT = (
    *("inline", "activity", "activity_report", "objectives", "objref", "cite", "file", "default", "speaker"),
    *(
        "youtube",
        "video",
        "audio",
        "flash",
        "unity",
        "applet",
        "director",
        "mathematica",
        "panopto",
        "iframe",
    ),
    *("custom", "command", "popout", "alternate", "pronunciation", "translation", "short_title"),
)
_EMPHASIS_TAGS = {"italic": "i", "oblique": "i", "deemphasis": "span", "line-through": "del"}
_PROGRAMMING_LANGUAGES = {"python", "c", "cpp", "bash", "html"}
_TEXT_AREA = re.compile(r"\s*<textarea.*?\">(.*?)</textarea>", re.DOTALL)


def rewrite_as_html(root: Element) -> None:
    etree.strip_elements(root, *_NOT_CONTENT, with_tail=False)
    for element in list(root.iter("em", "title", "codeblock", "conjugate", "quote", "formula", *_HTML_TAGS)):
        match element.tag:
            case "em":  # OLI shows plain emphasis in bold.
                element.tag = _EMPHASIS_TAGS.get(element.get("style", ""), "b")
            case "title":
                _title(element)
            case "codeblock":
                _code(element)
            case "conjugate":
                pronoun, ending = element.get("pronouns", ""), element.text
                element.tag, element.text = "td", f"{pronoun} {ending}" if ending else pronoun
            case "quote" | "formula":
                element.tag = "span" if _is_in_running_text(element) else "p"
            case tag:
                element.tag = _HTML_TAGS[str(tag)]
                element.attrib.pop("title", None)
                if element.tag == "a":
                    element.set("href", "")
    for element in list(root.iter("extra", "definition")):
        _definition(element)


def _title(title: Element) -> None:
    parent = title.getparent()
    if parent is None or parent.tag in {"head", "img", "figure"}:
        return
    if parent.tag == "table":
        title.tag = "caption"
    elif parent.tag in {"ul", "ol", "dl"}:
        title.tag, title.tail = "p", None
        parent.addprevious(title)
    elif parent.tag in {"section", "aside"} and text_of(title) != "Title":  # The editor's placeholder.
        sections = sum(1 for _ in parent.iterancestors("section"))
        title.tag = f"h{min(sections + (2 if parent.tag == 'section' else 3), 6)}"


def _code(block: Element) -> None:
    """Courses converted from Open edX keep their widgets' source here, solutions included."""
    code = "".join(block.itertext())
    block.tag = "template" if "xblock-family=" in code else "pre"
    if text_area := _TEXT_AREA.match(code):
        block[:], block.text = [], html.unescape(text_area[1])
    if (syntax := block.get("syntax")) in _PROGRAMMING_LANGUAGES:
        block.set("class", f"language-{syntax}")


def _is_in_running_text(element: Element) -> bool:
    return next(element.iterancestors("p", "li", "td", "th", "choice"), None) is not None


def _definition(element: Element) -> None:
    """A pop-up's text would break its sentence, so it becomes its anchor's definition."""
    name = element.find("anchor" if element.tag == "extra" else "dfn")
    if name is None or not text_of(name):
        return
    meanings = [child for child in element if child is not name and child.tag != "title"]
    definition = " ".join(" ".join(to_markdown(meaning) for meaning in meanings).split())
    etree.strip_tags(name, "dfn")
    name.tag, name.tail = "dfn", None
    name.set("title", definition)
    element.text = None
    if element.tag == "extra":
        element.tag, element[:] = "span", [name]
    else:
        element.tag, name.tail, element[:] = "p", ":", [name, *meanings]
        for part in element.iterdescendants("div", "p"):
            part.tag, part.text = "span", f" {part.text or ''}"
