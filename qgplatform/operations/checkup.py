"""The doctor's checks of the server itself. Those of the LMS connections are in ``lti/doctor.py``."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import gettempdir

import requests
from django.apps import apps
from django.conf import settings
from django.db import Error as DatabaseError

from lti.doctor import Finding, Status
from qgplatform.operations import schema, stored
from questions.jobs import bell
from questions.jobs.load import load_of
from questions.jobs.models import Queue
from workers.runtime.catalogue import GIB, chosen_model, missing_models

LEAST_FREE_BYTES = GIB
SECONDS_TO_ANSWER = 5


def check_database() -> Iterator[Finding]:
    """Most other checks need these to pass."""
    try:
        applied = schema.applied_migrations()
    except DatabaseError as error:
        advice = "Start it and check DATABASE_URL" if os.environ.get("DATABASE_URL") else "Restore a backup"
        yield Finding(Status.FAIL, f"The database cannot be used ({str(error).splitlines()[0]}). {advice}.")
        return
    if schema.is_from_a_newer_version(applied):
        yield Finding(Status.FAIL, "The database belongs to a newer QG Platform: upgrade this one.")
    elif schema.missing_migrations():
        yield Finding(Status.FAIL, "The database is not up to date: run “qgplatform migrate”.")
    elif not stored.key_opens_secrets(apps.get_models()):
        yield Finding(
            Status.FAIL,
            "The secrets were stored with another encryption key: put back encryption.key, or set "
            "QG_ENCRYPTION_KEY. Every backup has it, in keys.env.",
        )
    else:
        yield Finding(Status.OK, "The database is up to date, and the encryption key opens its secrets.")


def check_disks() -> Iterator[Finding]:
    folders = Path(gettempdir()), Path(settings.MEDIA_ROOT), settings.DATA_DIR
    one_on_each_disk = {folder.stat().st_dev: folder for folder in folders if folder.exists()}
    for folder in one_on_each_disk.values():
        free = shutil.disk_usage(folder).free
        room = f"The disk of {folder} has {free / GIB:.1f} GiB free"
        if free < LEAST_FREE_BYTES:
            yield Finding(Status.FAIL, f"{room}: free some space. Waiting jobs then go on by themselves.")
        else:
            yield Finding(Status.OK, f"{room}.")


def check_server() -> Iterator[Finding]:
    for check in _files, _workers, _exposure:
        yield from check()


def _files() -> Iterator[Finding]:
    if missing := stored.missing_files(apps.get_models()):
        yield Finding(
            Status.FAIL,
            f"Uploads missing from {settings.MEDIA_ROOT}: {len(missing)}, such as {min(missing)}. "
            "Give the web server and the imports workers the same folder, or put back a backup's files/.",
        )


def _workers() -> Iterator[Finding]:
    if fault := bell.broker_fault():
        yield Finding(
            Status.FAIL, f"No job can start without the broker ({fault}). Start Redis and check REDIS_URL."
        )
        return
    loads = {queue: load_of(queue) for queue in Queue.values}
    idle = [queue for queue, load in loads.items() if not load.busy_workers]
    silent = bell.unanswered(idle, seconds=SECONDS_TO_ANSWER)
    for queue, load in loads.items():
        if queue not in silent or load_of(queue).busy_workers:
            yield Finding(Status.OK, f"A worker serves the {queue} queue.")
            continue
        yield Finding(
            Status.FAIL if load.due_jobs else Status.NOTE,
            f"No worker answers on the {queue} queue (jobs waiting: {load.due_jobs}). "
            f"Run “qgplatform serve” or “qgplatform worker {queue}”; if one is starting, give it a minute.",
        )
        if queue == Queue.MODELS and (missing := missing_models(chosen_model())):
            yield Finding(
                Status.NOTE,
                f"That worker starts only once it has {', '.join(missing)}, which this machine lacks. "
                "“qgplatform download” fetches what is missing.",
            )


def _exposure() -> Iterator[Finding]:
    is_public = settings.BASE_URL.startswith("https:")
    if settings.DEBUG:
        status = Status.FAIL if is_public else Status.NOTE
        yield Finding(status, "Error pages show code and settings to anyone: unset QG_DEBUG.")
    if not is_public:
        return
    if not os.environ.get("QG_TRUSTED_PROXY"):
        yield Finding(Status.NOTE, "All visitors share one limit on sign-in attempts: set QG_TRUSTED_PROXY.")
    try:
        requests.get(f"{settings.BASE_URL}/readyz", timeout=SECONDS_TO_ANSWER).raise_for_status()
    except requests.exceptions.SSLError:
        yield Finding(
            Status.FAIL,
            f"An LMS would refuse the certificate of {settings.BASE_URL}: give the proxy one for that name, "
            "in date, from a public authority, and with its whole chain.",
        )
    except requests.RequestException:
        # Some networks let no server reach its own public address.
        yield Finding(
            Status.NOTE,
            f"{settings.BASE_URL}/readyz does not answer from here. If it fails from outside too, "
            "check the web server, the proxy and DNS.",
        )
    else:
        yield Finding(Status.OK, f"{settings.BASE_URL} answers, with a trusted certificate.")
