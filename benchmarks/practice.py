"""300 students, each answering every 5 s, against ``qgplatform serve`` while it generates questions.

Half take a quiz and half practise the course. Each has 50 earlier answers, and the bank has 400 questions.
The students run on the same cores as the server, so the figures err on the slow side.
QG_MODEL names the model that generates.
"""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from typing import TYPE_CHECKING
from urllib.parse import urlencode

import psutil

from benchmarks.figures import Figure
from benchmarks.large_course import median_ms, temporary_site
from workers.runtime.catalogue import chosen_model

if TYPE_CHECKING:
    from questions.courses.models import CourseClass

STUDENTS, SECONDS, PACE = 300, 40, 5
QUESTIONS, IN_THE_QUIZ, EARLIER_ANSWERS = 400, 40, 50
TIMEOUT = 10
SECONDS_TO_LOAD_THE_MODEL = 10
TYPED = ("ATP", "the atp", "adenosine triphospate", "glucose")
PARTS = ["pages", "sqlite", "postgresql"]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--students", type=int, default=STUDENTS)
    parser.add_argument("--seconds", type=float, default=SECONDS)


def run(arguments: Namespace) -> Iterator[Figure]:
    with temporary_site():
        from tests.services import postgres_server

        if "pages" in arguments.only:
            yield from _staff_pages(arguments.students)
        if "sqlite" in arguments.only:
            yield from _under_load("SQLite", arguments.students, arguments.seconds)
        if "postgresql" in arguments.only:
            with postgres_server() as url:
                yield from _under_load("PostgreSQL", arguments.students, arguments.seconds, DATABASE_URL=url)


def _staff_pages(students: int) -> Iterator[Figure]:
    from django.test import Client
    from django.urls import reverse

    from questions.practice.api import links, watching
    from tests import factories

    import_module("qgplatform.wsgi")  # It tunes the garbage collector, as in the server.
    course_class, _ = _set_up_class()
    for _student in range(students):
        links.join(course_class)
    _add_earlier_answers(course_class)
    watching.notice_answer(course_class)
    client = Client(SERVER_NAME="localhost")
    client.force_login(factories.instructor_of(course_class.course))
    ids = [course_class.course_id, course_class.pk]
    for name, address in {
        "Practice tab": reverse("practice:overview", args=ids[:1]),
        "Results": reverse("practice:results", args=ids),
        "Results by question": reverse("practice:results-by-question", args=ids),
    }.items():
        if (status := client.get(address).status_code) != 200:
            raise RuntimeError(f"{address} answered {status}.")
        wait = median_ms(partial(client.get, address))
        yield Figure(f"{name}, at {students * EARLIER_ANSWERS:,} answers", wait, "ms", at_most=100)


def _under_load(label: str, students: int, seconds: float, **variables: str) -> list[Figure]:
    from questions.core.order import Order
    from questions.jobs import api as jobs
    from questions.practice.models import Answer
    from tests import factories
    from tests.services import wait_for
    from tests.site import Site

    with (
        redirect_stdout(sys.stderr),
        TemporaryDirectory() as folder,
        Site(Path(folder), program=["-m", "qgplatform"], QG_MODEL=chosen_model(), **variables) as site,
        site.shared_with_this_process(),
    ):
        course_class, pages = _set_up_class()
        course = course_class.course
        phones = [Phone(site.port, Random(number)) for number in range(students)]
        for number, phone in enumerate(phones):
            phone.join(f"/join/{course_class.setup.link_token}/", then=pages[number % len(pages)])
        _add_earlier_answers(course_class)
        earlier = Answer.objects.count()
        job = jobs.start_generation(course, factories.instructor_of(course), Order(200))
        wait_for(lambda: jobs.get_job(course, job.pk).state != jobs.State.QUEUED, seconds=500)
        sleep(SECONDS_TO_LOAD_THE_MODEL)

        # In use this comes once a minute, which a run this short would miss.
        jobs.start(jobs.Kind.ANSWERS, course, None, {})
        web = psutil.Process(site.process.pid)
        workers = web.children(recursive=True)
        start, web_before, workers_before = monotonic(), _cpu_seconds([web]), _cpu_seconds(workers)
        with ThreadPoolExecutor(students) as pool:
            list(pool.map(lambda phone: phone.practise(start, start + seconds), phones))
        web_cpu = _cpu_seconds([web]) - web_before
        workers_cores = (_cpu_seconds(workers) - workers_before) / (monotonic() - start)
        generating = jobs.get_job(course, job.pk).state == jobs.State.RUNNING
        recorded = Answer.objects.count() - earlier

    waits = [1000 * wait for phone in phones for wait in phone.waits]
    sent = sum(phone.answers for phone in phones)
    return [
        Figure(f"{label}: answers a second", sent / seconds, at_least=0.95 * students / PACE),
        Figure(f"{label}: median", median(waits), "ms"),
        Figure(f"{label}: 95th percentile", quantiles(waits, n=20)[-1], "ms", at_most=200),
        Figure(f"{label}: longest wait", max(waits), "ms"),
        Figure(f"{label}: errors", sum(phone.errors for phone in phones), at_most=0),
        Figure(f"{label}: answers lost or doubled", abs(recorded - sent), at_most=0),
        Figure(f"{label}: web CPU for an answer and the next question", 1000 * web_cpu / sent, "ms"),
        Figure(f"{label}: kept busy by the workers", workers_cores, "cores", at_least=0.5),
        Figure(f"{label}: generation jobs still running at the end", generating, at_least=1),
    ]


