"""Whether what is in a Canvas course is current, as far as is known without calling Canvas."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import F

from lti.canvas.models import CanvasCourse, PushedQuiz
from lti.canvas.pushing import PRESS_SAVE, destination, job_key
from questions.bank.api.quizzes import summaries
from questions.bank.models import Quiz
from questions.jobs.api import Job, State

LEFT_UNPUBLISHED = "The quiz stays unpublished in Canvas until it has been sent in full."


class Standing(StrEnum):
    NOT_SENT = "not sent"
    SENDING = "sending"
    UNFINISHED = "unfinished"
    DIFFERS = "not current"
    CURRENT = "current"


@dataclass(frozen=True, slots=True)
class CopyStatus:
    quiz: Quiz
    size: int
    pushed: PushedQuiz | None
    job: Job | None
    """The latest push."""
    is_current: bool

    @property
    def standing(self) -> Standing:
        if self.job and self.job.state != State.DONE:
            return Standing.SENDING if self.job.is_open else Standing.UNFINISHED
        if self.pushed is None:
            return Standing.NOT_SENT
        return Standing.CURRENT if self.is_current else Standing.DIFFERS

    @property
    def is_new(self) -> bool:
        return self.standing is Standing.NOT_SENT and self.size > 0

    @property
    def url(self) -> str:
        return self.pushed.url if self.pushed else ""

    @property
    def advice(self) -> str:
        if self.pushed is None or self.standing is Standing.SENDING:
            return ""
        return (
            LEFT_UNPUBLISHED if self.pushed.owes_publishing else PRESS_SAVE if self.pushed.needs_save else ""
        )


def copy_statuses(place: CanvasCourse, quizzes: Iterable[Quiz]) -> list[CopyStatus]:
    summed = summaries(quizzes)
    keys = {each.quiz: job_key(each.quiz, place) for each in summed}
    pushed = {each.quiz_id: each for each in place.quizzes.filter(quiz__in=keys).exclude(remote_id=None)}
    jobs = Job.objects.filter(course=place.course_id, key__in=keys.values())
    latest = {job.key: job for job in jobs.order_by(F("finished_at").asc(nulls_last=True))}
    return [
        CopyStatus(
            each.quiz,
            each.size,
            pushed.get(each.quiz.pk),
            latest.get(keys[each.quiz]),
            any(copy.current for copy in each.copies if copy.destination == destination(place)),
        )
        for each in summed
    ]
