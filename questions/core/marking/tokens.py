"""A short answer as words, numbers and signs, without the differences that never change its meaning."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Token:
    written: str
    """With its case, and without its accents."""
    value: Fraction | None = None

    @property
    def text(self) -> str:
        return self.written.casefold()


Phrase = tuple[Token, ...]

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_SMALL += " sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
ROMAN_NUMERALS = {word: n for n, word in enumerate(_ROMAN.split(), 1)}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_NUMBERED = frozenset({"type", "class", "factor", "nerve", "phase", "stage", "grade", "group", "complex"})
"""Only after these are V and X numbers: chromosome X is not chromosome 10."""

_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "‐": "-", "‑": "-", "⁄": "/", "÷": "/", "×": "*", "·": "*", "’": "'"}
    | {"‘": "'", "′": "'", "≤": "<=", "≥": ">=", "º": "°", "ø": "o", "Ø": "O", "œ": "oe", "æ": "ae", "ł": "l"}
)
_ACCENTS = re.compile(r"(?<=[^\W\d_])[\u0300-\u036f]+")
_GREEK = re.compile(r"[Α-Ωα-ω]")
_BEFORE_FOLDING = [
    # Folding would turn 10² into 102, and 1½ into 11/2.
    (r"(?<=\d)(?=[⁰¹²³⁴-⁹]|⁻[⁰¹²³⁴-⁹])", "^"),
    (r"(?<=\d)(?=[¼-¾⅐-⅞])", " "),
    # LaTeX
    (r"\\[dt]?frac\{(\w+)\}\{(\w+)\}", r"\1/\2"),
    (r"\\[dt]?frac\{([^{}]+)\}\{([^{}]+)\}", r"(\1)/(\2)"),
    (r"\\(?:times|cdot)", "*"),
    (r"\\(?:text|math\w\w|operatorname)\{([^{}]*)\}", r"\1"),
    (r"\\[(),;! ]|\\left|\\right|\\(?=[^\W\d]|%)", " "),
    (r"([_^])\{([^{}]*)\}", r"\1\2"),
]
_AFTER_FOLDING = [
    (r"^['\s]*'(.+)'[.\s]*$", r"\1"),
    (r"(?<=[^\W\d_]{2})[!?]+\s*$", ""),
    (r"(?<=[^\W\d_]{2})'[sS]?(?!\w)", ""),  # Broca's area
    (r"(?<=[^\W\d_])'(?=[^\W\d_]{2})", " "),  # l'eau
    (r"(?<=\w)\(\)", ""),  # print()
    (r"(?<=[^\W\d_])[_^](?=[\d+-])", ""),  # H_2O, Ca^2+
    (r"(?<=\d)\s*[x*]\s*10\^\(?([-+]?\d{1,3})(?!\d)\)?", r"e\1"),
    (r"(?<=[^\W\d_]{2})-(?=\w)|(?<=\w)-(?=[^\W\d_]{2})", " "),  # A hyphen, but not the minus of x-y.
    (r"^\s*\+(?=\d)", ""),
    (r"&", " and "),
    (r"(?i)\bper cent\b", "percent"),
    *((rf"\b{n}(?:st|nd|rd|th)\b", word) for n, word in enumerate(_ORDINALS.split(), 1)),
]
_GROUPED = r"[1-9]\d{0,2}(?P<group>[ ,.'])\d{3}(?:(?P=group)\d{3})*"
_TOKEN = re.compile(
    rf"""(?P<fraction>\d+/[1-9]\d*(?![.,]?\d))
       | (?:(?P<whole>{_GROUPED})(?:(?!(?P=group))[.,](?P<part>\d+))?(?!\d)
           | (?P<plain>\d+(?:[.,]\d+)?|(?<![\w.,])[.,]\d+)
         )(?P<power>[eE][-+]?\d{{1,3}}(?!\d))?
       | [^\W\d_]+
       | [^\s.,;"“”«»¿¡]""",
    re.VERBOSE,
)
THOUSANDS_OR_DECIMAL = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
"""Read first as in English: 1,250 is a whole number and 1.250 is not."""


def fold(text: str) -> str:
    """Without accents, ligatures and typographic signs."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_SIGNS)))
    return unicodedata.normalize("NFC", bare).translate(_SIGNS)


def read(text: str) -> Phrase:
    for pattern, replacement in _BEFORE_FOLDING:
        text = re.sub(pattern, replacement, text)
    text = _GREEK.sub(_letter_name, fold(text))
    for pattern, replacement in _AFTER_FOLDING:
        text = re.sub(pattern, replacement, text)
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text):
        _append(tokens, Token(found[0], _value(found, tokens[-1] if tokens else None)))
    # An answer that is only punctuation, as in a course on code, is that punctuation.
    return tuple(tokens) or tuple(map(Token, text.split()))


def _letter_name(letter: re.Match[str]) -> str:
    return unicodedata.name(letter[0], letter[0]).split()[-1].lower().replace("lamda", "lambda")


def _value(found: re.Match[str], before: Token | None) -> Fraction | None:
    power, word = found["power"] or "", found[0].casefold()
    if found["fraction"]:
        return Fraction(found["fraction"])
    if found["plain"]:
        return Fraction(found["plain"].replace(",", ".") + power)
    if whole := found["whole"]:
        if whole.count(".") == 1 and not found["part"]:
            return Fraction(whole + power)
        return Fraction(f"{whole.replace(found['group'], '')}.{found['part'] or 0}{power}")
    if word in ROMAN_NUMERALS and (word not in ("v", "x") or (before and before.text in _NUMBERED)):
        return Fraction(ROMAN_NUMERALS[word])
    return Fraction(NUMBER_WORDS[word]) if word in NUMBER_WORDS else None


def _append(tokens: list[Token], token: Token) -> None:
    """A number of two parts, such as "forty six", "2 million" or "1 1/2", becomes one token."""
    if tokens and (first := tokens[-1].value) is not None:
        written = f"{tokens[-1].written} {token.written}"
        if token.text in _SCALES:
            tokens[-1] = Token(written, first * _SCALES[token.text])
            return
        is_units = tokens[-1].text in _TENS.split() and 0 < NUMBER_WORDS.get(token.text, 0) < 10
        if token.value and (is_units or (tokens[-1].written.isdecimal() and "/" in token.written)):
            tokens[-1] = Token(written, first + token.value)
            return
    tokens.append(token)
