"""Decides which rows a worker gets next, and takes rows back from workers that are gone."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile
from math import ceil
from typing import Protocol
from uuid import uuid4

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from questions.jobs import bell, transitions
from questions.jobs.claims import LEASE, Claim
from questions.jobs.errors import ClaimLost
from questions.jobs.models import OPEN, Job, State, Step, Work

TRUSTED_AT_FIRST = 4


class BatchLength(Protocol):
    def __call__(self, wanted: Sequence[int], *, missing: int, first: bool) -> int:
        """How many of the next items, which have these sizes, to take at once."""


def claim_next(queue: str, worker: str, batch_length: BatchLength) -> Claim | None:
    """Claim some rows of one job, from the course that has waited longest for this queue."""
    _for_each_claim(_expired(queue), transitions.count_crash)
    served = Job.objects.filter(course=OuterRef("course"), queue=queue, served_at__isnull=False)
    course_served_at = Subquery(served.order_by("-served_at").values("served_at")[:1])
    turns = due_jobs(queue).order_by(
        course_served_at.asc(nulls_first=True), F("served_at").asc(nulls_first=True), "created_at"
    )
    for job_id in turns.values_list("pk", flat=True):
        with suppress(ClaimLost), transitions.locked(job_id) as job:
            if rows := _next_rows(job, batch_length):
                return _take(job, rows, worker)
    return None


def ring_if_due(queue: str) -> None:
    if due_jobs(queue).exists() or _expired(queue).exists():
        bell.ring(queue)


def take_back(worker: str, *, crashed: bool) -> None:
    """Free the rows of a worker that is known to have stopped, without waiting for their leases to end."""
    rows = Work.objects.filter(state=State.RUNNING, worker=worker)
    _for_each_claim(rows, transitions.count_crash if crashed else transitions.requeue)


def _due_rows() -> QuerySet[Work]:
    return Work.objects.filter(state=State.QUEUED, not_before__lte=timezone.now())


def due_jobs(queue: str) -> QuerySet[Job]:
    ahead = Job.objects.filter(
        Q(state=State.RUNNING) | Q(state=State.QUEUED, created_at__lt=OuterRef("created_at")),
        key=OuterRef("key"),
    )
    return Job.objects.filter(
        Exists(_due_rows().filter(job=OuterRef("pk"))),
        Q(state=State.RUNNING) | Q(key="") | ~Exists(ahead),
        state__in=OPEN,
        queue=queue,
    )


def _expired(queue: str) -> QuerySet[Work]:
    return Work.objects.filter(state=State.RUNNING, job__queue=queue, lease_ends__lt=timezone.now())


def _for_each_claim(rows: QuerySet[Work], change: Callable[[Job, QuerySet[Work]], None]) -> None:
    """Change each claim among these rows, if it is still among them once its job is locked."""
    for job_id, token in rows.order_by().values_list("job", "token").distinct():
        with suppress(ClaimLost), transitions.locked(job_id) as job:
            if rows.filter(token=token).exists():
                change(job, job.work.filter(token=token))


def _next_rows(job: Job, batch_length: BatchLength) -> list[Work]:
    due = list(_due_rows().filter(job=job).defer("payload"))
    if not due or due[0].step != Step.ITEM:
        return due[:1]
    held = job.work.aggregate(
        promised=Sum("size", filter=Q(state=State.RUNNING), default=0),
        tried=Sum("size", filter=Q(state=State.DONE, step=Step.ITEM), default=0),
        claims=Count("token", distinct=True),
    )
    # What others hold will deliver at about the rate seen so far, which is taken at first to be in full.
    rate = min(1, (job.done + TRUSTED_AT_FIRST) / (held["tried"] + TRUSTED_AT_FIRST))
    unpromised = job.wanted - job.done - rate * held["promised"]
    if unpromised < 1:
        return []
    # Shares shrink as the job nears its end, so that its workers finish together.
    missing = ceil(unpromised / (held["claims"] + 1))
    trusted = list(takewhile(lambda row: row.crashes < transitions.CRASHES_BEFORE_RUNNING_ALONE, due))
    if not trusted:
        return due[:1]
    first = job.done == 0 and not held["promised"]
    return trusted[: batch_length([row.size for row in trusted], missing=missing, first=first)]


def _take(job: Job, rows: Sequence[Work], worker: str) -> Claim:
    token, now = uuid4(), timezone.now()
    taken = job.work.filter(pk__in=[row.pk for row in rows])
    taken.update(state=State.RUNNING, token=token, worker=worker, lease_ends=now + LEASE)
    job.state, job.served_at = State.RUNNING, now
    job.save()
    return Claim(job, list(taken), token)
