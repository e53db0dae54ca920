"""Reads the questions that someone typed into an exam, a worksheet or a page, so that none is asked again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase

from questions.core.question import Option, Question
from questions.formats.existing import choice_question, open_question
from questions.formats.logistics import EXERCISE, KEY, MARKS
from questions.formats.markup import Block, Shape

_MARKER = re.compile(r"(?P<indent> *)(?:(?P<letter>\\?\(?[a-f]\\?[.)])|-|\d{1,3}\\?[.)]) +", re.IGNORECASE)
_OPTIONS_IN_A_LINE = re.compile(r"\sa\\?[.)] .*\sb\\?[.)] |\(a\\?\) .*\(b\\?\) ", re.IGNORECASE)
_BEFORE_OPTION_OR_KEY = re.compile(r"\\?\s+(?=\(?[a-f]\\?[.)] |\**answer\**:)", re.IGNORECASE)
_ASKS = re.compile(r"\?(?:\W|$)|(?:\\?_){3}|\bof the following\b")
_FORM_FIELD = re.compile(r"\W*(?:name|date|section|student id|id)\b\W*_", re.IGNORECASE)
_KEY_LETTER = re.compile(r"\W*([a-f])(?:\W*$|\\?[.)] )", re.IGNORECASE)
_FEWEST_WORDS = 2
_MOST_OPTIONS = 6


@dataclass(slots=True)
class _Draft:
    stem: str
    indent: int | None
    """Of its list marker, if it has one."""
    options: list[str] = field(default_factory=list)
    key: str = ""

    def takes_as_option(self, marker: re.Match[str], text: str) -> bool:
        is_within = bool(marker["letter"]) or self.indent is None or len(marker["indent"]) > self.indent
        return is_within and not self.key and not text.endswith("?") and len(self.options) < _MOST_OPTIONS

    def as_question(self, id: str) -> Question:
        """A key is taken only where the text gives one that names a single option."""
        if len(self.options) < 2:
            return open_question(id, self.stem, self.key)
        letter = _KEY_LETTER.match(self.key)
        keyed = [
            letter[1].lower() == name if letter else text.lower() == self.key.lower().rstrip(".")
            for name, text in zip(ascii_lowercase, self.options, strict=False)
        ]
        return choice_question(id, self.stem, map(Option, self.options, keyed))


def typed_questions(blocks: Sequence[Block], *, id_prefix: str) -> list[Question]:
    drafts: list[_Draft] = []
    current: _Draft | None = None
    lines = list(_lines(blocks))
    for (line, shape), (following, _) in zip(lines, [*lines[1:], ("", None)], strict=False):
        marker = _MARKER.match(line)
        text = MARKS.sub("", line[marker.end() :] if marker else line).strip()
        if shape in {Shape.CODE, Shape.TABLE, Shape.FORMULA}:
            if current and not current.options and not current.key:
                current.stem += f"\n\n{line}"
        elif KEY.match(line):
            if current and not current.key:
                current.key = line.partition(":")[2].strip("* ")
        elif current and marker and current.takes_as_option(marker, text):
            current.options.append(text)
        elif _is_stem(text, following):
            label = EXERCISE.match(text)
            stem = text[label.end() :].strip("* ") if label else text
            current = _Draft(stem, len(marker["indent"]) if marker else None)
            drafts.append(current)
        else:
            current = None
    worded = (draft for draft in drafts if len(draft.stem.split()) >= _FEWEST_WORDS)
    return [draft.as_question(f"{id_prefix} #{number}") for number, draft in enumerate(worded, start=1)]


def _is_stem(text: str, following: str) -> bool:
    return not _FORM_FIELD.match(text) and bool(
        _ASKS.search(text) or EXERCISE.match(text) or KEY.match(following)
    )


def _lines(blocks: Sequence[Block]) -> Iterator[tuple[str, Shape]]:
    """A line for each stem, option and key, however they were laid out."""
    for block in blocks:
        if block.shape not in {Shape.PARAGRAPH, Shape.LIST, Shape.HEADING}:
            yield block.text, block.shape
            continue
        for line in filter(str.strip, block.text.split("\n")):
            parts = _BEFORE_OPTION_OR_KEY.split(line) if _OPTIONS_IN_A_LINE.search(f" {line}") else [line]
            yield from ((part.rstrip("\\ "), block.shape) for part in parts if part.strip())
