"""What every writer is given, and the rules that they share."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from questions.core.course import Course, Objective
from questions.core.question import Kind, Question
from questions.formats.render import to_text


class Notes:
    """What the user must be told about an export, gathered into one sentence per cause."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._numbers = {id(question): number for number, question in enumerate(questions, start=1)}
        self._causes: dict[str, list[int]] = defaultdict(list)

    def add(self, cause: str, *questions: Question) -> None:
        self._causes[cause] += [self._numbers[id(question)] for question in questions]

    def sentences(self) -> tuple[str, ...]:
        return tuple(f"{cause}{_naming(sorted(numbers))}." for cause, numbers in self._causes.items())


@dataclass(frozen=True, slots=True)
class Upload:
    """The export that the instructor uploaded, and the course in it."""

    path: Path
    course: Course


@dataclass(frozen=True, slots=True)
class Quiz:
    title: str
    key: str
    questions: Sequence[Question]
    notes: Notes
    objectives: dict[str, Objective] = field(default_factory=dict)
    """By id and by text, since a question line may give either."""
    upload: Upload | None = None

    @property
    def identifier(self) -> str:
        """The same at every export of this quiz, so that the LMS can update it."""
        return f"qg{short_digest(self.key)}"

    def objective_of(self, question: Question) -> Objective | None:
        return self.objectives.get(question.objective or "")


def unanswerable(question: Question) -> str:
    """Why no LMS could mark this question rightly; empty if one could."""
    match question.kind:
        case Kind.CHOICE if not any(option.correct for option in question.options):
            return "no option is marked correct"
        case Kind.CHOICE if len(question.options) < 2:
            return "there is only one option"
        case Kind.CHOICE if not all(option.text.strip() for option in question.options):
            return "an option is empty"
        case Kind.CLOZE if not typed_answers(question):
            return "the blank has no answer"
        case Kind.MATCHING if len(question.pairs) < 2:
            return "there are fewer than two pairs to match"
    return ""


def typed_answers(question: Question) -> list[str]:
    """What a student may type in the blank, the key first."""
    texts = (to_text(answer, inline=True) for answer in (question.answer, *question.accepted))
    typed = (text.replace(r"\(", "").replace(r"\)", "").strip() for text in texts)
    return list(dict.fromkeys(filter(None, typed)))


def drop_down(quiz: Quiz, question: Question) -> tuple[list[str], list[int]]:
    """A matching question's meanings as a plain list, and the place in it of each pair's own.

    The list is sorted, so that its order gives nothing away.
    """
    meanings = [to_text(meaning, inline=True) for _, meaning in question.pairs]
    if any(r"\(" in meaning for meaning in meanings):
        quiz.notes.add("A drop-down list cannot draw formulas, so they show as LaTeX", question)
    listed = sorted(set(meanings))
    return listed, [listed.index(meaning) for meaning in meanings]


def general_feedback(question: Question) -> str:
    """Markdown to show whatever the student answered. An open question's starts with its model answer."""
    model_answer = question.answer if question.kind is Kind.OPEN else ""
    return "\n\n".join(dict.fromkeys(filter(None, (model_answer, question.explanation))))


def has_several_keys(question: Question) -> bool:
    return sum(option.correct for option in question.options) > 1


def short_title(question: Question) -> str:
    words = " ".join(to_text(question.stem).split())
    return words if len(words) <= 80 else f"{words[:79].rstrip()}…"


def short_digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def _naming(numbers: Sequence[int]) -> str:
    if not numbers:
        return ""
    return f" (question{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))})"
