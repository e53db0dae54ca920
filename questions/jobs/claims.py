"""A worker's hold on some of a job's rows. Every write goes through it, and only while its token matches."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone

from questions.jobs import transitions
from questions.jobs.errors import ClaimLost
from questions.jobs.models import UNATTENDED, Job, State, Step, Work

LEASE = timedelta(seconds=60)
FIRST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(hours=1)
MOST_RETRIES = 5  # About five minutes.
MOST_UNATTENDED_RETRIES = 32  # About a day.


@dataclass(frozen=True)
class Claim:
    job: Job
    """As it was when claimed."""
    rows: Sequence[Work]
    token: UUID
    taken_at: datetime = field(default_factory=timezone.now)

    @property
    def payload(self) -> dict[str, Any]:
        return dict(self.job.payload)

    @property
    def step(self) -> Step:
        return Step(self.rows[0].step)

    @contextmanager
    def committing(self) -> Iterator[Job]:
        """A transaction that runs only while the claim holds. Yields the job as it is now, and saves it."""
        with transitions.locked(self.job.pk) as job:
            if not self._held.update(lease_ends=timezone.now() + LEASE):
                raise ClaimLost
            yield job
            job.save()

    def is_held(self) -> bool:
        return self._held.exists()

    def renew(self) -> None:
        with self.committing():
            pass

    def report(self, *, stage: str | None = None, done: int | None = None, wanted: int | None = None) -> None:
        """Show progress. This is also how a long handler learns of a cancel: it raises ClaimLost."""
        with self.committing() as job:
            job.stage = job.stage if stage is None else stage
            job.wanted = job.wanted if wanted is None else wanted
            if done is not None:
                job.done = done
                _estimate(job, self._seconds)

    def finish(self, message: str = "") -> None:
        with self.committing() as job:
            self._held.update(state=State.DONE, error="", **transitions.UNCLAIMED)
            transitions.end(job, State.DONE, message)

    def split(self, job: Job, items: Iterable[tuple[Any, int]]) -> None:
        """Inside ``committing``: finish the opening row, and add an item per (payload, size), in order."""
        self.add_items(items)
        self._held.update(state=State.DONE, **transitions.UNCLAIMED)
        transitions.move_on(job)

    def add_items(self, items: Iterable[tuple[Any, int]]) -> None:
        """Inside ``committing``: queue them behind the job's other items."""
        Work.objects.bulk_create(
            Work(job=self.job, step=Step.ITEM, payload=item, size=size) for item, size in items
        )

    def finish_items(self, job: Job, *, added: int) -> None:
        """Inside ``committing``, after storing the results, so that they commit with their rows."""
        self._held.update(state=State.DONE, **transitions.UNCLAIMED)
        job.done += added
        job.item_seconds += self._seconds
        _estimate(job, job.item_seconds / _share_of_workers(job))
        transitions.move_on(job)

    def fail(self, reason: str) -> None:
        """Fail the whole job."""
        with self.committing() as job:
            self._held.update(state=State.FAILED, error=reason, **transitions.UNCLAIMED)
            transitions.end(job, State.FAILED, reason)

    def fail_rows(self, reason: str) -> None:
        """Fail only what is to blame. The rows of a batch first run alone, to find out which that is."""
        with self.committing() as job:
            if len(self.rows) > 1:
                transitions.requeue(job, self._held, crashes=transitions.CRASHES_BEFORE_RUNNING_ALONE)
            else:
                transitions.give_up(job, self._held, reason)

    def postpone(self, seconds: float) -> None:
        with self.committing() as job:
            transitions.requeue(job, self._held, delay=timedelta(seconds=seconds))

    def retry_later(self, reason: str) -> None:
        retries = max(row.retries for row in self.rows)
        if retries >= (MOST_UNATTENDED_RETRIES if self.job.kind in UNATTENDED else MOST_RETRIES):
            self.fail(reason)
            return
        delay = min(FIRST_RETRY * 2**retries, LONGEST_RETRY) * random.uniform(0.8, 1.2)
        with self.committing() as job:
            job.stage = f"{reason} It will be tried again."
            transitions.requeue(job, self._held, delay=delay, retries=F("retries") + 1, error=reason)

    @property
    def _held(self) -> QuerySet[Work]:
        return Work.objects.filter(token=self.token)

    @property
    def _seconds(self) -> float:
        return (timezone.now() - self.taken_at).total_seconds()


def _estimate(job: Job, seconds_so_far: float) -> None:
    if 0 < job.done < job.wanted:
        job.expected_at = timezone.now() + timedelta(
            seconds=seconds_so_far / job.done * (job.wanted - job.done)
        )
    else:
        job.expected_at = None


def _share_of_workers(job: Job) -> float:
    """How many workers this job can count on, since the queue's running jobs take turns."""
    others = (
        Work.objects.filter(state=State.RUNNING, job__queue=job.queue).order_by().values("token").distinct()
    )
    return (others.count() + 1) / Job.objects.filter(state=State.RUNNING, queue=job.queue).count()
