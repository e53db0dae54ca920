"""The REST API's lists, in a course with 10,000 questions."""

from collections.abc import Iterable
from functools import partial

from django.test import Client

from benchmarks.figures import Figure
from benchmarks.large_course import build_large_course, median_ms, temporary_site

ROUTES = [
    "questions/",
    "questions/?page=200",
    "questions/?status=waiting",
    "questions/?stale=true",
    "questions/?flawed=true&kind=choice",
    "questions/?section=u1m2",
    "questions/?search=enzyme+blood",
    "coverage/",
    "sections/",
    "objectives/",
    "imports/latest/",
    "own-questions/",
    "quizzes/",
    "quizzes/{quiz}/items/",
    "jobs/",
    "members/",
]


def run() -> Iterable[Figure]:
    with temporary_site():
        from questions.accounts.api import create_token

        course, instructor = build_large_course()
        _, token = create_token(instructor, "benchmark")
        client = Client(headers={"Authorization": f"Bearer {token}", "Host": "localhost"})
        for route in ROUTES:
            url = f"/api/courses/{course.pk}/" + route.format(quiz=course.quizzes.values_list("pk")[0][0])
            if (status := client.get(url).status_code) != 200:
                raise RuntimeError(f"{url} answered {status}.")
            yield Figure(f"GET {route}, median", median_ms(partial(client.get, url)), "ms", at_most=100)
