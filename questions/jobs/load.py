"""How busy a queue is, for those who watch the site."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Min
from django.db.models.functions import Coalesce
from django.utils import timezone

from questions.jobs import scheduling
from questions.jobs.models import State, Work


@dataclass(frozen=True)
class Load:
    busy_workers: int
    due_jobs: int
    longest_wait: timedelta


def load_of(queue: str) -> Load:
    now = timezone.now()
    held = Work.objects.filter(state=State.RUNNING, job__queue=queue, lease_ends__gt=now)
    due = scheduling.due_jobs(queue).aggregate(
        count=Count("*"), since=Min(Coalesce("served_at", "created_at"))
    )
    return Load(
        held.order_by().values("worker").distinct().count(), due["count"], now - (due["since"] or now)
    )
