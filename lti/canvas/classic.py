"""Classic Quizzes."""

from collections.abc import Sequence
from html import escape
from textwrap import shorten
from typing import Any

from pydantic import BaseModel

from lti.canvas.engine import Chooser, Engine, RemoteQuiz
from lti.canvas.items import Answer, Item, Shape, item_for
from lti.canvas.routes import Route
from questions.core.errors import UserError
from questions.core.question import Question

LONGEST_TEXT = 16_384
LONGEST_FEEDBACK = 5_120
QUESTION_TYPES = {
    Shape.ONE_CHOICE: "multiple_choice_question",
    Shape.MANY_CHOICES: "multiple_answers_question",
    Shape.TYPED: "short_answer_question",
    Shape.MATCHING: "matching_question",
    Shape.TEXT: "text_only_question",
}
SHAPES = {name: shape for shape, name in QUESTION_TYPES.items()}


class _Quiz(BaseModel):
    id: int
    title: str
    description: str | None = None
    quiz_type: str
    published: bool
    unpublishable: bool
    """Canvas's word for "can be unpublished", which ends when a student starts."""

    def as_remote(self) -> RemoteQuiz:
        graded = self.quiz_type in ("assignment", "graded_survey")
        return RemoteQuiz(self.id, self.title, self.published, not self.unpublishable, graded)


class _Answer(BaseModel, coerce_numbers_to_str=True):
    text: str | None = None
    html: str | None = None
    right: str | None = None
    weight: float | None = None
    comments: str | None = None
    comments_html: str | None = None

    def as_answer(self, shape: Shape) -> Answer:
        correct = shape in (Shape.TYPED, Shape.MATCHING) or self.weight == 100
        feedback = _rich(self.comments_html, self.comments)
        return Answer(self.html or "", self.text or "", self.right or "", correct, feedback)


class _Question(BaseModel):
    id: int
    quiz_group_id: int | None = None
    question_name: str | None = None
    question_type: str
    question_text: str | None = None
    points_possible: float | None = None
    answers: list[_Answer] | None = None
    matching_answer_incorrect_matches: str | None = None
    neutral_comments: str | None = None
    neutral_comments_html: str | None = None
    correct_comments: str | None = None
    correct_comments_html: str | None = None
    incorrect_comments: str | None = None
    incorrect_comments_html: str | None = None

    def as_item(self) -> Item:
        shape = SHAPES.get(self.question_type, Shape.OTHER)
        return Item(
            label=self.question_name or "",
            shape=shape,
            body=self.question_text or "",
            answers=tuple(answer.as_answer(shape) for answer in self.answers or ()),
            feedback=_rich(self.neutral_comments_html, self.neutral_comments),
            extras=(
                _rich(self.correct_comments_html, self.correct_comments),
                _rich(self.incorrect_comments_html, self.incorrect_comments),
                escape(self.matching_answer_incorrect_matches or ""),
            ),
            id=self.id,
            points=self.points_possible or 0,
            in_group=self.quiz_group_id is not None,
        )


def _rich(html: str | None, text: str | None) -> str:
    return html or escape(text or "")


def _answer_fields(answer: Answer, shape: Shape) -> dict[str, Any]:
    if shape is Shape.MATCHING:
        return {"answer_match_left": answer.text, "answer_match_right": answer.match}
    return {
        "answer_text": answer.text,
        "answer_html": answer.html,
        # Anything but exactly 100 on the key makes Canvas take the first answer as correct.
        "answer_weight": 100 if answer.correct else 0,
        # Not `answer_comments`, which Canvas silently ignores.
        "answer_comment_html": answer.feedback,
    }


class Classic(Engine):
    module_item_type = "Quiz"
    open_question_note = (
        "Students check open questions against the model answer, so you have nothing to mark."
    )
    serves_snapshot = True

    def item_for(self, question: Question) -> Item:
        item = item_for(question)
        texts = [item.body, *(text for answer in item.answers for text in (answer.html, answer.feedback))]
        if max(map(len, texts)) > LONGEST_TEXT or len(item.feedback) > LONGEST_FEEDBACK:
            raise UserError(
                f"“{shorten(question.stem, 60)}” is too long for Classic Quizzes, which holds "
                f"{LONGEST_TEXT:,} characters of HTML in a stem or option and "
                f"{LONGEST_FEEDBACK:,} in an explanation."
            )
        return item

    def find_quiz(self, choose: Chooser) -> RemoteQuiz | None:
        quizzes = {quiz.id: quiz for quiz in self.client.read_all(_Quiz, Route.QUIZZES, self.course_id)}
        chosen = choose({quiz.id: quiz.description or "" for quiz in quizzes.values()})
        return quizzes[chosen].as_remote() if chosen else None

    def add_quiz(self, title: str, description: str) -> RemoteQuiz:
        quiz = {
            "title": title,
            "description": description,
            # Canvas's default type is graded.
            "quiz_type": "practice_quiz",
            "published": False,
            "allowed_attempts": -1,
            "shuffle_answers": True,
            "show_correct_answers": True,
        }
        return self.client.read(_Quiz, Route.ADD_QUIZ, self.course_id, json={"quiz": quiz}).as_remote()

    def rename(self, quiz_id: int, title: str) -> None:
        self._edit(quiz_id, title=title)

    def set_graded(self, quiz_id: int, graded: bool, points: float) -> RemoteQuiz:
        return self._edit(quiz_id, quiz_type="assignment" if graded else "practice_quiz")

    def set_published(self, quiz_id: int, published: bool) -> RemoteQuiz:
        return self._edit(quiz_id, published=published)

    def _edit(self, quiz_id: int, **fields: object) -> RemoteQuiz:
        # Canvas notifies the class of a changed quiz unless told not to.
        quiz = fields | {"notify_of_update": False}
        return self.client.read(
            _Quiz, Route.EDIT_QUIZ, self.course_id, quiz_id, json={"quiz": quiz}
        ).as_remote()

    def items(self, quiz_id: int) -> list[Item]:
        questions = self.client.read_all(_Question, Route.QUESTIONS, self.course_id, quiz_id)
        return [question.as_item() for question in questions]

    def write_item(self, quiz_id: int, item: Item) -> Item:
        question = {
            "question_name": item.label,
            "question_type": QUESTION_TYPES[item.shape],
            "question_text": item.body,
            "points_possible": item.points,
            "neutral_comments_html": item.feedback,
            "answers": [_answer_fields(answer, item.shape) for answer in item.answers],
        }
        route, ids = (Route.EDIT_QUESTION, [item.id]) if item.id else (Route.ADD_QUESTION, [])
        stored = self.client.read(
            _Question, route, self.course_id, quiz_id, *ids, json={"question": question}
        )
        return stored.as_item()

    def delete_item(self, quiz_id: int, item_id: int) -> None:
        self.client.call(Route.DELETE_QUESTION, self.course_id, quiz_id, item_id)

    def reorder(self, quiz_id: int, present: Sequence[int], wanted: Sequence[int]) -> None:
        order = [{"id": item_id, "type": "question"} for item_id in wanted]
        self.client.call(Route.REORDER_QUIZ, self.course_id, quiz_id, json={"order": order})
