"""Keeps one worker running for each queue, and for models one on each GPU, for as long as the site runs."""

import logging
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from questions.jobs import scheduling
from questions.jobs.models import Queue
from workers.runtime.gpus import gpus

SECONDS_BETWEEN_LOOKS = 0.2
SECONDS_AFTER_A_KILL = 0.5
SECONDS_AFTER_AN_ERROR = 10
"""Longer, since an error at start-up will come again."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Post:
    queue: str
    title: str
    variables: dict[str, str] = field(default_factory=dict)


def posts() -> list[Post]:
    found = [Post(queue, queue) for queue in Queue.values if queue != Queue.MODELS]
    on_gpus = [
        Post(Queue.MODELS, f"models-{number}" if number else "models", {"CUDA_VISIBLE_DEVICES": gpu.uuid})
        for number, gpu in enumerate(gpus())
    ]
    return found + (on_gpus if len(on_gpus) > 1 else [Post(Queue.MODELS, "models")])


@contextmanager
def workers_running() -> Iterator[None]:
    stopping = threading.Event()
    keepers = [threading.Thread(target=_keep_running, args=(post, stopping)) for post in posts()]
    try:
        for keeper in keepers:
            keeper.start()
        yield
    finally:
        stopping.set()
        for keeper in keepers:
            keeper.join()


def _keep_running(post: Post, stopping: threading.Event) -> None:
    # The name is the same at every start, so that what a killed site left claimed is freed at once.
    name = f"{post.title}@{socket.gethostname()}"
    while not stopping.is_set():
        _take_back(name, crashed=True)
        with _worker(post, name) as process:
            while process.poll() is None and not stopping.wait(SECONDS_BETWEEN_LOOKS):
                pass
        if not stopping.is_set():
            logger.error(
                "The %s worker ended with status %s, and will be restarted", post.title, process.returncode
            )
            stopping.wait(SECONDS_AFTER_A_KILL if process.returncode < 0 else SECONDS_AFTER_AN_ERROR)
    _take_back(name, crashed=False)


@contextmanager
def _worker(post: Post, name: str) -> Iterator[subprocess.Popen[bytes]]:
    """A worker that is killed on leaving. That loses nothing: results commit with their rows."""
    scratch = settings.DATA_DIR / "scratch" / post.title
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True, exist_ok=True)
    this_program = [sys.executable, *sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]]
    with subprocess.Popen(
        [*this_program, "worker", post.queue, "--supervised-as", name],
        stdin=subprocess.PIPE,
        env=os.environ | post.variables | {"TMPDIR": str(scratch)},
        # Out of the reach of the terminal's Ctrl-C, which is for this process to act on.
        process_group=0,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):  # It is gone; macOS says so with the second.
                os.killpg(process.pid, signal.SIGKILL)


def _take_back(name: str, *, crashed: bool) -> None:
    try:
        scheduling.take_back(name, crashed=crashed)
    except DatabaseError:
        logger.exception("The work of %s could not be freed, and will wait for its lease to end", name)
    finally:
        connection.close()