def _cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(times.user + times.system for times in map(psutil.Process.cpu_times, processes))


class Phone:
    """A student's browser: an answer, and a little later a tap on Next.

    A wait counts from when its request was due, so a slow server gains nothing by holding back the next one.
    """

    def __init__(self, port: int, random: Random) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)
        self.random = random
        self.cookies: dict[str, str] = {}
        self.page = ""
        self.waits: list[float] = []
        self.answers = self.errors = 0

    def join(self, link: str, *, then: str) -> None:
        self._ask(link)
        self._ask(link, {"as_new": "yes"})
        self.page = self._ask(then)

    def practise(self, start: float, end: float) -> None:
        due = start + self.random.uniform(0, PACE)
        while max(due, monotonic()) < end:
            try:
                self._one_question(due)
            except (OSError, HTTPException):
                self.errors += 1
                self.connection.close()
            due += PACE

    def _one_question(self, due: float) -> None:
        here = re.findall(r'hx-post="(\S+/)answer/"', self.page)[0]
        picks = {name: self.random.randrange(3) for name in re.findall(r'name="(pick-\d+)"', self.page)}
        reply = self._tap(due, f"{here}answer/", {"try": 1, "typed": self.random.choice(TYPED), **picks})
        self.answers += 1
        if "self-check/" in reply:
            self._tap(due + PACE / 4, f"{here}self-check/", {"verdict": "right"})
        self.page = self._tap(due + PACE / 2, f"{here}next/", {})

    def _tap(self, due: float, address: str, fields: dict[str, object]) -> str:
        sleep(max(due - monotonic(), 0))
        try:
            return self._ask(address, fields)
        finally:
            self.waits.append(monotonic() - due)

    def _ask(self, address: str, fields: dict[str, object] | None = None) -> str:
        headers = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        if fields is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers |= {"HX-Request": "true", "X-CSRFToken": self.cookies["csrftoken"]}
        self.connection.request(
            "GET" if fields is None else "POST", address, urlencode(fields or {}), headers
        )
        reply = self.connection.getresponse()
        text = reply.read().decode()
        if reply.status not in (200, 302):
            raise HTTPException(f"{address} gave {reply.status}")
        for header in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= {
                name: each.value for name, each in SimpleCookie(header.partition(";")[0]).items()
            }
        return text


def _set_up_class() -> tuple["CourseClass", list[str]]:
    """The class, and the addresses of its two ways to practise."""
    from django.urls import reverse

    from questions.bank.api import quizzes, review, storing
    from questions.bank.models import Decision
    from questions.core.question import Kind
    from questions.courses.api import content, uploads
    from questions.practice.api import links
    from tests import factories
    from tests.practising import open_class

    instructor, random = factories.make_user(), Random(0)
    course = uploads.create_sample_course(instructor)
    passages = content.current_course(course).passages
    kinds = random.choices(list(Kind), [6, 2, 1, 1], k=QUESTIONS)
    rows = storing.store_generated(
        course, [factories.plain_question(kind, passage=random.choice(passages)) for kind in kinds]
    )
    review.decide(course, instructor, [row.version.pk for row in rows], Decision.APPROVE)
    quiz = quizzes.create_quiz(course, "Quiz", [row.uuid for row in rows[:IN_THE_QUIZ]])
    course_class = open_class(course)
    links.make_link(course_class)
    return course_class, [
        reverse("practice:quiz", args=[course_class.pk, quiz.pk]),
        reverse("practice:practise", args=[course_class.pk]),
    ]


def _add_earlier_answers(course_class: "CourseClass") -> None:
    """In an earlier quiz, mostly wrong, so that nobody runs out of things to master."""
    from questions.bank.models import Version
    from questions.practice.api import seats
    from questions.practice.models import Answer, Attempt, Run

    random = Random(0)
    versions = list(Version.objects.filter(question__course=course_class.course))
    runs = Run.objects.bulk_create(
        Run(course_class=course_class, user=user, number=1) for user in seats.students_in(course_class)
    )
    attempts = Attempt.objects.bulk_create(
        Attempt(run=run, version=version, seed=0, is_open=False)
        for run in runs
        for version in random.sample(versions, EARLIER_ANSWERS)
    )
    Answer.objects.bulk_create(
        Answer(attempt=attempt, number=1, correct=random.random() < 0.2, counts=True) for attempt in attempts
    )
