"""A blind rating kept in files: the sheet that raters get, and the lines that they hand back."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from string import ascii_uppercase

from questions.core.errors import UserError
from questions.core.question import Question
from questions.core.rating.rubric import FAULTS, Judgement
from questions.core.rating.sheet import AUTHORS, blind, shuffled
from questions.formats import jsonl


@dataclass(frozen=True, slots=True)
class Rating(Judgement):
    item: int
    line: jsonl.Line

    @property
    def by_authors(self) -> bool:
        return self.line.fields.get("origin") == AUTHORS


def write_sheet(folder: Path, lines: Sequence[jsonl.Line], random: Random) -> None:
    """Raters get ``sheet.md``. ``items.jsonl`` holds the origins and scores, in the same order."""
    order = shuffled(lines, random)
    folder.mkdir(parents=True)
    with (folder / "items.jsonl").open("wb") as file:
        jsonl.write_lines(file, (line.fields for line in order))
    items = ("\n".join(_shown(number, blind(line.question, random))) for number, line in enumerate(order, 1))
    (folder / "sheet.md").write_text("\n\n".join(items) + "\n", encoding="utf-8")


def _shown(number: int, question: Question) -> Iterator[str]:
    options = dict(zip(ascii_uppercase, question.options, strict=False))
    yield f"# Item {number} ({question.kind})"
    yield f"PASSAGE ({' > '.join(question.source.path)}): {question.source.passage}"
    yield f"QUESTION: {question.stem}"
    yield from (f"{letter}. {option.text}" for letter, option in options.items())
    keys = [letter for letter, option in options.items() if option.correct]
    pairs = [f"{term} = {meaning}" for term, meaning in question.pairs]
    yield f"KEY: {' | '.join(keys or pairs or [question.answer, *question.accepted])}"
    yield from (
        f"Feedback on {letter}: {option.feedback}" for letter, option in options.items() if option.feedback
    )
    if question.explanation and not options:
        yield f"Explanation: {question.explanation}"


def read_ratings(folder: Path) -> list[Rating]:
    """Every line of every ``ratings*.jsonl``: ``{"item": 1, "faults": ["cue"], "level": "remember"}``."""
    lines = jsonl.read_lines(folder / "items.jsonl")
    files = sorted(folder.glob("ratings*.jsonl"))
    rows = [json.loads(row) for file in files for row in file.read_text(encoding="utf-8").splitlines() if row]
    if unrated := set(range(1, len(lines) + 1)) - {row["item"] for row in rows}:
        raise UserError(f"{folder}: {len(unrated)} items have no rating, the first being {min(unrated)}.")
    if unknown := {fault for row in rows for fault in row["faults"]} - FAULTS.keys():
        raise UserError(f"{folder}: these are not faults of the rubric: {', '.join(sorted(unknown))}.")
    return [
        Rating(frozenset(row["faults"]), row["level"], row["item"], lines[row["item"] - 1]) for row in rows
    ]
