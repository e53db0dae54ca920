"""What an instructor learns from a class's answers. No student is named."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from statistics import fmean

from django.db.models import Q, QuerySet
from django.utils import timezone

from questions.core.mastery import Knowledge, Try
from questions.core.question import Kind
from questions.core.statistics import FEWEST_FOR_DIFFICULTY
from questions.courses.models import Course, CourseClass
from questions.practice.api import evidence, openings
from questions.practice.api.catalogue import Goal, catalogue_of
from questions.practice.api.days import day_of
from questions.practice.api.evidence import FirstTry, Wording
from questions.practice.api.seats import students_in, zone_of

WEAK = 0.6
"""A goal is weak if a smaller share of first tries is right."""
MOST_TYPED_SHOWN = 5
LATELY = timedelta(days=14)


@dataclass(frozen=True, slots=True)
class GoalResult:
    goal: Goal
    module: str
    """Its title."""
    questions: int
    answers: int
    right: float | None
    """The share of first tries. None if there are too few."""
    started: int
    mastered: int
    ran_out: int
    """Students who have met all its open questions without mastering it."""

    @property
    def is_weak(self) -> bool:
        return self.right is not None and self.right < WEAK


@dataclass(frozen=True, slots=True)
class Share:
    """How often an option was chosen, or an answer typed."""

    text: str
    is_key: bool
    chosen: int
    by_strong: int


@dataclass(frozen=True, slots=True)
class Turnout:
    students: int
    practised: int
    """Students who have answered anything."""
    first_tries: int


def active_classes(course: Course) -> QuerySet[CourseClass]:
    """Those that have answered lately."""
    return course.classes.filter(setup__next_look_at__gt=timezone.now() - LATELY)


def tries_in(course_class: CourseClass) -> list[FirstTry]:
    # A class that has moved to another course keeps its answers to the earlier one.
    return evidence.first_tries(
        Q(attempt__run__course_class=course_class, attempt__version__question__course=course_class.course)
    )


def turnout(course_class: CourseClass, tries: list[FirstTry]) -> Turnout:
    return Turnout(students_in(course_class).count(), len({each.user for each in tries}), len(tries))


def by_goal(course_class: CourseClass, tries: list[FirstTry]) -> list[GoalResult]:
    """The goals that anyone has started, weakest first."""
    catalogue, zone = catalogue_of(course_class.course), zone_of(course_class)
    histories: defaultdict[int, list[Try]] = defaultdict(list)
    marks: defaultdict[str, list[bool]] = defaultdict(list)
    for user, _, question, correct, _, moment in tries:
        if item := catalogue.items.get(question):
            histories[user].append(Try(question, correct, day_of(moment, zone)))
            marks[item.goal].append(correct)
    students = [Knowledge(catalogue.items, history) for history in histories.values()]
    in_reach = catalogue.by_goal(openings.open_modules(course_class))
    everything = catalogue.by_goal(set(catalogue.modules))
    found = []
    for key, goal in catalogue.goals.items():
        if started := [student for student in students if student.has_started(key)]:
            cards = in_reach.get(key, everything[key])
            found.append(
                GoalResult(
                    goal,
                    catalogue.modules[goal.module],
                    questions=len(cards),
                    answers=len(marks[key]),
                    right=fmean(marks[key]) if len(marks[key]) >= FEWEST_FOR_DIFFICULTY else None,
                    started=len(started),
                    mastered=sum(student.has_mastered(key) for student in started),
                    ran_out=sum(student.has_run_out(key, cards) for student in started),
                )
            )
    return sorted(found, key=lambda each: (each.right is None, each.right))


def run_out(goals: list[GoalResult]) -> list[GoalResult]:
    """Those that need more questions, by how many students lack them."""
    return sorted((each for each in goals if each.ran_out), key=lambda each: -each.ran_out)


def by_question(tries: list[FirstTry], *, by_discrimination: bool = False) -> list[Wording]:
    """Hardest or least discriminating first, then those with too few answers to say."""

    def order(wording: Wording) -> tuple[bool, float]:
        statistics = wording.statistics
        figure = statistics.discrimination if by_discrimination else statistics.difficulty
        return (figure is None, -statistics.answers if figure is None else figure)

    return sorted(evidence.wordings(tries), key=order)


def shares(wording: Wording) -> list[Share]:
    """Every option or, for a gap, what was typed most often."""
    version, statistics = wording.newest, wording.statistics
    if version.kind == Kind.CHOICE:
        options = [(option["id"], option["correct"]) for option in version.options]
    else:
        typed = [text for text, _ in statistics.chosen.most_common() if text]
        options = [(text, text in statistics.right_options) for text in typed[:MOST_TYPED_SHOWN]]
    return [
        Share(wording.text_of(option), is_key, statistics.chosen[option], statistics.chosen_by_strong[option])
        for option, is_key in options
    ]
