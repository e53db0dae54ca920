"""One job on one worker and on eight, with PostgreSQL, Redis and a fake endpoint that takes its time.

The workers, their claims and the remote client are real. A draft is two requests, and every other one is
kept. The helper models are left out, since eight workers would run them on eight machines.
"""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, redirect_stdout
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from benchmarks.figures import Figure
from benchmarks.large_course import temporary_site
from questions.core.order import Order

if TYPE_CHECKING:
    from questions.courses.models import Course
    from questions.jobs.models import Job

WORKERS, CONCURRENCY = 8, 4
PASSAGES_PER_QUESTION = 3
SMALL_JOB = 3


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--count", type=int, default=400, help="questions in the large job")
    parser.add_argument("--latency", type=float, default=0.5, help="the endpoint's seconds for a reply")


def run(arguments: Namespace) -> Iterator[Figure]:
    with temporary_site(), redirect_stdout(sys.stderr):
        figures = _measure(arguments.count, arguments.latency)
    yield from figures


def _measure(count: int, latency: float) -> list[Figure]:
    from questions.jobs import api as jobs
    from questions.jobs.models import ModelReport
    from tests import factories
    from tests.fakes.endpoint import completion, endpoint
    from tests.services import Redis, postgres_server, wait_for
    from tests.site import Site

    def slowly(_request: object) -> object:
        time.sleep(latency)
        return completion("A")

    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        variables = {
            "DATABASE_URL": stack.enter_context(postgres_server()),
            "REDIS_URL": stack.enter_context(Redis()).url,
            "QG_REMOTE_URL": stack.enter_context(endpoint(slowly)),
            "QG_REMOTE_CONCURRENCY": str(CONCURRENCY),
        }
        site = stack.enter_context(Site(folder, program=["-m", "tests.fakes.remote_drafts"], **variables))
        stack.enter_context(site.shared_with_this_process())
        wait_for(ModelReport.objects.exists)
        alone = _seconds(_start(_course(count), count))

        large_course, small_course = _course(count), _course(SMALL_JOB)
        large = _start(large_course, count)
        wait_for(lambda: jobs.get_job(large_course, large.pk).done)
        small = _seconds(_start(small_course, SMALL_JOB))
        jobs.cancel(large, factories.instructor_of(large_course))

        for _ in range(WORKERS - 1):
            worker = stack.enter_context(site.command("worker", "models", stdout=sys.stderr))
            stack.callback(worker.kill)
        wait_for(lambda: ModelReport.objects.count() == WORKERS, seconds=600)
        _seconds(_start(_course(count // 2), count // 2))  # So that each has imported what it needs.
        together = _seconds(_start(_course(count), count))
    return [
        Figure(f"{count} questions on one worker", alone, "s"),
        Figure(f"on {WORKERS} workers", together, "s"),
        Figure(f"{WORKERS} workers against one", alone / together, "x", at_least=7),
        Figure(f"{SMALL_JOB} questions for another course, while one worker does that job", small, "s"),
        Figure("that against the large job's time", small / alone, "x", at_most=0.2),
    ]


def _course(questions: int) -> "Course":
    from tests import factories

    content = factories.plain_course()
    texts = (
        f"Fact {at} is {'BARREN' if at % 2 else 'kept'}." for at in range(PASSAGES_PER_QUESTION * questions)
    )
    passages = tuple(replace(content.passages[0], text=text) for text in texts)
    return factories.make_course(content=replace(content, passages=passages))


def _start(course: "Course", count: int) -> "Job":
    from questions.jobs import api as jobs
    from tests import factories

    return jobs.start_generation(course, factories.instructor_of(course), Order(count))


def _seconds(job: "Job") -> float:
    while job.is_open:
        time.sleep(0.5)
        job.refresh_from_db()
    if job.done != job.wanted:
        raise RuntimeError(f"The job wrote {job.done} of {job.wanted} questions: {job.message}")
    return (job.finished_at - job.created_at).total_seconds()
