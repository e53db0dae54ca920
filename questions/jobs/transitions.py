"""Changes of state that several callers share. Each needs the job's lock, which also guards its rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from questions.jobs import bell
from questions.jobs.errors import ClaimLost
from questions.jobs.models import OPEN, Job, State, Step, Work

UNCLAIMED: dict[str, Any] = {"token": None, "worker": "", "lease_ends": None}
CRASHES_BEFORE_RUNNING_ALONE = 2
MOST_FAILED_ITEMS = 5
"""More than this, and the fault is unlikely to lie in the items."""


@contextmanager
def locked(job_id: UUID) -> Iterator[Job]:
    with transaction.atomic():
        job = Job.objects.select_for_update().filter(pk=job_id).first()
        if job is None:
            raise ClaimLost
        yield job


def end(job: Job, state: State, message: str = "") -> None:
    job.work.filter(state__in=OPEN).update(state=State.CANCELLED, **UNCLAIMED)
    if state == State.DONE:
        # Items hold copies of the course's text, and only a retry would need them.
        job.work.filter(step=Step.ITEM).exclude(state=State.FAILED).delete()
    job.state, job.message, job.finished_at = state, message, timezone.now()
    job.stage, job.expected_at = "", None
    job.save()


def move_on(job: Job) -> None:
    """After a change to its rows, end the job if it has enough, or close it if nothing is left to try."""
    if job.done >= job.wanted:
        end(job, State.DONE)
    elif not job.work.filter(state__in=OPEN).exists():
        job.work.create(step=Step.CLOSING)


def requeue(job: Job, rows: QuerySet[Work], *, delay: timedelta = timedelta(), **changes: object) -> None:
    rows.update(state=State.QUEUED, not_before=timezone.now() + delay, **UNCLAIMED, **changes)
    job.expected_at = None
    job.save()
    if not delay:
        bell.ring(job.queue)


def give_up(job: Job, rows: QuerySet[Work], reason: str) -> None:
    """Fail these rows. One bad item costs only that item."""
    rows.update(state=State.FAILED, error=reason, **UNCLAIMED)
    failed = job.work.filter(state=State.FAILED)
    if failed.exclude(step=Step.ITEM).exists() or failed.count() > MOST_FAILED_ITEMS:
        end(job, State.FAILED, reason)
    else:
        move_on(job)


def count_crash(job: Job, rows: QuerySet[Work]) -> None:
    """These rows' worker died. A row that has seen two such deaths runs alone, and fails at a third."""
    if rows.filter(crashes__gte=CRASHES_BEFORE_RUNNING_ALONE).exists():
        reason = (
            "The worker stopped three times on this work, which usually means that the server ran out of "
            "memory or time; ask an administrator to look at its log."
        )
        give_up(job, rows, reason)
    else:
        requeue(job, rows, crashes=F("crashes") + 1)
