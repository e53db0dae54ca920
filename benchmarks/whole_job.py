"""What ``engines`` measures in a new process, so that imports and loading count and nothing else does."""

import resource
import time
from math import inf
from pathlib import Path

import psutil

from benchmarks.figures import Figure
from benchmarks.recording import Job, Recorder
from questions.core.order import Order
from questions.core.question import Kind
from questions.formats.reading import read_course
from workers.local_run import LocalRun
from workers.runtime.catalogue import GIB, chosen_model
from workers.runtime.models import Models


def load(started: float) -> float:
    models = Models(chosen_model())
    _ = models.writer, models.embedder, models.entailer
    return time.time() - started


def record(started: float, course: Path, count: int) -> tuple[list[Figure], float, Job]:
    """Return its figures, the seconds per finished question, and its requests."""
    models = Models(chosen_model())
    models.writer = recorder = Recorder(models.writer)
    work = LocalRun(read_course(course).in_use(), Order(count, kinds=(Kind.CHOICE,)), models)
    times = [time.time() - started for added in work.batches() if added]
    each = (time.time() - started) / len(work.kept) if work.kept else inf
    drafts = len(work.kept) + work.dropped.total()
    figures = [
        Figure("first questions, loading included", min(times, default=inf), "s", at_most=60),
        Figure(f"per finished question: {len(work.kept)} from {drafts} drafts", each, "s"),
        Figure("peak memory", _peak_bytes() / GIB, "GiB", at_most=6),
    ]
    return figures, each, recorder.job


def _peak_bytes() -> int:
    if psutil.MACOS:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    # On Linux, getrusage would count the parent's peak too.
    return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
