from dataclasses import replace

import pytest

from questions.bank.api import orders
from questions.bank.api.coverage import coverage
from questions.core.errors import UserError
from questions.courses.api import content, imports, objectives
from questions.jobs import api as jobs
from tests.factories import instructor_of, make_course, make_question, without_objectives
from tests.fakes.models import ScriptedWriter, fake_models
from tests.jobs import run_due_work
from workers.generation.languages import LANGUAGES
from workers.generation.proposing import LABELS
from workers.handlers import proposing

pytestmark = pytest.mark.django_db
CELLS, PLANTS = "Explain how cells make ATP.", "Describe how plants carry water."


@pytest.fixture
def course():
    return make_course(content=without_objectives())


@pytest.fixture
def propose(monkeypatch):
    def run(course, replies):
        monkeypatch.setattr(proposing, "models", lambda: fake_models(ScriptedWriter(replies, ())))
        job = jobs.start_proposing(course, instructor_of(course))
        run_due_work()
        job.refresh_from_db()
        return job

    return run


def listed(course):
    return [(each.module, each.text) for each in coverage(course).objectives]


def test_each_module_without_objectives_gets_some_about_itself(course, propose):
    objectives.add(course, "plants", PLANTS)
    job = propose(course, {"Module: Cells": f"Compare three kinds of rock. | Cells | {CELLS}"})
    assert (job.state, job.wanted, listed(course)) == ("done", 1, [("plants", PLANTS), ("cells", CELLS)])
    with pytest.raises(UserError, match="lacks objectives"):
        propose(course, {})


@pytest.mark.parametrize(
    ("replies", "state", "missed"), [({"Module: Cells": CELLS}, "done", 1), ({}, "failed", 2)]
)
def test_modules_that_got_none_are_counted(course, propose, replies, state, missed):
    job = propose(course, replies)
    assert job.state == state
    assert f"no usable objective for {missed} of the 2 modules" in job.message


def test_they_are_asked_for_in_the_courses_language(propose):
    assert LABELS.keys() == LANGUAGES.keys()
    plain = without_objectives()
    path = ("Biología", "La célula")
    text = "Las mitocondrias producen la mayor parte de la energía que necesita una célula para vivir."
    course = make_course(content=replace(plain, passages=(replace(plain.passages[0], path=path, text=text),)))
    assert propose(course, {"in Spanish": "Explain how the célula makes its energy."}).state == "failed"
    propose(course, {"in Spanish": "Explicar cómo vive una célula."})
    assert len(listed(course)) == 1


def test_an_added_objective_outlives_an_import_and_steers_generation_and_coverage(course):
    key = objectives.add(course, "cells", "Name the organelles.").key
    objectives.change(course, key, CELLS)
    for _ in range(3):
        imports.store_import(course, without_objectives(), replace=True)
    drawn_on = content.current_course(course)
    assert [(each.id, each.text) for each in drawn_on.objectives] == [(key, CELLS)]
    assert [each.objectives for each in drawn_on.passages] == [(key,), ()]
    assert orders.make_order(course, objectives=[key]).objectives == (key,)
    make_question(course, objective=key)
    assert [each.counts.waiting for each in coverage(course).objectives] == [1]
    objectives.remove(course, key)
    assert (listed(course), course.questions.count()) == ([], 1)


@pytest.mark.parametrize(("module", "text"), [("cells", " "), ("cells", "x" * 301), ("fungi", CELLS)])
def test_a_bad_objective_is_refused(course, module, text):
    with pytest.raises(UserError):
        objectives.add(course, module, text)
