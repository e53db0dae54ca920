"""Storing the 128,000-word anatomy course, and one ten times its size, on SQLite."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from resource import RUSAGE_SELF, getrusage
from sys import platform
from time import perf_counter
from unittest.mock import patch

from django.db import connection

from benchmarks.figures import SHARED_DATA, Figure
from benchmarks.large_course import build_large_course, median_ms, temporary_site
from questions.core.course import Course
from questions.formats.reading import read_course


def run() -> Iterable[Figure]:
    anatomy = read_course(SHARED_DATA / "courses" / "oli" / "anatomy-physiology")
    with temporary_site():
        from questions.bank.api import storing
        from questions.courses.api import courses, imports

        def seconds_to_store(read: Course, times: int) -> list[float]:
            course = courses.create_course(instructor=None)
            seconds = []
            for _ in range(times):
                start = perf_counter()
                imports.store_import(course, read)
                seconds.append(perf_counter() - start)
            return seconds

        with _transaction_seconds() as held:
            first, _, again = seconds_to_store(anatomy, 3)
        [tenfold] = seconds_to_store(_repeated(anatomy, 10), 1)
        large, _ = build_large_course()
        known_ms = median_ms(lambda: storing.known_questions(large))

    yield Figure("Store the anatomy course", first, "s", at_most=5)
    yield Figure("Import it again, dropping an old snapshot", again, "s", at_most=5)
    yield Figure("Longest transaction", 1000 * max(held), "ms", at_most=200)
    yield Figure("Ten times the course, against once", tenfold / first, "x", at_most=13)
    yield Figure("Read 10,000 questions not to repeat", known_ms, "ms", at_most=300)
    peak = getrusage(RUSAGE_SELF).ru_maxrss / (1024**2 if platform == "darwin" else 1024)
    yield Figure("Peak memory", peak, "MiB", at_most=1024)


@contextmanager
def _transaction_seconds() -> Iterator[list[float]]:
    """Django turns autocommit off for exactly as long as a transaction is open."""
    held: list[float] = []
    set_autocommit = connection.set_autocommit

    def timed(autocommit: bool, **options: bool) -> None:
        set_autocommit(autocommit, **options)
        held.append(perf_counter() - held.pop() if autocommit else perf_counter())

    with patch.object(connection, "set_autocommit", timed):
        yield held


def _repeated(course: Course, times: int) -> Course:
    copies = [f" {number}" for number in range(times)]
    return replace(
        course,
        sections=tuple(
            replace(section, key=section.key + copy, parent=section.parent and section.parent + copy)
            for copy in copies
            for section in course.sections
        ),
        passages=tuple(
            replace(passage, section=passage.section + copy, text=passage.text + copy)
            for copy in copies
            for passage in course.passages
        ),
        objectives=tuple(replace(each, id=each.id + copy) for copy in copies for each in course.objectives),
        questions=tuple(replace(each, stem=each.stem + copy) for copy in copies for each in course.questions),
    )
