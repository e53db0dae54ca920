"""Reads questions that are labelled sound or not, in the shapes that public sets and our studies have."""

import csv
import io
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from questions.core.errors import UserError
from questions.core.labelled import Labelled
from questions.formats.parsing import decode

_VERDICTS = dict.fromkeys(["1", "true", "yes", "sound"], True) | dict.fromkeys(
    ["0", "false", "no", "not sound"], False
)
_EXPERTS = ("wouldyouuseit_1", "wouldyouuseit_2")
_STUDY = "outcome: sound"

Rows = Iterator[tuple[int, Mapping[str, Any]]]
"""Each with its line's number."""


def read_labels(path: Path) -> list[Labelled]:
    try:
        text = decode(path.read_bytes(), str(path))
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from error
    rows = {".csv": _table, ".tsv": _table, ".jsonl": _json_lines}.get(path.suffix.lower(), _learningq)
    found = []
    for number, row in rows(text, path):
        fields = {
            str(name).strip().lower(): str(value).strip() for name, value in row.items() if value is not None
        }
        if fields.get(_STUDY) not in ("", "tie"):
            found.append(_labelled(fields, where=f"{path}, line {number}"))
    if not found:
        raise UserError(f"{path} holds no labelled questions.")
    return found


def _labelled(fields: dict[str, str], *, where: str) -> Labelled:
    if not (stem := fields.get("question") or fields.get("stem")):
        raise UserError(f"{where}: there is no “question”.")
    group = fields.get("group") or fields.get("topic") or fields.get("doc_id") or fields.get("section", "")
    if _EXPERTS[0] in fields:
        return Labelled(stem, all(fields.get(expert) == "1" for expert in _EXPERTS), group)
    label = fields.get("label", fields.get(_STUDY, ""))
    if label.lower() not in _VERDICTS:
        raise UserError(f"{where}: the “label” is “{label[:20]}”; give 1 for sound or 0 for not sound.")
    return Labelled(stem, _VERDICTS[label.lower()], group)


def _table(text: str, path: Path) -> Rows:
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.DictReader(io.StringIO(text), delimiter=delimiter, strict=True)
    try:
        for row in reader:
            if None in row:
                raise csv.Error("it has more cells than the heading; put the question in double quotes")
            if any(row.values()):
                yield reader.line_num, row
    except csv.Error as error:
        raise UserError(f"{path}, line {reader.reader.line_num}: {error}.") from error


def _json_lines(text: str, path: Path) -> Rows:
    """A line is one question, or as in Quiz Design a group with its ``questions``."""
    for number, line in _lines(text):
        try:
            row = json.loads(line)
            members = [row | each for each in row.get("questions", [{}])]
        except (ValueError, AttributeError, TypeError) as error:
            raise UserError(f"{path}, line {number}: this is not one JSON object on one line.") from error
        yield from ((number, each) for each in members)


def _learningq(text: str, _path: Path) -> Rows:
    for number, line in _lines(text):
        yield number, dict(zip(("label", "question"), line.split(maxsplit=1), strict=False))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
