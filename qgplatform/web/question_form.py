"""The editor's fields, to and from a Question of any kind. The bank decides whether the result is valid."""

from dataclasses import dataclass, replace
from itertools import zip_longest

from django.http import QueryDict

from qgplatform.web.fields import text, texts
from questions.core.question import Kind, Option, Question

FEWEST_ROWS = 4
SPARE_ROWS = 4


@dataclass(frozen=True, slots=True)
class Row:
    """An option or a pair in the editor."""

    value: Option | tuple[str, str]
    spare: bool
    """Hidden until the writer asks for one more."""


def rows_of(question: Question) -> list[Row]:
    blank = Option("") if question.kind == Kind.CHOICE else ("", "")
    filled = question.options if question.kind == Kind.CHOICE else question.pairs
    shown = len(filled) or FEWEST_ROWS
    return [
        Row(filled[index] if index < len(filled) else blank, spare=index >= shown)
        for index in range(shown + SPARE_ROWS)
    ]


def read_question(fields: QueryDict, original: Question) -> Question:
    """Return `original` with what was typed in the editor. A row that was emptied is removed."""
    question = replace(original, stem=text(fields, "stem"), explanation=text(fields, "explanation"))
    if "objective" in fields:
        question = replace(question, objective=text(fields, "objective") or None)
    match question.kind:
        case Kind.CHOICE:
            return replace(question, options=_options(fields))
        case Kind.CLOZE:
            accepted = tuple(text(fields, "accepted").splitlines())
            return replace(question, answer=text(fields, "answer"), accepted=accepted)
        case Kind.MATCHING:
            pairs = zip_longest(texts(fields, "term"), texts(fields, "meaning"), fillvalue="")
            return replace(question, pairs=tuple(pair for pair in pairs if any(pair)))
        case Kind.OPEN:
            return replace(question, answer=text(fields, "answer"))


def _options(fields: QueryDict) -> tuple[Option, ...]:
    rows = zip_longest(*(texts(fields, name) for name in ("option", "feedback", "option_id")), fillvalue="")
    return tuple(
        Option(words, str(index) in fields.getlist("correct"), feedback, option_id)
        for index, (words, feedback, option_id) in enumerate(rows)
        if words
    )
