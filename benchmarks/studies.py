"""The pages of a study of the papers' size, 200 items and three raters, in a course with 10,000 questions."""

from collections.abc import Iterator
from functools import partial
from random import Random

from django.test import Client
from django.urls import reverse

from benchmarks.figures import Figure
from benchmarks.large_course import build_large_course, median_ms, temporary_site
from questions.core.rating.designs import Design

ITEMS, RATERS = 200, 3


def run() -> Iterator[Figure]:
    with temporary_site():
        from questions.studies.api import raters, rating, studies

        course, instructor = build_large_course()
        client, random = Client(SERVER_NAME="localhost"), Random(0)
        client.force_login(instructor)

        def page(label: str, name: str, *arguments: object) -> Figure:
            visit = partial(client.get, reverse(f"studies:{name}", args=arguments))
            if (status := visit().status_code) != 200:
                raise RuntimeError(f"{label} answered {status}.")
            return Figure(label, median_ms(visit, runs=7), "ms", at_most=100)

        yield page("Start a study", "start", course.pk)
        for design in (Design.RUBRIC, Design.SOUNDNESS):
            study = studies.start(
                course, by=instructor, title=design, design=design, origins=["grounded"], size=ITEMS
            )
            for number in range(RATERS):
                rater, token = raters.invite(study, f"Rater {number}", by=instructor)
                for item in study.items.all():
                    answers = {each.key: [random.choice(each.choices).value] for each in item.prompts}
                    rating.rate(rater, item, answers)
            yield page(f"{design}: an item", "rate", token, 1)
            studies.close(study)
            yield page(f"{design}: a rater's list of differences", "overview", token)
            yield page(f"{design}: the study", "study", course.pk, study.pk)
            yield page(f"{design}: the report", "report", course.pk, study.pk)
