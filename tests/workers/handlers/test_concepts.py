"""Jobs share the stored concepts, with the instructor's edits."""

from dataclasses import replace

import pytest

from questions.bank.api import queue
from questions.core.course import Term
from questions.core.question import Kind, Scores
from questions.courses.api import concepts, content, imports
from questions.jobs import api as jobs
from tests.factories import CELLS, instructor_of, make_course, make_question, plain_course
from tests.fakes.models import ScriptedWriter, fake_models
from tests.jobs import run_due_work
from workers import pipeline
from workers.concepts.extraction import extract_concepts
from workers.handlers import checking
from workers.handlers import concepts as handler

pytestmark = pytest.mark.django_db


@pytest.fixture
def models(monkeypatch):
    models = fake_models(ScriptedWriter({}, []))
    for module in handler, checking:
        monkeypatch.setattr(module, "models", lambda: models)
    return models


@pytest.fixture
def extractions(monkeypatch):
    seen = []
    monkeypatch.setattr(
        pipeline, "extract_concepts", lambda *given: seen.append(1) or extract_concepts(*given)
    )
    return seen


def test_concepts_are_extracted_again_only_for_a_new_text_or_model(models, extractions):
    marked = replace(CELLS, terms=(Term("organelle"),))
    course = make_course(content=plain_course(passages=(marked,)))

    def count_after_asking():
        assert handler.fresh_concepts(course, content.current_course(course))
        return len(extractions)

    assert (count_after_asking(), count_after_asking()) == (1, 1)
    imports.store_import(course, plain_course(passages=(marked,)), replace=True)
    assert count_after_asking() == 1
    changed = replace(marked, text=f"{CELLS.text} A vacuole stores water.")
    imports.store_import(course, plain_course(passages=(changed,)), replace=True)
    assert count_after_asking() == 2
    models.embedder.commit = "newer"
    assert count_after_asking() == 3


def test_a_check_extracts_once_and_heeds_an_edit_made_while_it_runs(models, extractions, monkeypatch):
    course = make_course()
    made = [make_question(course, Kind.OPEN, stem="Why zebra stripes?", scores=Scores()) for _ in range(8)]
    concepts.add(course, "zebra")
    score = pipeline.score

    def edit_meanwhile(*given):
        concepts.add(course, "stripe")
        return score(*given)

    monkeypatch.setattr(pipeline, "score", edit_meanwhile)
    jobs.start_check(course, instructor_of(course))
    run_due_work()
    assert len(extractions) == 1
    assert {queue.entry_for(course, each.id).question.scores.information for each in made} == {2 / 3}
