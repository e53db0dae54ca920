"""Presentation MathML as LaTeX. Symbols stay as Unicode, which people, models and renderers all read."""

import html
import re

from questions.formats.parsing import Element

_SPECIAL = {character: f"\\{character}" for character in "#$%&_{}"}
_INVISIBLE = dict.fromkeys("\u2061\u2062\u2063\u2064\u200b", "")
_SYMBOLS = str.maketrans(
    _SPECIAL
    | _INVISIBLE
    | {"\\": r"\backslash ", "^": r"\hat{}", "~": r"\sim ", "−": "-", "–": "-", "∑": r"\sum ", "∫": r"\int "}
)
_TEXT = str.maketrans(_SPECIAL | _INVISIBLE | {"\\": "∖", "^": "ˆ", "~": "∼"})
_FUNCTIONS = {"sin", "cos", "tan", "log", "ln", "exp", "lim", "min", "max", "det"}
_ACCENTS = {
    **dict.fromkeys("¯‾―_-–—−\u0304\u0305", "overline"),
    **dict.fromkeys("^ˆ\u0302", "hat"),
    **dict.fromkeys("~˜", "tilde"),
    **dict.fromkeys("→\u20d7", "vec"),
    **dict.fromkeys("˙.", "dot"),
}
_LAYOUTS = {
    "mfrac": (2, r"\frac{{{0}}}{{{1}}}"),
    "mroot": (2, r"\sqrt[{1}]{{{0}}}"),
    "msub": (2, "{base}_{{{1}}}"),
    "msup": (2, "{base}^{{{1}}}"),
    "msubsup": (3, "{base}_{{{1}}}^{{{2}}}"),
    "munderover": (3, "{base}_{{{1}}}^{{{2}}}"),
    "munder": (2, r"\underset{{{1}}}{{{0}}}"),
    "mover": (2, r"\overset{{{1}}}{{{0}}}"),
}
_MAX_DEPTH = 100
_PADDED_OPERATOR = re.compile(r"(?:\\,){0,3}([=+×÷<>≈≤≥⟶→-])(?:\\,)*")
_TERM = re.compile(r"[\d.]*[A-Za-z]")
_ONE_SYMBOL = re.compile(r".|[\d.]+|\\[a-zA-Z]+ ?|\\(?:text|mathrm)\{[^{}]*\}")


def to_latex(math: Element) -> str:
    for annotation in math.iter("annotation"):
        if "tex" in annotation.get("encoding", "").lower() and annotation.text:
            return " ".join(annotation.text.split())
    return " ".join(_latex(math).split()).removesuffix(" \\").strip()


def latex_text(text: str) -> str:
    return rf"\text{{{text.translate(_TEXT)}}}"


def _latex(element: Element, depth: int = 0) -> str:
    tag = str(element.tag).rpartition(":")[2]
    if tag in {"mi", "mn", "mo", "mtext", "ms", "ci", "cn"} or depth > _MAX_DEPTH:
        return _token(tag, element)
    parts = [_latex(child, depth + 1) for child in element]
    if tag == "mover" and len(parts) == 2 and (accent := _ACCENTS.get(_characters(element[1]).strip())):
        return rf"\{accent}{{{parts[0]}}}"
    if tag in _LAYOUTS and len(parts) == _LAYOUTS[tag][0]:
        base = parts[0] if _ONE_SYMBOL.fullmatch(parts[0]) else f"{{{parts[0]}}}"
        return _LAYOUTS[tag][1].format(*parts, base=base)
    match tag:
        case "annotation" | "annotation-xml" | "mphantom":
            return ""
        case "mspace":
            return r"\,"
        case "msqrt":
            return rf"\sqrt{{{''.join(parts)}}}"
        case "menclose" if "strike" in element.get("notation", ""):
            return rf"\cancel{{{''.join(parts)}}}"
        case "mfenced":
            opening, closing = element.get("open", "("), element.get("close", ")")
            separator = element.get("separators", ",").strip()[:1]
            return opening.translate(_SYMBOLS) + separator.join(parts) + closing.translate(_SYMBOLS)
        case "mtr" | "mlabeledtr":
            return " & ".join(parts)
        case "mtable":
            columns = "l" * max((len(row) for row in element), default=1)
            rows = [part for part in parts if part.strip(" &")]
            if len(rows) < 2:
                return "".join(rows).replace(" & ", " ")
            return rf"\begin{{array}}{{{columns}}}" + r" \\ ".join(rows) + r"\end{array}"
        case "mmultiscripts":
            return _multiscripts(element, parts)
    # Authors pad operators with spaces, which LaTeX does for itself.
    return _PADDED_OPERATOR.sub(r"\1", "".join(parts)) or (element.text or "").strip()


def _characters(element: Element) -> str:
    # OLI's editor escapes entities twice, so that "&alpha;" arrives as text.
    return re.sub(r"\s+", " ", html.unescape("".join(element.itertext())))


def _token(tag: str, element: Element) -> str:
    characters = _characters(element)
    word = characters.strip()
    if word in _FUNCTIONS and tag != "mtext":
        return f"\\{word} "
    if re.search("[A-Za-z]", word) and (tag in {"mtext", "ms"} or not _TERM.fullmatch(word)):
        return latex_text(characters)
    return word.translate(_SYMBOLS) or (r"\," if characters else "")


def _multiscripts(element: Element, parts: list[str]) -> str:
    """Scripts on both sides, as on an isotope."""
    tags = [str(child.tag) for child in element]
    split = tags.index("mprescripts") if "mprescripts" in tags else len(parts)

    def scripts(pairs: list[str]) -> str:
        return "".join(f"{'_^'[index % 2]}{{{part}}}" for index, part in enumerate(pairs) if part)

    before = scripts(parts[split + 1 :])
    return ("{}" + before if before else "") + "".join(parts[:1]) + scripts(parts[1:split])
