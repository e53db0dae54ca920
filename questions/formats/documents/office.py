"""What Word and PowerPoint files share: fonts that mean code, and Office's own markup for maths."""

import re

from lxml import etree

from questions.formats.parsing import Element

MATHS = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"

_MONOSPACED = re.compile(
    r"courier|mono(?!type)|consol|menlo|monaco|typewriter|(?:source|fira|cascadia) ?code|cmtt|sftt|nimbusmon",
    re.IGNORECASE,
)
_LAYOUTS = {
    "f": r"\frac{{{num}}}{{{den}}}",
    "sSup": "{{{e}}}^{{{sup}}}",
    "sSub": "{{{e}}}_{{{sub}}}",
    "sSubSup": "{{{e}}}_{{{sub}}}^{{{sup}}}",
    "sPre": "{{}}_{{{sub}}}^{{{sup}}}{e}",
    "limLow": r"\underset{{{lim}}}{{{e}}}",
    "limUpp": r"\overset{{{lim}}}{{{e}}}",
    "bar": r"\overline{{{e}}}",
    "func": r"{fName}\,{e}",
}
_PARTS = ("num", "den", "e", "sup", "sub", "lim", "fName", "deg")
_ACCENTS = {
    "\u0302": "hat",
    "\u0303": "tilde",
    "\u0304": "bar",
    "\u0305": "bar",
    "\u0307": "dot",
    "\u20d7": "vec",
}
_SPECIAL = str.maketrans({character: f"\\{character}" for character in "#$%_{}"} | {"\\": r"\backslash "})


def is_monospaced(font: str | None) -> bool:
    return bool(font and _MONOSPACED.search(font))


def to_latex(element: Element) -> str:
    tag = etree.QName(element).localname
    if tag == "t":
        return (element.text or "").translate(_SPECIAL)
    children = [
        (etree.QName(child).localname, to_latex(child)) for child in element.iterchildren(f"{MATHS}*")
    ]
    parts = dict.fromkeys(_PARTS, "") | dict(children)
    cells = [latex for name, latex in children if name in {"e", "mr"}]

    def setting(name: str, default: str) -> str:
        found = element.find(f"{MATHS}{tag}Pr/{MATHS}{name}")
        return default if found is None else found.get(f"{MATHS}val", "").translate(_SPECIAL)

    match tag:
        case "d":
            return setting("begChr", "(") + setting("sepChr", "|").join(cells) + setting("endChr", ")")
        case "rad":
            return rf"\sqrt[{parts['deg']}]{{{parts['e']}}}".replace("[]", "", 1)
        case "nary":
            return f"{setting('chr', '∫')}_{{{parts['sub']}}}^{{{parts['sup']}}} {parts['e']}"
        case "acc":
            accent = _ACCENTS.get(setting("chr", ""), "hat")
            return rf"\{accent}{{{parts['e']}}}"
        case "mr":
            return " & ".join(cells)
        case "m" | "eqArr":
            return r"\begin{matrix}" + r" \\ ".join(cells) + r"\end{matrix}"
    return _LAYOUTS[tag].format(**parts) if tag in _LAYOUTS else "".join(latex for _, latex in children)
