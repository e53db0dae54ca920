"""The papers' methods, from the generate page through the workers to review."""

import pytest

from questions.bank.api import editing, queue
from tests import factories
from tests.fakes.papers import MAKES_ATP, biology_models
from tests.jobs import run_due_work
from tests.qgplatform.web.reading import address, words
from workers.handlers import loaded

pytestmark = pytest.mark.usefixtures("instructor")


@pytest.fixture(autouse=True)
def _fake_models(monkeypatch):
    loaded.models.cache_clear()
    monkeypatch.setattr(loaded, "Models", lambda name: biology_models())
    yield
    loaded.models.cache_clear()


def ask(client, course, method, **fields):
    return client.post(
        address("generate", course), {"count": 9, "method": method, "section": "cells"} | fields
    )


def test_t5s_questions_reach_review_with_their_header_level_and_the_stand_ins_name(client, course):
    ask(client, course, "t5", paper_mode="on")
    run_due_work()
    assert course.jobs.get().message.startswith("The text gave 2 questions in all.")
    shown = words(client.get(address("review", course)))
    assert "T5 method, under the topic’s name · google/flan-t5-base (stand-in) · Paper mode" in shown


def test_the_header_level_outlasts_an_edit(client, course, instructor):
    ask(client, course, "t5")
    run_due_work()
    entry = queue.entry_for(course, course.questions.get(latest__stem=MAKES_ATP).uuid)
    draft = factories.plain_question(entry.question.kind)
    edited = editing.edit(course, instructor, entry.id, draft, based_on=entry.version_id)
    assert edited.question.source.header_level == "topic"


def test_quadl_stores_a_prediction_for_every_sentence(client, course):
    ask(client, course, "quadl")
    run_due_work()
    assert course.questions.get().version.stem == MAKES_ATP
    stored = course.predictions.filter(job_id=course.jobs.get().pk).order_by("pk")
    assert list(stored.values_list("start", "end", "stem")) == [(0, 12, MAKES_ATP), (0, 0, "")]


@pytest.mark.parametrize(
    ("method", "fields", "problem"),
    [
        ("grounded", {"paper_mode": "on", "kind": "open"}, "Paper mode is for"),
        ("t5", {"hint": "Water"}, "no hint"),
        ("quadl", {"level": "apply"}, "no other level"),
    ],
)
def test_what_a_method_cannot_do_is_refused(client, course, method, fields, problem):
    assert problem in words(ask(client, course, method, **fields))
    assert not course.jobs.exists()


def test_quadl_is_refused_at_once_on_a_course_without_objectives(client, instructor):
    course = factories.make_course(instructor, content=factories.without_objectives())
    assert "QUADL asks about learning objectives" in words(ask(client, course, "quadl"))
    assert not course.jobs.exists()
