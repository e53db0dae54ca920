"""LaTeX as MathML, which browsers draw with no script, style or font of ours."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

# Macros can expand without end, and no question needs them.
_MACRO = re.compile(r"\\(def|let|(re)?newcommand|newenvironment|DeclareMathOperator)(?![a-zA-Z])")
# \href, \style and \class would give a question's author links and styles on our pages.
_UNSAFE_ATTRIBUTES = {"href", "style", "class", "id", "src"}


@lru_cache(maxsize=4096)
def to_mathml(latex: str) -> str | None:
    """Return a `<math>` element, or None if the LaTeX is not well formed."""
    if _MACRO.search(latex):
        return None
    try:
        math = convert_to_element(latex)
    except Exception:  # noqa: BLE001 (latex2mathml's dozen errors share no base class)
        return None
    math.attrib = {"alttext": latex}
    return _serialise(math)


def _serialise(element: Element) -> str:
    # latex2mathml's own serialiser unescapes its output, so \text{<script>} would become markup.
    attributes = "".join(
        f' {name}="{escape(value)}"' for name, value in element.items() if name not in _UNSAFE_ATTRIBUTES
    )
    content = escape(unescape(element.text or "")) + "".join(map(_serialise, element))
    return f"<{element.tag}{attributes}>{content}</{element.tag}>"
