"""Edit a workbook page as text. A parser would rewrite its entities, its DOCTYPE and its line ends."""

import codecs
import re
from collections.abc import Collection

_WORKBOOK = ' xmlns:wb="http://oli.web.cmu.edu/activity/workbook/"'
_INLINE = re.compile(r"""<wb:inline\b[^>]*?\bidref=["']([^"']*)["'][^>]*?(?:/>|>\s*</wb:inline>)""")
_NOT_MARKUP = re.compile(r"<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?\]\]>", re.DOTALL)
_BODY_END = re.compile(r"</body\s*>|<body\s*/>")
_ROOT = re.compile(r"<workbook_page\b([^>]*)>")
_UTF16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def embed(page: bytes, assessment: str) -> bytes | None:
    """The page with the assessment at the end of its body, or None if it has no body."""
    text = page.decode(_codec(page))
    markup = _NOT_MARKUP.sub(lambda found: " " * len(found[0]), text)
    root, ends = _ROOT.search(markup), list(_BODY_END.finditer(markup))
    if not (root and ends):
        return None
    end = ends[-1]
    inline = f'<wb:inline idref="{assessment}" purpose="didigetthis"/>'
    closing = f"{inline}{end[0]}" if end[0].startswith("</") else f"<body>{inline}</body>"
    text = text[: end.start()] + closing + text[end.end() :]
    if "xmlns:wb" not in root[1]:
        text = text[: root.start(1)] + _WORKBOOK + text[root.start(1) :]
    return text.encode(_codec(page))


def without(page: bytes, assessments: Collection[str]) -> bytes:
    text = page.decode(_codec(page))
    return _INLINE.sub(lambda found: "" if found[1] in assessments else found[0], text).encode(_codec(page))


def _codec(page: bytes) -> str:
    # Latin-1 gives back every byte as it was, whichever superset of ASCII the page is really in.
    return _UTF16.get(page[:2], "latin-1")
