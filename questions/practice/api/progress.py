"""How one student stands: by goal, and in each quiz."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from questions.bank.models import Quiz, QuizItem
from questions.core.mastery import MASTERED, PRIOR, Knowledge, Try
from questions.practice.api.catalogue import Goal
from questions.practice.api.days import Moment, day_of
from questions.practice.api.seats import Seat, zone_of
from questions.practice.models import Answer, Run
from questions.prepared import prepared


@dataclass(frozen=True, slots=True)
class GoalProgress:
    goal: Goal
    module: str
    """Its title."""
    started: bool
    mastered: bool
    percent: int
    """Of the way from the first assumption to mastery."""


@dataclass(frozen=True, slots=True)
class QuizProgress:
    quiz: Quiz
    size: int
    run: Run | None


def knowledge_of(seat: Seat) -> Knowledge:
    """Worked out afresh from their answers, so that it follows a change of mark."""
    zone = zone_of(seat.course_class)
    rows = _first_tries(seat.user.pk, seat.course_class.pk)
    tries = (Try(question, correct, day_of(moment, zone)) for question, correct, moment in rows)
    return Knowledge(seat.catalogue.items, tries)


def goals(seat: Seat, knowledge: Knowledge, opened: set[str]) -> list[GoalProgress]:
    """Those of the open modules, and any other that a quiz has brought them to."""
    catalogue = seat.catalogue
    in_reach = catalogue.by_goal(opened)
    return [
        GoalProgress(
            goal,
            catalogue.modules[goal.module],
            knowledge.has_started(key),
            knowledge.has_mastered(key),
            percent=round(100 * min(max((knowledge.of(key) - PRIOR) / (MASTERED - PRIOR), 0), 1)),
        )
        for key, goal in catalogue.goals.items()
        if key in in_reach or knowledge.has_started(key)
    ]


def quizzes(seat: Seat, opened: set[str]) -> list[QuizProgress]:
    """Those wholly within the open modules, and any other that they have had a link to."""
    course, items = seat.course_class.course, seat.catalogue.items
    modules: defaultdict[UUID, list[str]] = defaultdict(list)
    placed = QuizItem.objects.filter(quiz__course=course).order_by()
    for quiz_id, question in placed.values_list("quiz", "question"):
        if question in items:
            modules[quiz_id].append(items[question].module)
    latest = {run.quiz_id: run for run in seat.course_class.runs.filter(user=seat.user).order_by("number")}
    return [
        QuizProgress(quiz, len(modules[quiz.pk]), latest.get(quiz.pk))
        for quiz in course.quizzes.all()
        if modules[quiz.pk] and (quiz.pk in latest or opened.issuperset(modules[quiz.pk]))
    ]


@prepared
def _first_tries(user_id: int, class_id: UUID) -> QuerySet[Answer, Any]:
    own = Answer.objects.filter(attempt__run__user=user_id, attempt__run__course_class=class_id)
    marked = own.filter(number=1, correct__isnull=False).order_by("pk")
    return marked.values_list("attempt__version__question", "correct", Moment("created_at"))
