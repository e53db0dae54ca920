"""Which question a student gets next, in a fixed quiz or in practice of the whole course."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from secrets import randbits
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from questions.bank.api.quizzes import quiz_for
from questions.bank.models import Quiz, QuizItem, Version
from questions.core.errors import UserError
from questions.practice.api import openings, progress, scores
from questions.practice.api.catalogue import Item
from questions.practice.api.marks import what_is_asked
from questions.practice.api.seats import Seat, day_in
from questions.practice.models import OF_THE_COURSE, Answer, Attempt, Run
from questions.prepared import prepared


@dataclass(frozen=True, slots=True)
class Stage:
    """Where a run stands. With no attempt, there is nothing more to ask for now."""

    run: Run
    attempt: Attempt | None
    done: int
    """Questions behind them in a quiz; goals mastered in practice."""
    total: int
    may_go_on: bool = False
    """There are questions left on goals that are mastered."""


def quiz_run(seat: Seat, quiz_id: UUID) -> Run:
    """Their latest pass through the quiz, begun if there is none."""
    quiz = quiz_for(seat.course_class.course, quiz_id)
    own = Run.objects.filter(user=seat.user, course_class=seat.course_class, quiz=quiz)
    return own.order_by("number").last() or _run(seat, quiz=quiz, number=1)


def start_again(seat: Seat, quiz_id: UUID) -> None:
    if (latest := quiz_run(seat, quiz_id)).finished_at:
        _run(seat, quiz=latest.quiz, number=latest.number + 1)


def course_run(seat: Seat) -> Run:
    return _run(seat, number=OF_THE_COURSE)


def narrow(seat: Seat, modules: Sequence[str]) -> None:
    """Practise only these modules. Choosing all that are open takes in those opened later too."""
    opened = openings.open_modules(seat.course_class) & seat.catalogue.modules.keys()
    if not (chosen := opened.intersection(modules)):
        raise UserError("Tick at least one module to practise.")
    run = course_run(seat)
    run.modules, run.beyond_mastery = sorted(chosen) if chosen != opened else [], False
    run.save(update_fields=["modules", "beyond_mastery"])


def go_beyond_mastery(seat: Seat) -> None:
    Run.objects.filter(pk=course_run(seat).pk).update(beyond_mastery=True)


def stage_of(seat: Seat, run: Run) -> Stage:
    """The question that they left off at, else the next. Two tabs get the same one."""
    return _course_stage(seat, run) if run.number == OF_THE_COURSE else _quiz_stage(seat, run)


def served_item(seat: Seat, attempt: Attempt) -> Item | None:
    """None if its question has since been withdrawn or reworded."""
    if item := seat.catalogue.by_version.get(attempt.version_id):
        return item
    if item := seat.catalogue.items.get(attempt.version.question_id):
        approved = Version.objects.get(pk=item.version_id)
        if what_is_asked(approved) == what_is_asked(attempt.version):
            attempt.version = approved
            attempt.save(update_fields=["version"])
            return item
    return None


def finish_if_done(seat: Seat, run: Run) -> None:
    """A quiz is finished by its last answer, whether or not the student stays for the summary."""
    if run.quiz_id and not run.finished_at:
        answered, left = _split_quiz(seat, run)
        if answered and not left:
            _finish(seat, run)


def _run(seat: Seat, *, number: int, quiz: Quiz | None = None) -> Run:
    return seat.course_class.runs.get_or_create(user=seat.user, quiz=quiz, number=number)[0]


def _quiz_stage(seat: Seat, run: Run) -> Stage:
    answered, left = _split_quiz(seat, run)
    if run.finished_at:
        left = []
    elif answered and not left:
        _finish(seat, run)
    attempt = _resumed(seat, run, [*answered, *left]) or _put(run, next(iter(left), None))
    behind = [item for item in answered if not attempt or item.version_id != attempt.version_id]
    return Stage(run, attempt, len(behind), len(answered) + len(left))


def _course_stage(seat: Seat, run: Run) -> Stage:
    opened = openings.open_modules(seat.course_class)
    by_goal = seat.catalogue.by_goal(opened.intersection(run.modules) or opened)
    pool = [item for items in by_goal.values() for item in items]
    knowledge, today = progress.knowledge_of(seat), day_in(seat.course_class)
    attempt = _resumed(seat, run, pool)
    if not attempt and (
        card := knowledge.next_card(pool, today, Random(), beyond_mastery=run.beyond_mastery)
    ):
        attempt = _put(run, seat.catalogue.items[card.id])
    may_go_on = not attempt and bool(knowledge.next_card(pool, today, Random(), beyond_mastery=True))
    return Stage(run, attempt, sum(map(knowledge.has_mastered, by_goal)), len(by_goal), may_go_on)


def _split_quiz(seat: Seat, run: Run) -> tuple[list[Item], list[Item]]:
    """The questions that may be served: those answered in this run, and those not."""
    items = seat.catalogue.items
    questions = _questions_in(run.quiz_id) if run.quiz_id else []
    served = [items[question] for question in questions if question in items]
    answered = set(_questions_answered(run.pk))
    return [item for item in served if item.id in answered], [
        item for item in served if item.id not in answered
    ]


@transaction.atomic
def _finish(seat: Seat, run: Run) -> None:
    run.finished_at = timezone.now()
    is_first = Run.objects.filter(pk=run.pk, finished_at=None).update(finished_at=run.finished_at)
    if is_first and seat.counts and run.quiz:
        scores.request_grade(seat.course_class, run.quiz, seat.user)


def _resumed(seat: Seat, run: Run, pool: Sequence[Item]) -> Attempt | None:
    for attempt in _open_attempt(run.pk):
        if (item := served_item(seat, attempt)) and any(item is each for each in pool):
            return attempt
        run.attempts.filter(pk=attempt.pk).update(is_open=False)
    return None


def _put(run: Run, item: Item | None) -> Attempt | None:
    if item is None:
        return None
    try:
        attempt = Attempt.objects.create(run=run, version_id=item.version_id, seed=randbits(31))
    except IntegrityError:  # Another tab has just put a question.
        return run.attempts.get(is_open=True)
    attempt.is_new = True
    return attempt


@prepared
def _open_attempt(run_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(run=run_id, is_open=True).select_related("report")


@prepared
def _questions_in(quiz_id: UUID) -> QuerySet[QuizItem, int]:
    return QuizItem.objects.filter(quiz=quiz_id).values_list("question", flat=True)


@prepared
def _questions_answered(run_id: int) -> QuerySet[Answer, int]:
    return scores.first_tries(run_id).values_list("attempt__version__question", flat=True)
