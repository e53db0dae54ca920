"""A CSV for people to read in a spreadsheet: one row for each question, whatever its kind or state."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from io import StringIO
from typing import BinaryIO

from questions.core.question import Question
from questions.formats.render import to_text
from questions.formats.writers.quiz import Quiz

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def starts_formula(cell: str) -> bool:
    return cell.lstrip().startswith(_FORMULA_STARTS)


def inert(cell: str) -> str:
    """Keep a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if starts_formula(cell) else cell


def csv_text(columns: Sequence[str], rows: Iterable[Mapping[str, str]]) -> str:
    text = StringIO()
    # With every cell quoted, a spreadsheet that splits at semicolons cannot start a cell mid-text.
    writer = csv.DictWriter(text, columns, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write(quiz: Quiz, file: BinaryIO) -> str:
    most_options = max(len(question.options) for question in quiz.questions)
    rows = [_row(quiz, question, most_options) for question in quiz.questions]
    text = csv_text(list(rows[0]), ({column: inert(cell) for column, cell in row.items()} for row in rows))
    file.write(text.encode("utf-8-sig"))  # Without the byte order mark, Excel garbles accents.
    return ".csv"


def _row(quiz: Quiz, question: Question, most_options: int) -> dict[str, str]:
    keys = [option.text for option in question.options if option.correct] or [question.answer]
    row = {
        "id": question.id,
        "kind": question.kind.value,
        "stem": to_text(question.stem),
        "answer": _lines(keys),
        "accepted": _lines(question.accepted),
    }
    options = dict(enumerate(question.options, start=1))
    for number in range(1, most_options + 1):
        option = options.get(number)
        row[f"option {number}"] = to_text(option.text, inline=True) if option else ""
        row[f"feedback {number}"] = to_text(option.feedback) if option else ""
    objective = quiz.objective_of(question)
    scores = {name: getattr(question.scores, name) for name in ("quality", "soundness", "information")}
    return row | {
        "pairs": "\n".join(f"{_lines([term])} → {_lines([meaning])}" for term, meaning in question.pairs),
        "explanation": to_text(question.explanation),
        "level": question.level or "",
        "objective": objective.text if objective else question.objective or "",
        "section": " > ".join(question.source.path),
        "quote": to_text(question.source.quote),
        "method": question.method,
        **{name: "" if score is None else f"{score:.2f}" for name, score in scores.items()},
        "flaws": ", ".join(question.flaws),
        "model": question.recipe.model if question.recipe else "",
    }


def _lines(texts: Iterable[str]) -> str:
    return "\n".join(to_text(text, inline=True) for text in texts)
