"""Students at work, through the same api as the pages."""

from questions.core.marking import layout
from questions.core.question import Kind
from questions.courses.models import Role
from questions.practice.api import openings, runs, seats, turns
from tests import factories


def open_class(course, title="Autumn"):
    """A class with every module open."""
    course_class = factories.make_class(course, title)
    openings.set_openings(course_class, dict.fromkeys(each.key for each in openings.modules_of(course_class)))
    return course_class


def picks_for(question, seed, *, right):
    if question.kind == Kind.CHOICE:
        options = layout.options_in_order(question, seed)
        return [options.index(next(option for option in question.options if option.correct == right))]
    shown = layout.meanings_in_order(question, seed)
    return [shown.index(meaning) if right else 0 for _, meaning in question.pairs]


class Student:
    """Someone in a quiz or, with none, practising the course. Each step takes a fresh seat."""

    def __init__(self, course_class, quiz=None, *, user=None):
        self.course_class, self.quiz = course_class, quiz
        self.user = user or factories.make_member(
            course_class.course, Role.STUDENT, course_class=course_class
        )

    @property
    def seat(self):
        return seats.seat_for(self.user, self.course_class.pk)

    @property
    def stage(self):
        seat = self.seat
        return runs.stage_of(seat, runs.quiz_run(seat, self.quiz.pk) if self.quiz else runs.course_run(seat))

    @property
    def turn(self):
        return turns.turn_at(self.seat, self.stage.attempt)

    def answer(self, *, right=True, typed=None):
        turn = self.turn
        question = turn.question
        response = turns.read_response(
            turn,
            picks=picks_for(question, turn.attempt.seed, right=right),
            typed=typed or (question.answer if right else "no idea at all"),
        )
        turns.answer(self.seat, turn, len(turn.answers) + 1, response)
        turns.check_own_answer(turn, correct=right)
        return turn

    def do(self, **answer):
        """Answer once and move on."""
        turn = self.answer(**answer)
        turns.move_on(turn.attempt)
        return turn

    def finish(self, *, wrong=0):
        """Go on until there is no question left, missing the first ``wrong``. Returns the ids met."""
        met = []
        while self.stage.attempt:
            met.append(self.do(right=len(met) >= wrong).question.id)
        return met


def finish_quiz(course_class, user, quiz, wrong=0):
    """One whole pass: a new one, if the last was finished."""
    student = Student(course_class, quiz, user=user)
    runs.start_again(student.seat, quiz.pk)
    student.finish(wrong=wrong)
