"""What a site takes beside its model: the memory of its processes, and its disk and backup on PostgreSQL."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import django
import psutil
from django.db import connection

from benchmarks.figures import SHARED_DATA, Figure
from questions.formats.reading import read_course

if TYPE_CHECKING:
    from tests.site import Site

MIB = 2**20
QUESTIONS, STUDENTS, ANSWERS_EACH = 5000, 200, 100


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as folder, redirect_stdout(sys.stderr):
        os.environ.update(QG_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="qgplatform.settings")
        django.setup()
        from tests.deploy.campus import Campus

        with Campus(Path(folder)) as campus, campus.containers["web"].shared_with_this_process():
            figures = [*_disk(), *_memory(campus.processes), *_backup(campus.containers["web"], Path(folder))]
    yield from figures


def _disk() -> Iterator[Figure]:
    from questions.bank.api import review, storing
    from questions.bank.models import Decision
    from questions.practice.models import Answer, Attempt, Run
    from tests import factories

    anatomy = read_course(SHARED_DATA / "courses" / "oli" / "anatomy-physiology")
    empty = _database_bytes()
    course = factories.make_course(content=anatomy)
    with_course = _database_bytes()
    yield Figure("Database, the 128,000-word anatomy course", (with_course - empty) / MIB, "MiB")

    # The course's own questions stand for generated ones, since they have text of a real length.
    made = factories.plain_question(passage=anatomy.passages[0])
    own = [each for each in anatomy.questions if each.kind == made.kind]
    drafts = [
        replace(made, stem=f"{each.stem} {number}", answer=each.answer, options=each.options)
        for number in range(QUESTIONS)
        for each in [own[number % len(own)]]
    ]
    versions = [row.version for row in storing.store_generated(course, drafts)]
    review.decide(course, factories.instructor_of(course), [each.pk for each in versions], Decision.APPROVE)
    with_bank = _database_bytes()
    yield Figure("Database, each approved question", (with_bank - with_course) / QUESTIONS / 1024, "KiB")

    course_class = factories.make_class(course)
    for _ in range(STUDENTS):
        run = Run.objects.create(course_class=course_class, user=factories.make_user(), number=1)
        attempts = Attempt.objects.bulk_create(
            Attempt(run=run, version=version, seed=0, is_open=False) for version in versions[:ANSWERS_EACH]
        )
        Answer.objects.bulk_create(
            Answer(attempt=attempt, number=1, response="o1", correct=True, counts=True)
            for attempt in attempts
        )
    yield Figure(
        "Database, each answer", (_database_bytes() - with_bank) / Answer.objects.count() / 1024, "KiB"
    )


def _database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def _memory(processes: dict[str, list[subprocess.Popen[bytes]]]) -> Iterator[Figure]:
    for name in "proxy", "web", "imports", "lms":
        resident = psutil.Process(processes[name][0].pid).memory_info().rss
        yield Figure(f"Memory at rest, {name}", resident / MIB, "MiB")


def _backup(web: "Site", folder: Path) -> Iterator[Figure]:
    backup = folder / "backup.zip"
    for command in ["backup", backup], ["restore", backup, "--replace"]:
        before = getrusage(RUSAGE_CHILDREN).ru_utime
        web.run(*command, check=True)
        yield Figure(f"CPU time to {command[0]} all that", getrusage(RUSAGE_CHILDREN).ru_utime - before, "s")
    yield Figure("The backup's size", backup.stat().st_size / MIB, "MiB")
