"""Runs outside the queues, and rings again for whatever is due: retries, ended leases and lost messages."""

import logging
import threading
import time
from datetime import timedelta

from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone
from django.utils.module_loading import import_string

from questions.courses.models import Upload
from questions.jobs import bell, model_reports, scheduling
from questions.jobs.models import OPEN, Queue

SECONDS_BETWEEN_SWEEPS = 3
SECONDS_BETWEEN_TIDYING = 3600
UPLOADS_KEPT_FOR_RETRY = timedelta(days=1)

logger = logging.getLogger(__name__)


def sweep() -> None:
    for queue in Queue.values:
        scheduling.ring_if_due(queue)
    model_reports.ring_if_waiting()


def tidy() -> None:
    bell.forget_delivered()
    # Imports that were cancelled or crashed leave their files behind.
    unread = Upload.objects.filter(imported_in=None, created_at__lt=timezone.now() - UPLOADS_KEPT_FOR_RETRY)
    for upload in unread.exclude(course__jobs__state__in=OPEN):
        upload.file.delete(save=False)
        upload.delete()
    for chore in settings.HOURLY_CHORES:
        import_string(chore)()


def start_sweeping() -> None:
    """Sweep for as long as this process lives. Any number of processes may do so."""
    bell.prepare_broker()
    threading.Thread(target=_keep_sweeping, name="sweep", daemon=True).start()


def _keep_sweeping() -> None:
    next_tidying = time.monotonic()
    while True:
        try:
            close_old_connections()
            sweep()
            if time.monotonic() >= next_tidying:
                next_tidying = time.monotonic() + SECONDS_BETWEEN_TIDYING
                tidy()
        except Exception:
            logger.exception("The sweep failed, and will run again")
        time.sleep(SECONDS_BETWEEN_SWEEPS)
