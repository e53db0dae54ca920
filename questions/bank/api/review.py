"""Approving and rejecting, and taking either back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.http import Http404
from django.utils import timezone

from questions.accounts.models import User
from questions.bank.api import queue
from questions.bank.models import Decision, Edition, Origin, Question, QuizItem, Review, Status, Version
from questions.bank.sources import Sources
from questions.bank.wording import problem_with, to_plain
from questions.core.errors import UserError
from questions.courses.api.imports import ROWS_PER_TRANSACTION
from questions.courses.models import Course, Role
from questions.jobs import api as jobs

OUTCOMES = {
    Decision.APPROVE: Status.APPROVED,
    Decision.REJECT: Status.REJECTED,
    Decision.REOPEN: Status.WAITING,
}


class Conflict(UserError):
    """The question moved on while someone was looking at it. ``current`` is how it stands now."""

    def __init__(self, current: queue.Entry, message: str = "") -> None:
        who = current.author or "Someone"
        super().__init__(message or f"{who} changed this question while you had it open. Look at it again.")
        self.current = current


@dataclass(frozen=True, slots=True)
class Action:
    """One press of a key or a button, which can be undone as a whole."""

    id: UUID
    decision: Decision
    questions: tuple[UUID, ...]
    """Those that it changed."""
    passed_over: int = 0
    """How many could not be approved, because they have a ``problem``."""
    left_alone: int = 0
    """How many were new or changed since the user looked, or had already been decided the other way."""


def decide(
    course: Course,
    user: User,
    version_ids: Sequence[int],
    decision: Decision,
    *,
    reason: str = "",
    seen_as: Status | None = None,
    seen_at: datetime | None = None,
) -> Action:
    """Decide on the wordings that the user saw. If one has since been edited, nothing is done.

    Given the status that the user saw, nor is it if someone has since decided otherwise.
    Given instead when they saw them, those that someone else has reviewed since are left alone.
    """
    seen = Version.objects.filter(question__course=course, pk__in=version_ids)
    if seen.count() != len(set(version_ids)):
        raise Http404("This course has no such question.")
    if outdated := seen.filter(latest_of=None).select_related("question").first():
        raise Conflict(queue.entry_for(course, outdated.question.uuid))
    questions = Question.objects.filter(latest__in=version_ids)
    if seen_as and (disputed := questions.exclude(status__in=[seen_as, OUTCOMES[decision]]).first()):
        raise Conflict(
            queue.entry_for(course, disputed.uuid),
            f"Someone else has just marked this question as {disputed.status}. Its history says who and why.",
        )
    return _decide(course, user, questions, decision, reason, spared=_changed_since(seen_at, user))


def decide_all(
    course: Course,
    user: User,
    filters: queue.Filters,
    decision: Decision,
    *,
    reason: str = "",
    seen_at: datetime | None = None,
) -> Action:
    """Decide on everything that the filters match, but for what has arrived or changed since ``seen_at``.

    An approval or a rejection is reversed only if the filters ask for that status, or for stale questions.
    """
    spared = _changed_since(seen_at, user)
    if decision != Decision.REOPEN and not (filters.status or filters.stale):
        spared |= ~Q(status__in=[Status.WAITING, OUTCOMES[decision]])
    return _decide(course, user, queue.find(course, filters), decision, reason, spared=spared)


@transaction.atomic
def undo(course: Course, user: User, action_id: UUID | None = None) -> Action:
    """Take back an action of the user's own, by default the last. Questions touched since are left alone."""
    own = Review.objects.filter(user=user, question__course=course, undone_at=None)
    later = Review.objects.filter(question=OuterRef("question"), pk__gt=OuterRef("pk"), undone_at=None)
    untouched_since = ~Exists(later.exclude(batch=OuterRef("batch")))
    last = own.filter(Q(batch=action_id) if action_id else untouched_since).order_by("pk").last()
    if last is None:
        raise UserError("There is nothing of yours to undo.")
    batch = Review.objects.filter(batch=last.batch, undone_at=None)
    reversible = batch.filter(untouched_since)
    questions = Question.objects.filter(pk__in=reversible.values("question"))
    restored = tuple(questions.select_for_update().values_list("uuid", flat=True))
    if not restored:
        current = queue.entry_for(course, last.question.uuid)
        raise Conflict(current, "This question has been changed or reviewed since, so that cannot be undone.")

    before = batch.filter(question=OuterRef("pk")).order_by("pk")
    questions.update(
        status=Subquery(before.values("status_before")[:1]),
        latest=Subquery(before.values("latest_before")[:1]),
        objective=Subquery(before.values("latest_before__objective")[:1]),
        approved=Subquery(before.values("approved_before")[:1]),
        confirmed_for=Subquery(before.values("confirmed_before")[:1]),
    )
    _begin_edition(course)
    _follow_approval(course, questions)
    reversible.update(undone_at=timezone.now())
    return Action(last.batch, Decision(last.decision), restored)


