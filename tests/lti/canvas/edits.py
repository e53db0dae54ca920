"""What an instructor does to a quiz between pushes."""

from dataclasses import replace

from questions.bank.api import editing, quizzes
from tests import factories


def stems(quiz):
    return [item.question.stem for item in quizzes.approved_items(quiz)]


def choice_quiz(course, size=3):
    return factories.make_quiz(course, [factories.make_question(course, approved=True) for _ in range(size)])


def reword(quiz, index, stem):
    item, user = quizzes.items(quiz)[index], factories.instructor_of(quiz.course)
    question = replace(item.question, stem=stem)
    editing.edit(quiz.course, user, item.question_id, question, based_on=item.version.pk, approve=True)


def add(quiz):
    quizzes.add_questions(quiz, [factories.make_question(quiz.course, approved=True).id])


def remove(quiz, index):
    quizzes.remove_question(quiz, quizzes.items(quiz)[index].question_id)


def move(quiz, index, position):
    quizzes.move_question(quiz, quizzes.items(quiz)[index].question_id, position)
