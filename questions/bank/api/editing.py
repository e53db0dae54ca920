"""Writing and editing by hand. An edit reaches quizzes and students only once it is approved."""

from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID, uuid4

from django.db import transaction
from django.shortcuts import get_object_or_404

from questions.accounts.models import User
from questions.bank.api import queue, review, storing
from questions.bank.models import Decision, Origin, Question, Status
from questions.bank.wording import check_answerable, tidy, to_plain, unsaved_version
from questions.core import question as plain
from questions.core.errors import UserError
from questions.core.flaws import find_flaws
from questions.courses.api import content
from questions.courses.models import Course


@dataclass(frozen=True, slots=True)
class Event:
    decision: Decision
    user: str
    reason: str
    at: datetime
    undone: bool


@dataclass(frozen=True, slots=True)
class PastVersion:
    id: int
    number: int
    question: plain.Question
    author: str
    written_at: datetime
    latest: bool
    approved: bool
    events: tuple[Event, ...]


def flaws_in(draft: plain.Question) -> tuple[str, ...]:
    """Check a draft as it is being typed. Nothing is stored."""
    return find_flaws(tidy(draft))


@transaction.atomic
def write(course: Course, user: User, draft: plain.Question, *, approve: bool = False) -> queue.Entry:
    """Add a question of the user's own. Of the draft's source only the section's key is read."""
    source = plain.Source()
    if draft.source.section:
        section = content.sections(course).filter(key=draft.source.section).first()
        if section is None:
            raise UserError("That section is no longer in the course. Choose another.")
        source = plain.Source(path=tuple(section.path), section=section.key)
    blank = plain.Question(id="", kind=draft.kind, stem="", method=Origin.WRITTEN, source=source)
    [question] = storing.add_questions(course, [_reworded(course, blank, draft)], Origin.WRITTEN, author=user)
    if approve:
        review.apply(course, user, [question.version.pk], Decision.APPROVE, batch=uuid4())
    return queue.entry_for(course, question.uuid)


@transaction.atomic
def edit(
    course: Course,
    user: User,
    question_id: UUID,
    draft: plain.Question,
    *,
    based_on: int,
    approve: bool = False,
    seen_as: Status | None = None,
) -> queue.Entry:
    """Make a new version. Raises ``Conflict`` unless ``based_on`` is still the latest version's id.

    Given the status that the user saw, it also does if the question has since been rejected.
    """
    question = get_object_or_404(course.questions.select_for_update(), uuid=question_id)
    if question.status == Status.REJECTED and seen_as not in (None, Status.REJECTED):
        message = "This question was rejected while you were editing it, so your edit is not saved yet."
        raise review.Conflict(queue.entry_for(course, question_id), message)
    current = to_plain(question.version, question)
    wording = _reworded(course, current, draft)
    batch = uuid4()
    # The same text sent twice, as after a lost reply, is neither a new version nor a conflict.
    if not _same_wording(wording, current):
        if question.latest_id != based_on:
            raise review.Conflict(queue.entry_for(course, question_id))
        _add_version(question, wording, user, batch)
    if approve:
        review.apply(course, user, [question.version.pk], Decision.APPROVE, batch=batch)
    return queue.entry_for(course, question_id)


def restore(course: Course, user: User, question_id: UUID, version_id: int, *, based_on: int) -> queue.Entry:
    """Bring back an earlier wording, as an edit."""
    question = queue.question_for(course, question_id)
    version = get_object_or_404(question.versions, pk=version_id)
    return edit(course, user, question_id, to_plain(version, question), based_on=based_on)


def history(course: Course, question_id: UUID) -> list[PastVersion]:
    """Every version, newest first, with what people did to it."""
    question = queue.question_for(course, question_id)
    versions = question.versions.select_related("author").prefetch_related("scores", "reviews__user")
    return [
        PastVersion(
            id=version.pk,
            number=version.number,
            question=to_plain(version, question),
            author=str(version.author or ""),
            written_at=version.created_at,
            latest=version.pk == question.latest_id,
            approved=version.pk == question.approved_id,
            events=tuple(
                Event(
                    Decision(row.decision),
                    str(row.user or ""),
                    row.reason,
                    row.created_at,
                    bool(row.undone_at),
                )
                for row in sorted(version.reviews.all(), key=lambda row: row.pk)
            ),
        )
        for version in versions.order_by("-number")
    ]


def _reworded(course: Course, current: plain.Question, draft: plain.Question) -> plain.Question:
    """The draft's words on the current question. Scores and the recipe belonged to the old words."""
    wording = replace(
        tidy(draft),
        id=current.id,
        method=current.method,
        source=current.source,
        scores=plain.Scores(),
        recipe=None,
    )
    check_answerable(wording)
    objective = draft.objective or None
    if (
        objective not in (None, current.objective)
        and not content.objectives(course).filter(key=objective).exists()
    ):
        raise UserError("That objective is not in the course. Choose another.")
    # An option sent without its id keeps the one that it had under the same text.
    ids = {option.text: option.id for option in current.options}
    options = tuple(replace(option, id=option.id or ids.get(option.text, "")) for option in wording.options)
    return replace(wording, objective=objective, options=options, flaws=find_flaws(wording))


def _same_wording(wording: plain.Question, current: plain.Question) -> bool:
    return wording == replace(tidy(current), scores=wording.scores, recipe=None, flaws=wording.flaws)


def _add_version(question: Question, wording: plain.Question, user: User, batch: UUID) -> None:
    version = unsaved_version(question, wording, number=question.versions.count() + 1, author=user)
    version.save()
    [note] = review.record([question], user, Decision.EDIT, batch=batch)
    note.version = version
    note.save()
    question.latest, question.status, question.objective = version, Status.WAITING, version.objective
    question.save(update_fields=["latest", "status", "objective"])
