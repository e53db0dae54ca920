"""A student at one question: answering, trying again, checking an open answer and moving on."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import Http404

from questions.core.errors import UserError
from questions.core.marking import layout
from questions.core.question import Kind, Question
from questions.practice.api import marks, runs, watching
from questions.practice.api.catalogue import Item
from questions.practice.api.seats import Seat
from questions.practice.models import Answer, Attempt
from questions.prepared import prepared

MOST_TRIES = 10
LONGEST = {Kind.CLOZE: 200, Kind.OPEN: 5000}


class Gone(UserError):
    """The page shows a question that is no longer the student's current one."""


@dataclass(frozen=True, slots=True)
class Turn:
    attempt: Attempt
    item: Item
    question: Question
    answers: list[Answer]

    @property
    def last(self) -> Answer | None:
        return self.answers[-1] if self.answers else None

    @property
    def awaits_self_check(self) -> bool:
        return self.last is not None and self.last.correct is None

    @property
    def is_settled(self) -> bool:
        """There are no more tries, and only now may the key be shown."""
        return self.last is not None and (
            any(answer.correct for answer in self.answers)
            or self.attempt.revealed
            or self.question.kind == Kind.OPEN
            or not self.last.response
            or len(self.answers) >= MOST_TRIES
        )


def own_attempt(seat: Seat, attempt_id: UUID) -> Attempt:
    for attempt in _attempt(attempt_id):
        if (attempt.run.user_id, attempt.run.course_class_id) == (seat.user.pk, seat.course_class.pk):
            return attempt
    raise Http404("You have not been asked that question.")


def turn_at(seat: Seat, attempt: Attempt) -> Turn:
    if not attempt.is_open:
        raise Gone("You had already moved on from that question, perhaps in another tab.")
    if (item := runs.served_item(seat, attempt)) is None:
        raise Gone("That question has just been changed or withdrawn, so here is what comes next.")
    return Turn(
        attempt, item, seat.catalogue.wording(item), [] if attempt.is_new else _answers_to(attempt.pk)
    )


def read_response(turn: Turn, *, picks: Sequence[int] = (), typed: str = "") -> str:
    """``picks`` are positions in the order shown."""
    question, seed = turn.question, turn.attempt.seed
    if question.kind == Kind.CHOICE:
        return layout.choice_response(question, seed, picks)
    if question.kind == Kind.MATCHING:
        return layout.matching_response(question, seed, picks)
    if not (typed := typed.strip()):
        raise UserError("Type your answer first.")
    if len(typed) > LONGEST[question.kind]:
        raise UserError(f"An answer here can have {LONGEST[question.kind]:,} characters. Shorten it.")
    return typed


def answer(seat: Seat, turn: Turn, number: int, response: str) -> Answer | None:
    """Record try ``number``, and return what stands as that try: the first to arrive, however many do.

    An empty response means "I don't know".
    """
    if number == len(turn.answers) + 1 and not turn.is_settled:
        correct = marks.mark(seat.course_class.course, turn.question, response)
        try:
            made = Answer.objects.create(
                attempt=turn.attempt, number=number, response=response, correct=correct, counts=seat.counts
            )
        except IntegrityError:  # Another tap came first.
            made = turn.attempt.answers.get(number=number)
        turn.answers.append(made)
    if number == 1 and turn.answers:
        runs.finish_if_done(seat, turn.attempt.run)
        if seat.counts:
            watching.notice_answer(seat.course_class)
    return next((each for each in turn.answers if each.number == number), None)


def check_own_answer(turn: Turn, *, correct: bool) -> None:
    if turn.last and turn.awaits_self_check:
        turn.attempt.answers.filter(correct=None).update(correct=correct)
        turn.last.refresh_from_db(fields=["correct"])


def reveal(turn: Turn) -> None:
    require_an_answer(turn)
    turn.attempt.revealed = True
    turn.attempt.save(update_fields=["revealed"])


def move_on(attempt: Attempt) -> None:
    """Does nothing the second time, so a double tap skips no question."""
    if attempt.is_open and any(each.correct is not None for each in _answers_to(attempt.pk)):
        Attempt.objects.filter(pk=attempt.pk).update(is_open=False)


def require_an_answer(turn: Turn) -> None:
    if not turn.answers:
        raise UserError("Answer the question first.")


@prepared
def _attempt(attempt_id: UUID) -> QuerySet[Attempt]:
    return Attempt.objects.filter(pk=attempt_id).select_related("run", "report")


@prepared
def _answers_to(attempt_id: UUID) -> QuerySet[Answer]:
    return Answer.objects.filter(attempt=attempt_id).order_by("number")
