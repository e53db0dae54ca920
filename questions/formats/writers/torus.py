"""The CSV that OLI Torus imports into a project's Activity Bank."""

import re
from typing import BinaryIO

from questions.core.question import Kind, Question
from questions.formats.render import to_text
from questions.formats.writers.files import write_zip
from questions.formats.writers.quiz import (
    Quiz,
    general_feedback,
    has_several_keys,
    short_title,
    typed_answers,
)
from questions.formats.writers.spreadsheet import csv_text, starts_formula

MOST_ROWS = 200
_LETTERS = "ABCDEF"
_COLUMNS = (
    *("type", "title", "objectives", "tags", "stem"),
    *(f"choice{letter}" for letter in _LETTERS),
    *("answer", "correct_feedback", "incorrect_feedback", "hint1", "hint2", "hint3", "explanation"),
)

# Torus parses the file with Papa Parse's dynamicTyping, which turns these into numbers, booleans and dates.
_NUMBER = re.compile(r"\s*-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*", re.ASCII)
_BOOLEAN_OR_DATE = re.compile(r"true|TRUE|false|FALSE|\d{4}-\d\d-\d\dT\d\d:\d\d\S*")
_WHOLE_NUMBER = re.compile(r"[1-9][0-9]{0,14}")
_WORD_JOINER = "\u2060"


def refusal(question: Question) -> str:
    if question.kind is Kind.MATCHING:
        return "Torus's CSV has no matching questions"
    if len(question.options) > len(_LETTERS):
        return f"Torus's CSV holds at most {len(_LETTERS)} options"
    if question.kind is Kind.CLOZE:
        answer = typed_answers(question)[0]
        if not _NUMBER.fullmatch(answer) and _shown(answer) != answer:
            return "the typed answer would be read as a formula, a date or a truth value"
    return ""


def write(quiz: Quiz, file: BinaryIO) -> str:
    rows = [_row(quiz, question) for question in quiz.questions]
    starts = range(0, len(rows), MOST_ROWS)
    parts = [csv_text(_COLUMNS, rows[start : start + MOST_ROWS]).encode() for start in starts]
    if len(parts) == 1:
        file.write(parts[0])
        return ".csv"
    quiz.notes.add(f"Torus takes {MOST_ROWS} questions at a time: import each of the {len(parts)} CSV files")
    write_zip(file, {f"questions-{number}.csv": part for number, part in enumerate(parts, start=1)})
    return ".zip"


def _row(quiz: Quiz, question: Question) -> dict[str, str]:
    row = {
        "title": _shown(short_title(question)),
        "objectives": _objective(quiz, question),
        "stem": _shown(to_text(question.stem)),
        "explanation": _shown(to_text(general_feedback(question))),
    }
    if question.kind is Kind.CHOICE:
        row |= _choice(quiz, question)
    elif question.kind is Kind.CLOZE:
        row |= _cloze(quiz, question)
    else:
        row["type"] = "PARAGRAPH"
    if any(r"\(" in cell for cell in row.values()) or "\n" in row["stem"]:
        quiz.notes.add("Torus's CSV is plain text, so check formulas and line breaks in Torus", question)
    return row


def _choice(quiz: Quiz, question: Question) -> dict[str, str]:
    several = has_several_keys(question)
    # In a check-all-that-apply question Torus always counts choice A as right. It shuffles them later.
    options = sorted(question.options, key=lambda option: several and not option.correct)
    lettered = dict(zip(_LETTERS, options, strict=False))
    texts = {letter: to_text(option.text, inline=True) for letter, option in lettered.items()}
    feedback = {letter: to_text(option.feedback) for letter, option in lettered.items() if option.feedback}
    keys = [letter for letter, option in lettered.items() if option.correct]
    why_wrong = [f"{texts[letter]}: {text}" for letter, text in feedback.items() if letter not in keys]
    if why_wrong:
        quiz.notes.add("Torus's CSV has no feedback for each option, so that is added to the explanation")
    return {
        "type": "CATA" if several else "MCQ",
        **{
            f"choice{letter}": text if _WHOLE_NUMBER.fullmatch(text) else _shown(text)
            for letter, text in texts.items()
        },
        "answer": ",".join(keys),
        "correct_feedback": _shown(" ".join(feedback[letter] for letter in keys if letter in feedback)),
        "explanation": _shown("\n".join([to_text(question.explanation), *why_wrong]).strip()),
    }


def _cloze(quiz: Quiz, question: Question) -> dict[str, str]:
    answer, *others = typed_answers(question)
    if others:
        quiz.notes.add(
            "Torus's CSV holds one answer to a blank, so add the other spellings in Torus", question
        )
    if _NUMBER.fullmatch(answer):
        return {"type": "NUMBER", "answer": answer}
    quiz.notes.add("Torus marks right any reply that contains the answer to a blank", question)
    return {"type": "TEXT", "answer": answer}


def _objective(quiz: Quiz, question: Question) -> str:
    objective = quiz.objective_of(question)
    if objective and "," not in objective.text and _shown(objective.text) == objective.text:
        return objective.text
    if objective:
        quiz.notes.add(
            "Torus's CSV cannot name an objective with a comma in it: attach it in Torus", question
        )
    elif question.objective:
        quiz.notes.add("Objectives are not attached, because their titles are only in the course itself")
    return ""


def _shown(text: str) -> str:
    """Keep text as text, in Torus and in a spreadsheet, with a character that nobody sees."""
    mistaken = _NUMBER.fullmatch(text) or _BOOLEAN_OR_DATE.fullmatch(text) or starts_formula(text)
    return f"{_WORD_JOINER}{text}" if mistaken else text
