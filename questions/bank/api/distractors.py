"""Asking the model for another wrong option, and taking it in as an edit by the person who asked."""

from uuid import UUID

from django.db import transaction

from questions.accounts.models import User
from questions.bank.api import editing, queue, review, storing
from questions.bank.models import Status
from questions.core.errors import UserError
from questions.core.question import Option, Question
from questions.courses.models import Course
from questions.jobs import api as jobs


def ask_for_another(
    course: Course, user: User, question_id: UUID, option_id: str, *, based_on: int
) -> jobs.Job:
    """Raises ``Conflict`` unless ``based_on`` is still the latest version's id."""
    entry = queue.entry_for(course, question_id)
    if entry.version_id != based_on:
        raise review.Conflict(entry)
    text = next((option.text for option in entry.question.options if option.id == option_id), "")
    replaceable(entry, text)
    payload = {"question": str(question_id), "option": text}
    return jobs.start(jobs.Kind.DISTRACTOR, course, user, payload, key=f"distractor:{question_id}")


def replaceable(entry: queue.Entry, text: str) -> Option:
    """The wrong option with this text. Asked again when the job runs, since people may have been quicker."""
    if entry.status == Status.REJECTED:
        raise UserError("The question is rejected, so its options were left alone.")
    if entry.problem:
        raise UserError(f"Edit the question first. {entry.problem}")
    for option in entry.question.options:
        if option.text == text and not option.correct:
            return option
    raise UserError("That is not one of the question's wrong options now, so nothing was replaced.")


def earlier_options(course: Course, question_id: UUID) -> list[str]:
    versions = editing.history(course, question_id)
    return [option.text for version in versions for option in version.question.options]


@transaction.atomic
def store(course: Course, user: User, seen: queue.Entry, revised: Question) -> UUID | None:
    """Return the action for ``review.undo``. Raises ``Conflict`` if the question is no longer as seen."""
    if course.questions.select_for_update().get(uuid=seen.id).status != seen.status:
        raise review.Conflict(queue.entry_for(course, seen.id))
    entry = editing.edit(course, user, seen.id, revised, based_on=seen.version_id)
    storing.store_checks(course, {entry.version_id: revised})
    return review.last_action(course, user, seen.id)
