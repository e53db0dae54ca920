"""New Quizzes. A quiz is addressed by its assignment's id, and is published and graded through it."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel

from lti.canvas.client import NotFound
from lti.canvas.engine import Chooser, Engine, RemoteQuiz
from lti.canvas.items import Answer, Item, Shape, item_for
from lti.canvas.new_items import StoredItem, entry_for
from lti.canvas.routes import Route
from questions.core.question import BLANK, Question

SELF_CHECK = (Answer("I have compared my answer"), Answer("I have not compared it yet", correct=False))


class _Quiz(BaseModel):
    id: int
    instructions: str | None = None


class _Assignment(BaseModel):
    id: int
    name: str
    published: bool
    unpublishable: bool = True
    has_submitted_submissions: bool
    omit_from_final_grade: bool | None = None

    def as_remote(self) -> RemoteQuiz:
        taken = self.has_submitted_submissions or not self.unpublishable
        return RemoteQuiz(self.id, self.name, self.published, taken, not self.omit_from_final_grade)


class NewQuizzes(Engine):
    module_item_type = "Assignment"
    open_question_note = (
        "Students check open questions against the model answer and get a point for saying that they have, "
        "so you have nothing to mark."
    )
    serves_snapshot = False

    def item_for(self, question: Question) -> Item:
        item = item_for(question)
        if item.shape is Shape.TEXT:
            # The API can write no text-only item, and every item must be worth something.
            return replace(item, shape=Shape.ONE_CHOICE, answers=SELF_CHECK, points=1)
        if item.shape is Shape.MANY_CHOICES:
            # Only a single-answer question has feedback per choice.
            notes = "".join(f"<li>{each.html}{each.feedback}</li>" for each in item.answers if each.feedback)
            answers = tuple(replace(each, feedback="") for each in item.answers)
            return replace(item, answers=answers, feedback=item.feedback + (notes and f"<ul>{notes}</ul>"))
        if item.shape is Shape.TYPED and BLANK not in item.body:
            # The gap is inside a formula, which is a picture here, so the box to type in goes below.
            return replace(item, body=f"{item.body}<p>{BLANK}</p>")
        return item

    def find_quiz(self, choose: Chooser) -> RemoteQuiz | None:
        try:
            quizzes = self.client.read_all(_Quiz, Route.NEW_QUIZZES, self.course_id)
        except NotFound:
            # New Quizzes is switched off in this course, so it holds none.
            return None
        chosen = choose({quiz.id: quiz.instructions or "" for quiz in quizzes})
        return self._assignment(chosen) if chosen else None

    def add_quiz(self, title: str, description: str) -> RemoteQuiz:
        attempts = {"multiple_attempts_enabled": True, "attempt_limit": False, "score_to_keep": "highest"}
        quiz = {
            "title": title,
            "instructions": description,
            "quiz_settings": {"shuffle_answers": True, "multiple_attempts": attempts},
        }
        made = self.client.read(_Quiz, Route.NEW_ADD_QUIZ, self.course_id, json={"quiz": quiz})
        return self._assignment(made.id)

    def _assignment(self, quiz_id: int) -> RemoteQuiz:
        return self.client.read(_Assignment, Route.NEW_ASSIGNMENT, self.course_id, quiz_id).as_remote()

    def rename(self, quiz_id: int, title: str) -> None:
        self.client.read(_Quiz, Route.NEW_EDIT_QUIZ, self.course_id, quiz_id, json={"quiz": {"title": title}})

    def set_graded(self, quiz_id: int, graded: bool, points: float) -> RemoteQuiz:
        return self._edit(quiz_id, omit_from_final_grade=not graded, points_possible=points if graded else 0)

    def set_published(self, quiz_id: int, published: bool) -> RemoteQuiz:
        return self._edit(quiz_id, published=published)

    def _edit(self, quiz_id: int, **fields: object) -> RemoteQuiz:
        body = {"assignment": fields}
        edited = self.client.read(_Assignment, Route.NEW_EDIT_ASSIGNMENT, self.course_id, quiz_id, json=body)
        return edited.as_remote()

    def items(self, quiz_id: int) -> list[Item]:
        stored = self.client.read_all(StoredItem, Route.NEW_ITEMS, self.course_id, quiz_id)
        return [each.as_item() for each in sorted(stored, key=lambda each: each.position)]

    def write_item(self, quiz_id: int, item: Item) -> Item:
        fields = {"entry_type": "Item", "points_possible": item.points, "entry": entry_for(item)}
        return self._write(quiz_id, item.id, fields).as_item()

    def _write(self, quiz_id: int, item_id: int, fields: object) -> StoredItem:
        route, ids = (Route.NEW_EDIT_ITEM, [item_id]) if item_id else (Route.NEW_ADD_ITEM, [])
        return self.client.read(StoredItem, route, self.course_id, quiz_id, *ids, json={"item": fields})

    def delete_item(self, quiz_id: int, item_id: int) -> None:
        self.client.call(Route.NEW_DELETE_ITEM, self.course_id, quiz_id, item_id)

    def reorder(self, quiz_id: int, present: Sequence[int], wanted: Sequence[int]) -> None:
        order = list(present)
        for index, item_id in enumerate(wanted):
            if order[index] != item_id:
                self._write(quiz_id, item_id, {"position": index + 1})
                order.remove(item_id)
                order.insert(index, item_id)
