"""Gather a page's letters into lines. A wide gap ends one too, so each cell or column has its own."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import pypdfium2
from pypdfium2 import raw

from questions.formats.documents.office import is_monospaced
from questions.formats.parsing import printable

_HYPHEN = "\x02"
"""What PDFium reports in place of a hyphen that ends a line."""
BULLET = re.compile(r"(?:[•◦▪▫■□●○‣⁃∙·▶►➢➤✓§\ue000-\uf8ff] ?|[-–*o] |(?P<number>\d{1,2})[.)] )")

# Each digit is a piece of its own, since it may be raised or lowered within a word.
_PIECE = re.compile(rf"\d|[^\s\d{_HYPHEN}]+{_HYPHEN}?|{_HYPHEN}")
_MARKER = re.compile(r"\W|o|\d{1,2}[.)]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BOLD = re.compile(r"bold|black|heavy|demi|cmbx|sfbx|-medi\b", re.IGNORECASE)
_RAISED = str.maketrans("0123456789+-−–()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789+-−–()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₍₎")


@dataclass(frozen=True, slots=True)
class Font:
    size: float
    bold: bool
    monospaced: bool


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    left: float
    right: float
    y: float
    """The baseline's distance down the page."""
    font: Font
    """Bold or monospaced only if all of the line is."""
    order: int
    """Its place in the order in which the page is drawn."""


@dataclass(frozen=True, slots=True)
class Page:
    lines: list[Line]
    """In the order in which they are drawn."""
    top: float
    height: float

    def depth(self, line: Line) -> float:
        """From 0 at the top of the page to 1 at its foot."""
        return (line.y - self.top) / self.height


def read_page(page: pypdfium2.PdfPage) -> Page:
    """Text that runs another way than most of the page is a watermark or an axis label, and is dropped."""
    pieces = list(_Letters(page.get_textpage()).pieces())
    angles = Counter(angle for angle, _, _ in pieces)
    upright = max(angles, key=angles.__getitem__, default=0)
    lines: list[list[tuple[bool, Line]]] = []
    for angle, spaced, piece in pieces:
        if angle != upright:
            continue
        if not (lines and _continues(lines[-1], piece)):
            lines.append([])
        lines[-1].append((spaced, piece))
    left, bottom, right, top = page.get_bbox()
    start, end = sorted(_turned(x, y, upright)[1] for x, y in ((left, bottom), (right, top)))
    return Page([line for line in map(_joined, lines) if line.text.strip()], start, end - start or 1)


def _turned(x: float, y: float, angle: int) -> tuple[float, float]:
    """A point's distance along and down the page, for a reader of text at this angle."""
    if not angle:
        return x, -y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, x * sin - y * cos


class _Letters:
    def __init__(self, text_page: pypdfium2.PdfTextPage) -> None:
        self._text_page = text_page
        self._handle = text_page.raw
        self._matrix, self._name = raw.FS_MATRIX(), ctypes.create_string_buffer(200)

    def pieces(self) -> Iterator[tuple[int, bool, Line]]:
        """Each word or digit, with its angle in degrees and whether a space comes before it."""
        codes = (
            raw.FPDFText_GetUnicode(self._handle, index) for index in range(self._text_page.count_chars())
        )
        text = "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes)
        x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
        for piece in _PIECE.finditer(text):
            angle, font = self._style(piece.start())
            raw.FPDFText_GetCharOrigin(self._handle, piece.start(), x, y)
            raw.FPDFText_GetLooseCharBox(self._handle, piece.end() - 1, box)
            left, down = _turned(x.value, y.value, angle)
            right = max(_turned(box.left, box.bottom, angle)[0], _turned(box.right, box.top, angle)[0])
            yield (
                angle,
                text[piece.start() - 1] == " ",
                Line(piece[0], left, right, down, font, piece.start()),
            )

    def _style(self, index: int) -> tuple[int, Font]:
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        raw.FPDFText_GetFontInfo(self._handle, index, self._name, len(self._name), None)
        size = raw.FPDFText_GetFontSize(self._handle, index)
        return _style(self._name.value, size, matrix.a, matrix.b, matrix.c, matrix.d)


@lru_cache(maxsize=1024)
def _style(name: bytes, size: float, a: float, b: float, c: float, d: float) -> tuple[int, Font]:
    """The angle and the font that a font's name and size give under a text matrix."""
    family, points = name.decode("latin-1"), abs(size) * math.hypot(c, d)
    font = Font(max(round(points * 2) / 2, 1), bool(_BOLD.search(family)), is_monospaced(family))
    return round(math.degrees(math.atan2(b, a)) / 5) * 5 % 360, font


def _continues(line: list[tuple[bool, Line]], piece: Line) -> bool:
    first, last = line[0][1], line[-1][1]
    size = max(first.font.size, piece.font.size)
    # A bullet or an item's number stands well apart from its text, and code is spaced at will.
    is_marker = len(line) < 8 and _MARKER.fullmatch("".join(part.text for _, part in line))
    widest = 5 if last.font.monospaced and piece.font.monospaced else 3 if is_marker else 1.2
    return abs(piece.y - first.y) < 0.6 * size and -0.5 * size < piece.left - last.right < widest * size


def _joined(line: list[tuple[bool, Line]]) -> Line:
    pieces = [piece for _, piece in line]
    sizes: Counter[float] = Counter()
    for piece in pieces:
        # Code within a sentence is often set smaller, and says little about the line's size.
        sizes[piece.font.size] += 1 if piece.font.monospaced else len(piece.text) * 10
    largest = max(sizes)
    size = largest if sizes[largest] > sizes.total() / 4 else sizes.most_common(1)[0][0]
    y = next(piece.y for piece in pieces if piece.font.size == size)
    worded = [piece for piece in pieces if any(map(str.isalnum, piece.text))] or pieces
    font = Font(
        size, all(piece.font.bold for piece in worded), all(piece.font.monospaced for piece in worded)
    )
    text, right = "", pieces[0].left
    for spaced, piece in line:
        gap = (piece.left - right) / size
        spaces = round(gap / 0.6) if font.monospaced else gap > 0.15 or (spaced and gap > 0.05)
        text += " " * spaces + _scripted(piece, y, size)
        right = piece.right
    return Line(_tidy(text), pieces[0].left, right, y, font, pieces[0].order)


def _scripted(piece: Line, baseline: float, size: float) -> str:
    """Without this, 10⁶ would read as 106."""
    is_shifted = piece.font.size < 0.9 * size and abs(piece.y - baseline) > 0.1 * size
    if not is_shifted or (len(piece.text) > 1 and any(map(str.isalpha, piece.text))):
        return piece.text
    return piece.text.translate(_RAISED if piece.y < baseline else _LOWERED)


def _tidy(text: str) -> str:
    # PDFium gives a character beyond the basic plane as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return printable(re.sub(f"[{_HYPHEN}\xad\ufffe]$", "-", text)).replace("\xad", "")
