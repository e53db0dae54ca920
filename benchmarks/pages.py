"""Every page of a course with 10,000 questions, and the wait between a key and the next question."""

import shutil
import socket
from collections.abc import Iterator
from functools import partial
from statistics import median
from threading import Thread
from typing import TYPE_CHECKING
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import sync_playwright
from waitress.server import create_server

from benchmarks.figures import Figure
from benchmarks.large_course import build_large_course, median_ms, temporary_site

if TYPE_CHECKING:
    from questions.courses.models import Course

KEY_PRESSES = 40
MS_BETWEEN_KEYS = 250
# The timer fires after the frame that shows the new card has been painted.
TIME_EACH_KEY = """() => {
    window.waits = [];
    addEventListener("keydown", ({timeStamp}) => {
        const shown = () => document.querySelector(".review-card")?.dataset.id;
        const before = shown();
        const look = () => requestAnimationFrame(() => {
            if (shown() && shown() !== before) setTimeout(() => waits.push(performance.now() - timeStamp));
            else look();
        });
        look();
    }, true);
}"""


def run() -> Iterator[Figure]:
    with temporary_site():
        small, large = _signed_in(100), _signed_in(10_000)
        client, course = large
        few = {name: _queries(small[0], address) for name, address in _addresses(small[1]).items()}
        growth = 0
        for name, address in _addresses(course).items():
            queries = _queries(client, address)
            growth = max(growth, queries - few[name])
            wait = median_ms(partial(client.get, address))
            yield Figure(f"{name} ({queries} queries)", wait, "ms", at_most=100)
        yield Figure("Most extra queries on a page, from 100 to 10,000 questions", growth, at_most=0)
        yield Figure("From a key press to the next question", _key_wait(client, course), "ms", at_most=50)


def _signed_in(questions: int) -> tuple[Client, "Course"]:
    course, instructor = build_large_course(questions)
    client = Client(SERVER_NAME="localhost")
    client.force_login(instructor)
    return client, course


def _addresses(course: "Course") -> dict[str, str]:
    quiz, question = course.quizzes.earliest("created_at").pk, course.questions.earliest("pk").uuid
    pages: dict[str, tuple[str, str, *tuple[UUID, ...]]] = {
        "Home": ("course", ""),
        "Generate": ("generate", ""),
        "Review": ("review", ""),
        "Review of stale questions": ("review", "?status=stale"),
        "Questions": ("questions", ""),
        "Questions, last page": ("questions", "?page=400"),
        "Questions, searched and filtered": ("questions", "?search=oxygen+gene&section=u2&flawed=no"),
        "One question and its history": ("question", "", question),
        "Editor": ("edit", "", question),
        "Write a question": ("write", ""),
        "Quizzes": ("quizzes", ""),
        "Quiz": ("quiz", "", quiz),
        "Add to a quiz": ("add-to-quiz", "", quiz),
        "Preview": ("preview", "", quiz),
        "Send to my course": ("send", "", quiz),
        "Outline": ("content", ""),
        "Section": ("section", "?key=u1m1t1"),
        "Objectives": ("objectives", ""),
        "Concepts": ("concepts", ""),
        "Import report": ("import-report", ""),
        "People": ("people", ""),
    }
    return {
        label: reverse(f"web:{name}", args=[course.pk, *ids]) + query
        for label, (name, query, *ids) in pages.items()
    }


def _queries(client: Client, address: str) -> int:
    with CaptureQueriesContext(connection) as made:
        status = client.get(address).status_code
    if status != 200:
        raise RuntimeError(f"{address} answered {status}.")
    return len(made)


def _key_wait(client: Client, course: "Course") -> float:
    from qgplatform.wsgi import application

    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    listener = socket.create_server(("127.0.0.1", 0))
    Thread(target=create_server(application, sockets=[listener]).run, daemon=True).start()
    site = f"http://127.0.0.1:{listener.getsockname()[1]}"
    session = client.cookies[settings.SESSION_COOKIE_NAME]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.context.add_cookies([{"name": session.key, "value": session.value, "url": site}])
        page.goto(site + reverse("web:review", args=[course.pk]))
        page.evaluate(TIME_EACH_KEY)
        for _ in range(KEY_PRESSES):
            page.keyboard.press("a")
            page.wait_for_timeout(MS_BETWEEN_KEYS)
        waits: list[float] = page.evaluate("waits")
    if len(waits) != KEY_PRESSES:
        raise RuntimeError(f"Only {len(waits)} of {KEY_PRESSES} key presses showed a question.")
    return median(waits)
