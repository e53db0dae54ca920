"""What the papers' methods store through the workers is what their studies need."""

import pytest
from django.urls import reverse

from questions.core.order import Order
from questions.core.question import Kind
from questions.core.rating.designs import Design
from questions.courses.api import concepts
from questions.jobs import api as jobs
from questions.studies.api import results
from tests.fakes.papers import biology_models
from tests.jobs import run_due_work
from tests.qgplatform.web.reading import words
from tests.studying import rated_study
from workers.handlers import loaded


@pytest.fixture
def course_with_runs(course, instructor, monkeypatch):
    loaded.models.cache_clear()
    monkeypatch.setattr(loaded, "Models", lambda name: biology_models())
    concepts.add(course, "ATP")
    for method in ("quadl", "t5"):
        jobs.start_generation(course, instructor, Order(9, method, (Kind.OPEN,), paper_mode=True))
        run_due_work()
    yield course
    loaded.models.cache_clear()


def test_both_papers_studies_can_be_run_on_it(client, course_with_runs):
    course = course_with_runs
    runs = words(client.get(reverse("studies:start", args=[course.pk])), "//details")
    assert "T5, paper mode" in runs
    assert "QUADL, paper mode" in runs

    study, _, _ = rated_study(course, Design.SOUNDNESS)
    t5 = study.items.filter(origin="t5").values_list("header_level", "soundness", "information")
    assert {bool(level) and None not in scores for level, *scores in t5} == {True}
    assert "(stand-in)" in words(client.get(reverse("studies:report", args=[course.pk, study.pk])))

    study, _, _ = rated_study(course, Design.ALIGNMENT)
    assert study.items.get(origin="targets").subject.answer == "Mitochondria"
    totals = {each.on: each.total for each in results.report(study).votes}
    assert totals == {"span": 1, "skip": 3, "sentences": 4, "suits": 1}
