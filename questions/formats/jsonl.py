"""Questions as JSON lines: what `generate` writes, and what `score` and `export` read."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from questions.core.errors import UserError
from questions.core.question import BLANK, Kind, Question

_QUESTION = TypeAdapter(Question)


@dataclass(frozen=True, slots=True)
class Line:
    question: Question
    fields: dict[str, Any]
    """The line as it was written, unknown keys included."""


def read_lines(path: Path) -> list[Line]:
    """Read a file's questions in order. Only `stem` is needed: a missing id or kind is worked out."""
    try:
        data = path.read_bytes()
        text = data.decode(json.detect_encoding(data))
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}, line {number}: this is not UTF-8 text; save the file as UTF-8.") from error
    # Not splitlines(), which also breaks at characters that a JSON string may hold.
    rows = enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), start=1)
    lines = [_parse(row, where=f"{path}, line {number}") for number, row in rows if row.strip()]
    if not lines:
        raise UserError(f"{path} holds no questions.")
    return lines


def to_fields(question: Question) -> dict[str, Any]:
    fields: dict[str, Any] = _QUESTION.dump_python(question, mode="json")
    return fields


def write_lines(file: BinaryIO, lines: Iterable[Mapping[str, Any]]) -> None:
    for fields in lines:
        file.write(json.dumps(fields, ensure_ascii=False).encode() + b"\n")


def _parse(row: str, *, where: str) -> Line:
    try:
        fields = from_json(row.strip())
    except ValueError as error:
        cause = str(error).replace("line 1 ", "")
        raise UserError(f"{where}: this is not one JSON object on one line ({cause}).") from error
    if not isinstance(fields, dict):
        raise UserError(f"{where}: each line must be one JSON object, in braces.")
    given = _without_nulls(fields)
    if not str(given.get("stem", "")).strip():
        raise UserError(f'{where}: the question has no "stem".')
    try:
        question = _QUESTION.validate_python({"kind": _kind(given), **given, "id": _id(given)})
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        raise UserError(f'{where}: "{field}" is not valid ({fault["msg"]}).') from error
    return Line(question, fields)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [_without_nulls(inner) for inner in value] if isinstance(value, list) else value


def _kind(fields: Mapping[str, Any]) -> Kind:
    if fields.get("options"):
        return Kind.CHOICE
    if fields.get("pairs"):
        return Kind.MATCHING
    return Kind.CLOZE if BLANK in str(fields["stem"]) else Kind.OPEN


def _id(fields: Mapping[str, Any]) -> str:
    content = json.dumps([fields.get(key) for key in ("stem", "answer", "options", "pairs")], sort_keys=True)
    return str(fields.get("id", "")) or sha256(content.encode()).hexdigest()[:16]
