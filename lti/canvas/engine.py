"""What a push needs from Classic Quizzes and from New Quizzes alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from lti.canvas.client import Client
from lti.canvas.items import Item
from questions.core.question import Kind, Question

ANSWERS_STAY = (
    "Answers that students give in a Canvas quiz stay in Canvas and do not come back to QG Platform."
)


@dataclass(frozen=True, slots=True)
class RemoteQuiz:
    id: int
    title: str
    published: bool
    taken: bool
    graded: bool


Chooser = Callable[[dict[int, str]], int | None]
"""Given each quiz's description by id, says which quiz is ours."""


class Engine(ABC):
    module_item_type: ClassVar[str]
    open_question_note: ClassVar[str]
    serves_snapshot: ClassVar[bool]
    """Whether students get the quiz as it was when published, whatever has changed since."""

    def __init__(self, client: Client, course_id: int) -> None:
        self.client = client
        self.course_id = course_id

    def notes(self, questions: Sequence[Question]) -> list[str]:
        """What the instructor should know about how these questions will behave."""
        notes = [ANSWERS_STAY]
        if any(question.kind is Kind.OPEN for question in questions):
            notes.append(self.open_question_note)
        if any(r"\(" in side for question in questions for pair in question.pairs for side in pair):
            notes.append("Matching questions take only plain text, so formulas in them may show as LaTeX.")
        return notes

    @abstractmethod
    def item_for(self, question: Question) -> Item:
        """The question as this engine will hold it. Raises UserError if it cannot."""

    @abstractmethod
    def find_quiz(self, choose: Chooser) -> RemoteQuiz | None: ...

    @abstractmethod
    def add_quiz(self, title: str, description: str) -> RemoteQuiz:
        """Make an empty, unpublished quiz that students may take any number of times."""

    @abstractmethod
    def rename(self, quiz_id: int, title: str) -> None: ...

    @abstractmethod
    def set_graded(self, quiz_id: int, graded: bool, points: float) -> RemoteQuiz: ...

    @abstractmethod
    def set_published(self, quiz_id: int, published: bool) -> RemoteQuiz: ...

    @abstractmethod
    def items(self, quiz_id: int) -> list[Item]:
        """In the order that students get them."""

    @abstractmethod
    def write_item(self, quiz_id: int, item: Item) -> Item:
        """Replace the item that has this id, or add it if it has none. Returns what Canvas stored."""

    @abstractmethod
    def delete_item(self, quiz_id: int, item_id: int) -> None: ...

    @abstractmethod
    def reorder(self, quiz_id: int, present: Sequence[int], wanted: Sequence[int]) -> None: ...
