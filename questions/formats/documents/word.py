"""Read a Word document, through mammoth's HTML."""

from io import BytesIO
from typing import Any
from zipfile import ZipFile

import mammoth
from lxml import etree
from mammoth import documents, transforms

from questions.formats.documents.document import Document
from questions.formats.documents.office import MATHS, is_monospaced, to_latex
from questions.formats.markup import to_blocks
from questions.formats.parsing import Element, parse_html, text_of

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_BODY = "word/document.xml"
_CODE_STYLES = ("Source Code", "SourceCode", "Code", "Code Block", "HTML Preformatted", "Plain Text")
_UNREAD_STYLES = ("Author", "Date", "Subtitle", "Caption", "Image Caption", "TOC Heading", "table of figures")
_STYLE_MAP = "\n".join(
    [
        "p[style-name='Title'] => p.title:fresh",
        "p[style-name='Definition Term'] => dl > dt:fresh",
        "p[style-name='Definition'] => dl > dd:fresh",
        "r[style-name='Verbatim Char'] => code",
        "r[style-name='HTML Code'] => code",
        "p[style-name^='toc '] => !",
        "comment-reference => !",
        *(f"p[style-name='{name}'] => pre:separator('\\n')" for name in _CODE_STYLES),
        *(f"p[style-name='{name}'] => !" for name in _UNREAD_STYLES),
    ]
)


def read(data: bytes) -> Document:
    html = mammoth.convert_to_html(
        _prepared(data),
        style_map=_STYLE_MAP,
        include_embedded_style_map=False,
        convert_image=lambda _: [],
        transform_document=transforms.paragraph(_with_code_marked),
    ).value
    root = parse_html(html)
    titles = root.findall(".//p[@class='title']")
    footnotes = [note for note in root.iter("li") if note.get("id", "").startswith(("footnote-", "endnote-"))]
    for element in (*titles, *footnotes):
        element.set("hidden", "")
    return Document(to_blocks(root), text_of(titles[0]) if titles else "")


def _prepared(data: bytes) -> BytesIO:
    """The document with its formulas as LaTeX and without hidden text: mammoth would do the opposite."""
    prepared = BytesIO()
    with ZipFile(BytesIO(data)) as source, ZipFile(prepared, "w") as target:
        for name in source.namelist():
            if name == _BODY:
                target.writestr(name, _prepared_body(source.read(name)))
            elif name.endswith((".xml", ".rels")):
                target.writestr(name, source.read(name))
    return prepared


def _prepared_body(xml: bytes) -> bytes:
    root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
    for formula in list(root.iter(f"{MATHS}oMath")):
        latex = to_latex(formula)
        formula.clear()
        formula.tag = f"{_WORD}r"
        etree.SubElement(formula, f"{_WORD}t").text = rf"\({latex}\)" if latex.strip() else ""
    etree.strip_tags(root, f"{MATHS}oMathPara", f"{_WORD}fldSimple")  # mammoth drops a field's text.
    for run in root.findall(f".//{_WORD}r/{_WORD}rPr/{_WORD}vanish/../.."):
        if all(flag.get(f"{_WORD}val") not in {"0", "false", "off"} for flag in run.iter(f"{_WORD}vanish")):
            run.clear()
    _merge_runs(root)
    return etree.tostring(root)


def _merge_runs(root: Element) -> None:
    """Word cuts text into runs at every edit and every coloured token, and mammoth is slow on each."""
    previous, previous_look = None, None
    for run in list(root.iter(f"{_WORD}r")):
        if [part.tag for part in run] not in ([f"{_WORD}t"], [f"{_WORD}rPr", f"{_WORD}t"]):
            previous = None
            continue
        look = [
            (setting.tag, setting.values())
            for setting in run.iterfind(f"{_WORD}rPr/*")
            if not setting.get(f"{_WORD}val", "").endswith("Tok")  # Pandoc's syntax colours.
        ]
        if previous is not None and look == previous_look and run.getprevious() is previous:
            previous[-1].text = (previous[-1].text or "") + (run[-1].text or "")
            next(run.iterancestors()).remove(run)
        else:
            previous, previous_look = run, look


def _with_code_marked(paragraph: Any) -> Any:
    """Most authors mark code only by its font."""
    runs = [child for child in paragraph.children if isinstance(child, documents.Run)]
    if runs and not paragraph.numbering and all(is_monospaced(run.font) for run in runs):
        return paragraph.copy(style_id=None, style_name="Code")
    return paragraph
