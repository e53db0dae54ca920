"""Bytes to text, and text to XML and HTML trees. No DTD or entity is ever fetched or expanded."""

import re
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from questions.formats.errors import BrokenFile

Element: TypeAlias = etree._Element

_PROLOG = re.compile(r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+", re.DOTALL)
_CDATA_OR_ENTITY = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos);)(\w+;)", re.DOTALL)
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_HARMLESS = {"NS_ERR_UNDEFINED_NAMESPACE", "WAR_NS_URI", "WAR_NS_URI_RELATIVE", "DTD_ID_REDEFINED"}


def decode(data: bytes, file: str) -> str:
    """The text of a file, with Unix line ends. It is UTF-8 unless the file itself says otherwise."""
    from bs4.dammit import UnicodeDammit  # Slow to load, and the web process decodes nothing.

    decoded = UnicodeDammit(data, user_encodings=["utf-8"], is_html=True)
    text, stated = decoded.unicode_markup or "", decoded.detector
    # Any other encoding is the library's guess, and a wrong guess would garble the text unseen.
    is_stated = decoded.original_encoding in {
        None,
        "utf-8",
        stated.sniffed_encoding,
        stated.declared_encoding,
    }
    if not is_stated or decoded.contains_replacement_characters:
        raise BrokenFile(file, "its text encoding is unknown; save it as UTF-8")
    if "\0" in text or decoded.unicode_markup is None:
        raise BrokenFile(file, "it is not text")
    if decoded.original_encoding in {"iso-8859-1", "latin1", "latin-1"}:
        text = data.decode("cp1252", "replace")  # As browsers do: Windows writes its quotes under this label.
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """The text with a space for each character that XML or a database cannot hold."""
    return _CONTROLS.sub(" ", text)


def parse_xml(text: str, file: str) -> Element:
    """The root, with namespaces stripped from tags, and without comments and processing instructions."""
    prolog = match[0] if (match := _PROLOG.match(text)) else ""
    if len(prolog) == len(text):
        raise BrokenFile(file, "it is empty")
    # The prolog goes, and its DTD with it. Blank lines stand in, so that messages give true line numbers.
    body = "\n" * prolog.count("\n") + _CDATA_OR_ENTITY.sub(_as_characters, text[len(prolog) :])
    # OLI files leave prefixes for their DTD to declare, which only a recovering parser accepts.
    parser = etree.XMLParser(recover=True, resolve_entities=False, remove_comments=True, remove_pis=True)
    root = etree.fromstring(printable(body).encode(), parser)
    for error in parser.error_log.filter_from_errors():
        if error.type_name not in _HARMLESS:
            cause = error.message.strip().rstrip(".")
            raise BrokenFile(file, f"its XML is broken at line {error.line} ({cause})")
    for element in root.iter(etree.Element):
        tag = str(element.tag)
        if ":" in tag or "}" in tag:
            element.tag = tag.rpartition("}")[2].rpartition(":")[2]
    return root


def parse_html(text: str, file: str = "a page") -> Element:
    """The ``html`` element of a page or a fragment, however untidy."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(printable(text).encode(), parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise BrokenFile(file, "it leaves thousands of tags unclosed")
    return etree.Element("html") if root is None else root


def text_of(element: Element | None) -> str:
    """An element's words as plain text on one line, for titles and ids."""
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _as_characters(match: re.Match[str]) -> str:
    """HTML's named entities, which only the absent DTD defines, as numeric references."""
    characters = html5.get(match[1])
    return "".join(f"&#{ord(character)};" for character in characters) if characters else match[0]
