"""How each way that a handler can end shows on its job."""

import errno
import threading
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from lti.outbound import LmsError
from questions.core.errors import UserError
from questions.jobs import api
from questions.jobs.api import Kind, NotReady, State, TryLater
from tests.factories import instructor_of, make_course
from tests.jobs import run_due_work
from tests.services import wait_for
from workers import tasks

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def run_with(monkeypatch):
    """Run a job whose handler is the given function, for so many rounds of waiting, and return the job."""

    def run(handler, *, kind=Kind.PUSH, rounds=1):
        monkeypatch.setattr(tasks, "handler_under_test", handler, raising=False)
        monkeypatch.setitem(tasks.HANDLERS, kind, "workers.tasks.handler_under_test")
        job = api.start(kind, make_course(empty=True), None, {})
        for _ in range(rounds):
            run_due_work(after=timedelta(hours=2))
        job.refresh_from_db()
        return job

    return run


def raising(*errors):
    """A handler that raises these in turn, and then succeeds."""
    remaining = iter(errors)

    def handler(claim):
        if error := next(remaining, None):
            raise error
        return "Sent."

    return handler


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (UserError("Connect to Canvas first."), "Connect to Canvas first."),
        (LmsError("Canvas refused."), "Canvas refused."),
        (MemoryError(), "out of memory"),
        (KeyError("private detail"), "in the log"),
    ],
)
def test_a_failure_is_put_in_words_and_not_retried(run_with, error, words):
    job = run_with(raising(error), rounds=2)
    assert job.state == State.FAILED
    assert words in job.message
    assert "private" not in job.message


@pytest.mark.parametrize(
    "fault",
    [
        TryLater("Canvas is busy."),
        LmsError("Canvas is down.", can_heal=True),
        OperationalError(),
        OSError(errno.ENOSPC, "No space left on device"),
    ],
)
def test_a_fault_that_may_heal_is_retried_after_a_wait(run_with, fault):
    job = run_with(raising(fault))
    run_due_work()
    job.refresh_from_db()
    assert job.is_open
    assert "tried again" in job.stage
    run_due_work(after=timedelta(minutes=1))
    job.refresh_from_db()
    assert (job.state, job.message, job.stage) == (State.DONE, "Sent.", "")


@pytest.mark.parametrize(("kind", "state"), [(Kind.PUSH, State.FAILED), (Kind.GRADE, State.DONE)])
def test_retries_run_out_sooner_when_someone_is_waiting(run_with, kind, state):
    assert run_with(raising(*[TryLater("Canvas is down.")] * 6), kind=kind, rounds=7).state == state


def test_a_disk_that_stays_full_fails_the_job_and_is_named(run_with):
    job = run_with(raising(*[OSError(errno.ENOSPC, "No space left on device")] * 6), rounds=7)
    assert job.state == State.FAILED
    assert "disk is full" in job.message


def test_looking_again_uses_up_no_retries(run_with):
    assert run_with(raising(*[NotReady(5)] * 7), rounds=8).state == State.DONE


def test_a_cancel_stops_the_handler_at_its_next_report(run_with):
    def handler(claim):
        claim.report(done=1, wanted=3)
        api.cancel(claim.job, instructor_of(claim.job.course))
        claim.report(done=2)

    job = run_with(handler)
    assert (job.state, job.done, job.message) == (State.CANCELLED, 1, "")


def test_a_failed_job_can_be_tried_again_once(run_with):
    job = run_with(raising(UserError("Connect to Canvas first.")))
    api.retry(job, instructor_of(job.course))
    run_due_work()
    job.refresh_from_db()
    assert (job.state, job.message) == (State.DONE, "Sent.")
    with pytest.raises(UserError, match="Only a job that failed"):
        api.retry(job, instructor_of(job.course))


def test_the_lease_is_renewed_while_the_handler_is_busy(run_with, monkeypatch):
    monkeypatch.setattr(tasks, "LEASE", timedelta(seconds=0.3))
    threads = threading.active_count()

    def handler(claim):
        claim.job.work.update(lease_ends=timezone.now())
        wait_for(lambda: claim.job.work.get().lease_ends > timezone.now(), seconds=20)

    assert run_with(handler).state == State.DONE
    assert threading.active_count() <= threads
