"""Between a plain question and the rows that hold it, and what a question needs in order to be answerable."""

import re
from dataclasses import asdict, replace
from secrets import token_hex

from questions.accounts.models import User
from questions.bank.models import Question, Score, Version
from questions.core import question as plain
from questions.core.errors import UserError
from questions.core.question import BLANK, Kind
from questions.courses.fingerprint import fingerprint

MOST_CHOICES = 20
MOST_CHARACTERS = 20_000
_GAP = re.compile(r"_{3,}")


def to_plain(version: Version, question: Question, *, home: str = "") -> plain.Question:
    """``home`` is its section's key now. Fetch the scores and the passage beforehand when converting many."""
    return plain.Question(
        id=str(question.uuid),
        kind=Kind(version.kind),
        stem=version.stem,
        answer=version.answer,
        accepted=tuple(version.accepted),
        options=tuple(plain.Option(**option) for option in version.options),
        pairs=tuple((term, meaning) for term, meaning in version.pairs),
        explanation=version.explanation,
        level=plain.Level(version.level) if version.level else None,
        objective=version.objective or None,
        method=version.method,
        source=plain.Source(
            path=tuple(question.path),
            passage=question.passage.text if question.passage else "",
            quote=question.quote,
            section=home or question.section,
            header_level=plain.HeaderLevel(question.header_level) if question.header_level else None,
        ),
        scores=plain.Scores(**{score.scorer: score.value for score in version.scores.all()}),
        flaws=tuple(version.flaws),
        recipe=plain.Recipe(**version.recipe) if version.recipe else None,
    )


def unsaved_version(
    question: Question, wording: plain.Question, *, number: int, author: User | None
) -> Version:
    return Version(
        question=question,
        number=number,
        author=author,
        kind=wording.kind,
        level=wording.level or "",
        method=wording.method,
        flaws=wording.flaws,
        fingerprint=fingerprint(wording),
        search_text="\n".join(_texts(wording)).casefold(),
        stem=wording.stem,
        answer=wording.answer,
        accepted=wording.accepted,
        options=[asdict(option) for option in _with_ids(wording.options)],
        pairs=wording.pairs,
        explanation=wording.explanation,
        objective=wording.objective or "",
        recipe=asdict(wording.recipe) if wording.recipe else None,
    )


def unsaved_scores(version: Version, scores: plain.Scores) -> list[Score]:
    return [
        Score(version=version, scorer=scorer, value=value)
        for scorer, value in asdict(scores).items()
        if value is not None
    ]


def tidy(draft: plain.Question) -> plain.Question:
    """What someone typed, without blank rows, outer spaces, or the parts that belong to another kind."""
    options = tuple(
        replace(option, text=_trim(option.text), feedback=_trim(option.feedback))
        for option in draft.options
        if draft.kind == Kind.CHOICE and (option.text.strip() or option.correct)
    )
    pairs = tuple(
        (_trim(term), _trim(meaning))
        for term, meaning in draft.pairs
        if draft.kind == Kind.MATCHING and (term + meaning).strip()
    )
    typed_answer = _trim(draft.answer) if draft.kind in (Kind.CLOZE, Kind.OPEN) else ""
    accepted = (_trim(text) for text in draft.accepted if draft.kind == Kind.CLOZE)
    return replace(
        draft,
        stem=_GAP.sub(BLANK, _trim(draft.stem)) if draft.kind == Kind.CLOZE else _trim(draft.stem),
        answer=next((option.text for option in options if option.correct), typed_answer),
        accepted=tuple(dict.fromkeys(text for text in accepted if text)),
        options=options,
        pairs=pairs,
        explanation=_trim(draft.explanation),
    )


def check_answerable(question: plain.Question) -> None:
    if problem := problem_with(question):
        raise UserError(problem)


def problem_with(question: plain.Question) -> str | None:
    """What to mend before the question can be answered, if anything."""
    if not question.stem:
        return "Write the question."
    if sum(map(len, _texts(question))) > MOST_CHARACTERS:
        return f"A question can hold {MOST_CHARACTERS:,} characters in all. Shorten it."
    if max(len(question.options), len(question.pairs)) > MOST_CHOICES:
        return f"A question can have at most {MOST_CHOICES} options or pairs."
    match question.kind:
        case Kind.CHOICE:
            return _choice_problem(question.options)
        case Kind.MATCHING:
            return _matching_problem(question.pairs)
        case Kind.CLOZE if question.stem.count(BLANK) != 1:
            return f"Mark exactly one gap in the sentence, with five underscores: {BLANK}"
        case Kind.CLOZE:
            return None if question.answer else "Give the word or words that fill the gap."
        case Kind.OPEN:
            return None if question.answer else "Give a model answer."


def _choice_problem(options: tuple[plain.Option, ...]) -> str | None:
    if len(options) < 2:
        return "Give at least two options."
    if sum(option.correct for option in options) != 1:
        return "Mark exactly one option as correct."
    if not all(option.text for option in options):
        return "The correct option is empty."
    if len({option.text for option in options}) < len(options):
        return "Two options are the same."
    return None


def _matching_problem(pairs: tuple[tuple[str, str], ...]) -> str | None:
    if not all(term and meaning for term, meaning in pairs):
        return "Every pair needs both a term and its match."
    if len(pairs) < 2:
        return "Give at least two pairs."
    if len({term for term, _ in pairs}) < len(pairs):
        return "Two pairs have the same term."
    return None


def _trim(text: str) -> str:
    # Browsers send CRLF from a text area, which would make every save look like a change.
    return text.replace("\r\n", "\n").strip()


def _texts(question: plain.Question) -> list[str]:
    return [
        question.stem,
        question.answer,
        *question.accepted,
        *(text for option in question.options for text in (option.text, option.feedback)),
        *(text for pair in question.pairs for text in pair),
        question.explanation,
    ]


def _with_ids(options: tuple[plain.Option, ...]) -> list[plain.Option]:
    by_id: dict[str, plain.Option] = {}
    for option in options:
        if not option.id or option.id in by_id:
            option = replace(option, id=token_hex(4))
        by_id[option.id] = option
    return list(by_id.values())
