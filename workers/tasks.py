"""The one Celery task: claim the work that is due, hand it to its handler, and record how that ended."""

import faulthandler
import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from celery import Task, shared_task
from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.utils import timezone
from django.utils.module_loading import import_string

from lti.outbound import LmsError
from questions.core.errors import DISK_FULL, UserError, is_disk_full
from questions.courses.api import quotas
from questions.jobs import bell, scheduling, transitions
from questions.jobs.claims import LEASE, Claim
from questions.jobs.errors import ClaimLost, NotReady, TryLater
from questions.jobs.models import Kind, Queue

Handler = Callable[[Claim], str | None]
"""Does the claimed work, and may return the job's closing sentence. After a crash it runs again."""

# Named rather than imported, so that only the models worker loads the model code.
HANDLERS: dict[str, str] = {
    Kind.IMPORT: "workers.handlers.importing.import_course",
    Kind.CANVAS_IMPORT: "lti.canvas.importing.run_import",
    Kind.PUSH: "lti.canvas.pushing.run_push",
    Kind.GENERATE: "workers.handlers.generation.generate",
    Kind.CHECK: "workers.handlers.checking.check",
    Kind.DISTRACTOR: "workers.handlers.revising.replace_option",
    Kind.OBJECTIVES: "workers.handlers.proposing.propose_objectives",
    Kind.GRADE: "lti.grades.send_grades",
    Kind.ANSWERS: "questions.practice.api.watching.look_over_answers",
    Kind.ROSTER: "lti.roster.read_roster",
}
SECONDS_ALLOWED: dict[str, int] = {Queue.MODELS: 3600, Queue.IMPORTS: 3600, Queue.LMS: 1200}
SECONDS_BETWEEN_TRIES = 1
STANDARD_ERROR = 2

logger = logging.getLogger(__name__)


@shared_task(name=bell.TASK, bind=True)
def work(task: "Task[[str], None]", queue: str) -> None:
    # Work that hangs, even inside C code, ends the process with a traceback, and so counts as a crash.
    faulthandler.dump_traceback_later(SECONDS_ALLOWED[queue], exit=True, file=STANDARD_ERROR)
    try:
        if queue == Queue.MODELS:
            from workers.handlers.model_reports import run_waiting_test

            run_waiting_test(str(task.request.hostname))
        run_next(queue, str(task.request.hostname))
    finally:
        faulthandler.cancel_dump_traceback_later()


def run_next(queue: str, worker: str) -> bool:
    """Do one claim's work, and say whether there was any."""
    claim = scheduling.claim_next(queue, worker, _batch_length)
    if claim is None:
        return False
    scheduling.ring_if_due(queue)
    with suppress(ClaimLost), _lease_renewed(claim):
        try:
            _handle(claim)
        except (OperationalError, InterfaceError):
            logger.exception("Job %s could not use the database", claim.job.pk)
            _hand_back_when_the_database_returns(claim)
    if queue == Queue.MODELS:
        _charge(claim)
    scheduling.ring_if_due(queue)
    return True


def _charge(claim: Claim) -> None:
    with suppress(ClaimLost), transitions.locked(claim.job.pk) as job:  # Its course may have been erased.
        quotas.count_use(job.course, model_seconds=(timezone.now() - claim.taken_at).total_seconds())


def _batch_length(wanted: Sequence[int], *, missing: int, first: bool) -> int:
    from workers import pipeline  # Only jobs on the models queue have items.

    return pipeline.batch_length(wanted, missing=missing, first=first)


def _handle(claim: Claim) -> None:
    try:
        handler: Handler = import_string(HANDLERS[claim.job.kind])
        message = handler(claim)
        if claim.is_held():  # It is not once the handler has split the job, or finished some items.
            claim.finish(message or "")
    except (ClaimLost, OperationalError, InterfaceError):
        raise
    except NotReady as wait:
        claim.postpone(wait.seconds)
    except TryLater as fault:
        claim.retry_later(str(fault))
    except UserError as error:
        can_heal = isinstance(error, LmsError) and error.can_heal
        (claim.retry_later if can_heal else claim.fail)(str(error))
    except Exception as error:
        logger.exception("Job %s failed", claim.job.pk)
        if is_disk_full(error):  # No passage is to blame, and space may be freed.
            claim.retry_later(DISK_FULL)
        else:
            claim.fail_rows(_explain(error, claim))


def _hand_back_when_the_database_returns(claim: Claim) -> None:
    """Left to its lease, the work would wait a minute and then count as having crashed its worker."""
    reason = "The server could not use its database; an administrator can see why in its log."
    while True:
        close_old_connections()
        with suppress(OperationalError, InterfaceError):
            return claim.retry_later(reason)
        time.sleep(SECONDS_BETWEEN_TRIES)


def _explain(error: Exception, claim: Claim) -> str:
    if isinstance(error, MemoryError):
        return "The server ran out of memory; close other programs or choose a smaller model, then try again."
    return (
        f"QG Platform met a fault of its own; an administrator can find it in the log as job {claim.job.pk}."
    )


@contextmanager
def _lease_renewed(claim: Claim) -> Iterator[None]:
    finished = threading.Event()

    def keep_renewing() -> None:
        while not finished.wait(LEASE.total_seconds() / 6):
            try:
                claim.renew()
            except ClaimLost:
                return
            except (OperationalError, InterfaceError):
                logger.exception("The lease on job %s could not be renewed", claim.job.pk)
            finally:
                connection.close()

    renewer = threading.Thread(target=keep_renewing, name="lease", daemon=True)
    renewer.start()
    try:
        yield
    finally:
        finished.set()
        renewer.join()
