"""Build a course's own questions, whichever format they came in."""

from collections.abc import Iterable, Sequence

from questions.core.question import BLANK, Kind, Option, Question

IMPORTED = "imported"


def choice_question(id: str, stem: str, options: Iterable[Option], explanation: str = "") -> Question:
    """Where the source gives no key, no option is marked correct."""
    options = tuple(options)
    answer = "; ".join(option.text for option in options if option.correct)
    return Question(id, Kind.CHOICE, stem, answer, options=options, explanation=explanation, method=IMPORTED)


def typed_question(id: str, stem: str, answers: Sequence[str], explanation: str = "") -> Question:
    """A word or number to type. With no answer to mark it against, it is an open question."""
    if not answers:
        return open_question(id, stem, explanation)
    stem = stem if BLANK in stem else f"{stem}\n\n{BLANK}"
    answer, *accepted = dict.fromkeys(answers)
    return Question(id, Kind.CLOZE, stem, answer, tuple(accepted), explanation=explanation, method=IMPORTED)


def matching_question(id: str, stem: str, pairs: Iterable[tuple[str, str]]) -> Question:
    return Question(id, Kind.MATCHING, stem, pairs=tuple(pairs), method=IMPORTED)


def open_question(id: str, stem: str, answer: str = "") -> Question:
    return Question(id, Kind.OPEN, stem, answer, method=IMPORTED)
