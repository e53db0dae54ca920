"""Gather a paragraph's text, emphasis, code and maths, and write them as Markdown."""

import re
import unicodedata
from dataclasses import dataclass

from questions.core.course import Term
from questions.formats.markup.escaping import ATOM, escape
from questions.formats.markup.mathml import latex_text

_TYPED_MATHS = re.compile(
    r"\\\(((?:(?!\\\().)+?)\\\)|\\\[((?:(?!\\\[).)+?)\\\]|\$\$([^$\\^_=]*+[^$]++|[^$\s]++)\$\$", re.DOTALL
)
_UNSEEN = re.compile("[\0\u00ad\u200b\ufeff]")
_SPACES = re.compile(r"\s{2,}|[^\S ]")  # Passing over single spaces makes this several times quicker.
_LINK_LABEL = re.compile(r"[\w ]{1,24}:")
_CREDIT = re.compile(r"(?:Source|(?:Image|Photo) (?:source|credit))s?(?:[¹²³\d]?|:.{0,100})")
_ENDING = re.compile(r"[^\W_]+")
_OPERANDS = re.compile(r"(?:[^\W_]|[)\]\0])(?:[^\W_]|[(\[])")
_SCRIPT_CHARACTERS = "0123456789+-−–=()"
_SCRIPTS = {
    "sub": ("_", str.maketrans(_SCRIPT_CHARACTERS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")),
    "sup": ("^", str.maketrans(_SCRIPT_CHARACTERS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")),
}
_NEEDS_NO_RAISING = {"st", "nd", "rd", "th", "®", "™", "©", "°", "′", "'", "*", "†", ",", "."}


@dataclass(frozen=True, slots=True)
class Style:
    bold: bool = False
    italic: bool = False
    link: bool = False

    @property
    def mark(self) -> str:
        return "*" * (2 * self.bold + self.italic)


@dataclass(slots=True)
class _Run:
    text: str
    mark: str


class Line:
    def __init__(self) -> None:
        self.terms: list[Term] = []
        self._linked_letters = 0
        self._runs: list[_Run] = []
        self._atoms: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._runs)

    @property
    def text(self) -> str:
        """The words alone, with a placeholder for each piece of code or maths."""
        return "".join(run.text for run in self._runs).strip()

    @property
    def only_points_elsewhere(self) -> bool:
        """Whether it is a link with at most a label, such as "Reading:", or a picture's credit."""
        text = self.text
        if self.terms or not self._linked_letters:
            return _CREDIT.fullmatch(text) is not None
        unlinked = len(text) - self._linked_letters
        label = _LINK_LABEL.match(text)
        return unlinked - (label.end() if label else 0) < 0.3 * len(text)

    @property
    def ends_with_break(self) -> bool:
        return bool(self._runs) and self._runs[-1].text.rstrip(" ").endswith("\n")

    @property
    def is_emphasised(self) -> bool:
        return all(run.mark or not run.text.strip(" \n:") for run in self._runs)

    def add_text(self, text: str, style: Style) -> None:
        """Add source text. LaTeX that its author typed for MathJax stays maths."""
        text, start = _UNSEEN.sub("", text), 0
        if style.link:
            self._linked_letters += len(text.strip())
        for match in _TYPED_MATHS.finditer(text):
            self._append(_SPACES.sub(" ", text[start : match.start()]), style.mark)
            self.add_maths(match[1] or match[2] or match[3], style)
            start = match.end()
        self._append(_SPACES.sub(" ", text[start:]), style.mark)

    def add_maths(self, latex: str, style: Style) -> None:
        latex = " ".join(latex.split())
        if len(latex) == 1 and not latex.isascii():  # A lone symbol needs no typesetting.
            self._append(latex, style.mark)
        elif latex:
            self.add_markdown(rf"\({latex} \)" if latex.endswith("\\") else rf"\({latex}\)", style)

    def add_script(self, tag: str, text: str, style: Style) -> None:
        """Digits and signs become Unicode, as in H₂O, which survives every target. The rest is maths."""
        operator, raised = _SCRIPTS[tag]
        script = " ".join(text.split())
        # A pretty-printer puts line breaks round a script; a plain space is the author's.
        self.add_text(" " if text.startswith(" ") and "\n" not in text else "", style)
        if set(script) <= {" ", *_SCRIPT_CHARACTERS}:
            self.add_text(script.translate(raised), style)
        elif script in _NEEDS_NO_RAISING:
            self.add_text(script, style)
        else:
            is_symbols = re.fullmatch(r"(?:[^\W\d_]?[\d.,+=()/−–-]+)*+[^\W\d_]?", script)
            self.add_maths(f"{{}}{operator}{{{script if is_symbols else latex_text(script)}}}", style)
        self.add_text(" " if text.endswith(" ") and "\n" not in text else "", style)

    def add_markdown(self, markdown: str, style: Style) -> None:
        if self._runs and self._runs[-1].text.endswith(ATOM) and self._atoms[-1][-1] == markdown[0] == "`":
            self._append(" ", style.mark)  # Touching code spans would run together.
        self._atoms.append(markdown)
        self._append(ATOM, style.mark)

    def add_break(self) -> None:
        self._append("\n", "")

    def markdown(self, *, emphasis: bool = True) -> str:
        atoms = iter(self._atoms)
        pieces: list[str] = []
        fillers: list[str] = []
        for index, run in enumerate(self._runs):
            inside = [next(atoms) for _ in range(run.text.count(ATOM))]
            before, core, after = (
                self._emphasised_part(index) if emphasis and run.mark else (run.text, "", "")
            )
            if core:
                pieces += [before, ATOM, core, ATOM, after]
                first, last = before.count(ATOM), len(inside) - after.count(ATOM)
                inside = [*inside[:first], run.mark, *inside[first:last], run.mark, *inside[last:]]
            else:
                pieces.append(run.text)
            fillers += inside
        lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
        texts = escape("\n".join(line for line in lines if line)).split(ATOM)
        return "".join(text + filler for text, filler in zip(texts, [*fillers, ""], strict=True))

    def _append(self, text: str, mark: str) -> None:
        if not text or (text.isspace() and not self._runs):
            return
        if self._runs:
            last = self._runs[-1]
            # Two kinds of emphasis that touch would make one ambiguous row of stars.
            touching = last.mark and mark and not (last.text[-1].isspace() or text[0].isspace())
            if last.mark == mark or touching or text == " ":
                last.text += text
                return
            # Stars inside a word are text, so a bold term takes its plural ending in.
            if last.mark == "**" and last.text[-1].isalpha() and (ending := _ENDING.match(text)):
                last.text += ending[0]
                self._append(text[ending.end() :], mark)
                return
        self._runs.append(_Run(text, mark))

    def _emphasised_part(self, index: int) -> tuple[str, str, str]:
        """Split a run where Markdown lets stars stand: at the edge of a word."""
        text = self._runs[index].text
        previous = self._runs[index - 1].text[-1] if index else " "
        following = self._runs[index + 1].text[0] if index + 1 < len(self._runs) else " "
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        if start == 0 and _is_letter(previous):
            while start < end and not _is_letter(text[start]):
                start += 1
        if end == len(text) and _is_letter(following):
            while start < end and not _is_letter(text[end - 1]):
                end -= 1
        core = text[start:end]
        around = f"{previous}{text}{following}"
        inside_word = any(_OPERANDS.match(around, edge) for edge in (start, end))
        return text[:start], core if any(map(_is_letter, core)) and not inside_word else "", text[end:]


def _is_letter(character: str) -> bool:
    """Whether Markdown takes this for part of a word, being neither a space nor punctuation."""
    return not (character == ATOM or character.isspace() or unicodedata.category(character)[0] in "PS")
