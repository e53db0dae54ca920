"""Appeals against a mark and reports of a bad question: what students send, and what staff do with it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from questions.accounts.models import User
from questions.bank.api import editing, queue
from questions.bank.models import Question, Status, Version
from questions.core.errors import UserError
from questions.core.question import Kind
from questions.courses.models import Course
from questions.formats.markup import escape
from questions.practice.api import evidence, marks, watching
from questions.practice.api.seats import Seat
from questions.practice.api.turns import Turn
from questions.practice.models import Answer, Appeal, Attempt, Report

LONGEST_NOTE = 500


@dataclass(frozen=True, slots=True)
class Appealed:
    """One typed answer to one question, with every appeal for it."""

    question: Question
    answers: list[Answer]

    @property
    def first(self) -> Answer:
        """Deciding on this one decides them all."""
        return self.answers[0]

    @property
    def students(self) -> int:
        return len({answer.attempt.run.user_id for answer in self.answers})


@dataclass(frozen=True, slots=True)
class Reported:
    version: Version
    reports: list[Report]

    @property
    def notes(self) -> list[str]:
        return [report.note for report in self.reports if report.note]

    @property
    def students(self) -> int:
        return len({report.attempt.run.user_id for report in self.reports})


def appealable(turn: Turn) -> Answer | None:
    """Their first try, which is the one that counts, and once that is appealed their latest."""
    wrong = [each for each in turn.answers if each.response and not each.correct]
    if turn.question.kind != Kind.CLOZE or not wrong:
        return None
    return next((each for each in (wrong[0], wrong[-1]) if not each.appeal), None)


def appeal(turn: Turn, number: int) -> None:
    if (answer := appealable(turn)) and answer.number == number:
        answer.appeal = Appeal.WAITING
        answer.save(update_fields=["appeal"])


def report(seat: Seat, attempt: Attempt, note: str = "") -> None:
    """One tap reports the question; a note may follow. One from a preview is closed from the start."""
    note = " ".join(note.split())
    if len(note) > LONGEST_NOTE:
        raise UserError(f"A note can have {LONGEST_NOTE} characters. Shorten it.")
    made, _ = Report.objects.get_or_create(
        attempt=attempt, defaults={"version": attempt.version, "is_open": seat.counts}
    )
    if note:
        made.note = note
        made.save(update_fields=["note"])
    attempt.report = made
    if made.is_open:
        watching.weigh_reports(made.version)


def own_appeals(seat: Seat) -> QuerySet[Answer]:
    own = Answer.objects.filter(attempt__run__user=seat.user, attempt__run__course_class=seat.course_class)
    return own.exclude(appeal="").select_related("attempt__version").order_by("-pk")


def waiting_appeals(course: Course) -> list[Appealed]:
    """The most appealed first."""
    groups: defaultdict[tuple[Question, str], list[Answer]] = defaultdict(list)
    for answer in _waiting(course).select_related("attempt__run", "attempt__version__question__approved"):
        groups[answer.attempt.version.question, evidence.gist(answer.response)].append(answer)
    found = [Appealed(question, answers) for (question, _), answers in groups.items()]
    return sorted(found, key=lambda each: -each.students)


@transaction.atomic
def accept_appeal(course: Course, user: User, answer_id: int) -> None:
    """Add the answer to the question, as an approved edit, and mark everyone's past answers again."""
    appealed = _appealed(course, answer_id)
    entry = queue.entry_for(course, appealed.question.uuid)
    if entry.status != Status.APPROVED or entry.stale:
        raise UserError("This question is waiting for review. Approve it first, then accept the appeal.")
    typed = escape(" ".join(appealed.first.response.split()))
    widened = replace(entry.question, accepted=(*entry.question.accepted, typed))
    editing.edit(course, user, entry.id, widened, based_on=entry.version_id, approve=True)
    marks.credit(appealed.answers)
    marks.mark_again(course.questions.filter(uuid=entry.id))


def decline_appeal(course: Course, answer_id: int) -> None:
    answers = _appealed(course, answer_id).answers
    Answer.objects.filter(pk__in=[answer.pk for answer in answers]).update(appeal=Appeal.DECLINED)


def open_reports(course: Course) -> list[Reported]:
    """The most reported first. Editing or withdrawing a question answers its reports."""
    groups: defaultdict[Version, list[Report]] = defaultdict(list)
    for each in _open(course).select_related("attempt__run", "version__question").order_by("pk"):
        groups[each.version].append(each)
    return sorted((Reported(*group) for group in groups.items()), key=lambda each: -each.students)


def dismiss_reports(course: Course, question_id: UUID) -> None:
    _open(course).filter(version__question=queue.question_for(course, question_id)).update(is_open=False)


def count_waiting(course: Course) -> dict[str, int]:
    return {"appeals": _waiting(course).count(), "reports": _open(course).count()}


def _waiting(course: Course) -> QuerySet[Answer]:
    appealed = Answer.objects.exclude(appeal="").filter(appeal=Appeal.WAITING, counts=True)
    return appealed.filter(
        attempt__version__question__course=course, attempt__version__question__approved__kind=Kind.CLOZE
    ).order_by("pk")


def _open(course: Course) -> QuerySet[Report]:
    return Report.objects.filter(is_open=True, version__approved_of__course=course)


def _appealed(course: Course, answer_id: int) -> Appealed:
    answer = get_object_or_404(Answer, pk=answer_id, attempt__version__question__course=course)
    for appealed in waiting_appeals(course):
        if answer in appealed.answers:
            return appealed
    raise UserError("That appeal has already been decided.")