def last_action(course: Course, user: User, question_id: UUID) -> UUID | None:
    """The id, for ``undo``, of the last thing that the user did to this question and has not taken back."""
    own = queue.question_for(course, question_id).reviews.filter(user=user, undone_at=None)
    return own.order_by("pk").values_list("batch", flat=True).last()


def record(
    questions: Sequence[Question], user: User | None, decision: Decision, *, batch: UUID, reason: str = ""
) -> list[Review]:
    """Unsaved reviews that note each question's state before a change."""
    return [
        Review(
            question=question,
            version_id=question.latest_id,
            user=user,
            decision=decision,
            reason=reason.strip(),
            batch=batch,
            status_before=question.status,
            latest_before_id=question.latest_id,
            approved_before_id=question.approved_id,
            confirmed_before=question.confirmed_for,
        )
        for question in questions
    ]


@transaction.atomic
def apply(
    course: Course,
    user: User | None,
    version_ids: Sequence[int],
    decision: Decision,
    *,
    batch: UUID,
    reason: str = "",
) -> list[UUID]:
    """Decide on those of the versions that are still the latest, as part of an action.

    There is no user when the product itself sends a question back to review.
    """
    sources = Sources(course)
    makes_a_difference = ~Q(status=OUTCOMES[decision])
    if decision == Decision.APPROVE:
        makes_a_difference |= sources.stale
    elif decision == Decision.REOPEN:
        makes_a_difference |= Q(approved__isnull=False)
    locked = list(Question.objects.filter(makes_a_difference, latest__in=version_ids).select_for_update())
    questions = Question.objects.filter(pk__in=[question.pk for question in locked])
    Review.objects.bulk_create(record(locked, user, decision, batch=batch, reason=reason))
    if any(decision == Decision.APPROVE or question.approved_id for question in locked):
        _begin_edition(course)
    if decision == Decision.APPROVE:
        questions.update(status=Status.APPROVED, approved=F("latest"), confirmed_for=sources.section_digest)
        _follow_approval(course, questions)
    else:
        questions.update(status=OUTCOMES[decision], approved=None)
    return [question.uuid for question in locked]


def _decide(
    course: Course, user: User, questions: QuerySet[Question], decision: Decision, reason: str, *, spared: Q
) -> Action:
    left_alone = questions.filter(spared).exclude(status=OUTCOMES[decision]).count() if spared else 0
    questions = questions.exclude(spared)
    problems = _unanswerable(questions) if decision == Decision.APPROVE else {}
    version_ids = [each for each in questions.values_list("latest", flat=True) if each not in problems]
    if problems and not version_ids:
        raise UserError(next(iter(problems.values())))
    batch = uuid4()
    changed: list[UUID] = []
    for start in range(0, len(version_ids), ROWS_PER_TRANSACTION):
        some = version_ids[start : start + ROWS_PER_TRANSACTION]
        changed += apply(course, user, some, decision, batch=batch, reason=reason)
    return Action(batch, decision, tuple(changed), passed_over=len(problems), left_alone=left_alone)


def _changed_since(moment: datetime | None, user: User) -> Q:
    if moment is None:
        return Q()
    later = Review.objects.filter(Q(created_at__gt=moment) | Q(undone_at__gt=moment), question=OuterRef("pk"))
    return Q(latest__created_at__gt=moment) | Q(Exists(later.exclude(user=user)))


def _unanswerable(questions: QuerySet[Question]) -> dict[int, str]:
    """What to say of each, by version id. Only an imported question can reach the bank without a key."""
    imported = questions.filter(origin=Origin.IMPORTED).select_related("latest", "passage")
    return {
        question.version.pk: f"Edit “{question.version}” before approving it. {problem}"
        for question in imported.prefetch_related("latest__scores")
        if (problem := problem_with(to_plain(question.version, question)))
    }


def _begin_edition(course: Course) -> None:
    Edition.objects.bulk_create(
        [Edition(course=course)], update_conflicts=True, unique_fields=["course"], update_fields=["stamp"]
    )


def _follow_approval(course: Course, questions: QuerySet[Question]) -> None:
    """Quizzes take the approved wording. If an edit may have mended a key, past answers are marked again."""
    approved = Question.objects.filter(pk=OuterRef("question")).values("approved")
    QuizItem.objects.filter(question__in=questions.exclude(approved=None)).update(version=Subquery(approved))
    edited = Version.objects.filter(question__in=questions, number__gt=1)
    if course.memberships.filter(role=Role.STUDENT).exists() and edited.exists():
        jobs.start(jobs.Kind.ANSWERS, course, None, {}, key=f"answers:{course.pk}")
