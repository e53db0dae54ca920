"""How fast courses are read, and how time and memory grow with their size."""

import re
import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.figures import SHARED_DATA, Figure
from questions.formats.limits import GIB, MIB
from questions.formats.reading import read_course

COURSES = SHARED_DATA / "courses"
ANATOMY = COURSES / "oli" / "anatomy-physiology"
KINDS = ("oli", "torus", "openstax", "canvas", "qti", "docx", "pptx", "pdf")


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        once, _ = _in_new_process(_zip_anatomy(Path(folder, "once.zip"), copies=1))
        yield Figure("Anatomy course, from a zip", once, "s", at_most=2)
        tenfold, peak = _in_new_process(_zip_anatomy(Path(folder, "tenfold.zip"), copies=10))
        yield Figure("Ten times that course", tenfold, "s")
        yield Figure("  against the course once", tenfold / once, "times", at_most=13)
        yield Figure("  peak memory", peak, "MiB", at_most=1024)
        with_video, peak = _in_new_process(_add_video(Path(folder, "once.zip")))
        yield Figure("Anatomy course with 2 GiB of video", with_video, "s", at_most=2)
        yield Figure("  peak memory", peak, "MiB", at_most=1024)
    for kind in KINDS:
        for course in sorted((COURSES / kind).iterdir()):
            yield Figure(f"{kind}/{course.name}", min(_measure(course)[0] for _ in range(3)) * 1000, "ms")


def _measure(path: Path) -> tuple[float, float]:
    """Seconds of processor time, and the process's peak memory in MiB."""
    start = time.process_time()
    read_course(path)
    seconds = time.process_time() - start
    unit = 1 if sys.platform == "darwin" else 1024
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / MIB


def _in_new_process(path: Path) -> tuple[float, float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measure, path).result()


def _zip_anatomy(path: Path, *, copies: int) -> Path:
    """Each copy has its own folders and ids, so that none is taken for a repeat."""
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for file in ANATOMY.rglob("*.xml"):
            name, xml = file.relative_to(ANATOMY / "content").as_posix(), file.read_bytes()
            for copy in range(copies):
                archive.writestr(
                    f"content/{copy}_{name}", re.sub(rb'\b(id|idref)="', rb'\1="c%d-' % copy, xml)
                )
    return path


def _add_video(path: Path) -> Path:
    with (
        ZipFile(path, "a", ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("content/webcontent/lecture.mp4", "w", force_zip64=True) as video,
    ):
        for _ in range(2 * GIB // MIB):
            video.write(bytes(MIB))
    return path
