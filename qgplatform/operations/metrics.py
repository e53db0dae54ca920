"""Figures for Prometheus. They are read from the database, so every web process gives the same ones."""

import shutil
from collections.abc import Iterator
from itertools import product

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.models import Count
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from lti.models import Grade
from questions.bank.models import Question, Status
from questions.courses.models import Course
from questions.jobs import bell
from questions.jobs.load import load_of
from questions.jobs.models import Job, Kind, Queue, State


class SiteCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            stored = [*_queues(), *_contents()]
        except DatabaseError:
            stored = []
        yield GaugeMetricFamily("qg_database_up", "1 if the database answers.", bool(stored))
        yield GaugeMetricFamily("qg_broker_up", "1 if the broker answers.", not bell.broker_fault())
        free = shutil.disk_usage(settings.DATA_DIR).free
        yield GaugeMetricFamily("qg_disk_free_bytes", "Room on the data folder's disk.", free)
        yield from stored


def _queues() -> list[GaugeMetricFamily]:
    busy = GaugeMetricFamily("qg_queue_busy_workers", "Workers that hold some work.", labels=["queue"])
    due = GaugeMetricFamily("qg_queue_due_jobs", "Jobs with work that no worker holds.", labels=["queue"])
    wait = GaugeMetricFamily(
        "qg_queue_wait_seconds", "The longest that a due job has waited for its next turn.", labels=["queue"]
    )
    for queue in Queue.values:
        load = load_of(queue)
        busy.add_metric([queue], load.busy_workers)
        due.add_metric([queue], load.due_jobs)
        wait.add_metric([queue], load.longest_wait.total_seconds())
    return [busy, due, wait]


def _contents() -> Iterator[GaugeMetricFamily]:
    # Empty series are given too, since an alert cannot see a rise from a series that was absent.
    jobs = GaugeMetricFamily("qg_jobs", "Jobs on record.", labels=["kind", "state"])
    rows = Job.objects.values_list("kind", "state").annotate(count=Count("*"))
    counts = {(kind, state): count for kind, state, count in rows}
    for labels in product(Kind.values, State.values):
        jobs.add_metric(labels, counts.get(labels, 0))
    yield jobs

    questions = GaugeMetricFamily("qg_questions", "Questions in all banks.", labels=["status"])
    by_status = dict(Question.objects.values_list("status").annotate(count=Count("*")))
    for status in Status.values:
        questions.add_metric([status], by_status.get(status, 0))
    yield questions

    yield GaugeMetricFamily("qg_courses", "Courses.", Course.objects.count())
    undelivered = Grade.objects.exclude(problem="").count()
    yield GaugeMetricFamily("qg_undelivered_grades", "Grades that an LMS has not taken.", undelivered)
