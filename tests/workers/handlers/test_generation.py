from dataclasses import replace

import pytest

from questions.bank.api import storing
from questions.courses.api import concepts
from questions.jobs import api
from questions.jobs.api import State
from questions.jobs.claims import Claim
from questions.jobs.models import Queue
from tests.factories import instructor_of
from tests.jobs import ask_for, run_due_work, sources
from workers import pipeline
from workers.generation.work import Form, Target
from workers.tasks import run_next

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_pipeline")]


def run(job):
    run_due_work()
    job.refresh_from_db()
    return job


def test_questions_appear_while_the_job_runs_starting_with_a_small_batch():
    job = ask_for(6, *["fine"] * 9)
    progress = []
    while run_next(Queue.MODELS, "test"):
        job.refresh_from_db()
        progress.append((job.done, job.course.questions.count(), job.seconds_left is not None))
    assert progress == [(0, 0, False), (1, 1, True), (4, 4, True), (6, 6, False)]
    assert (job.state, job.message) == (State.DONE, "")
    assert [concept.text for concept in concepts.current(job.course)] == ["mitochondrion"]
    assert set(job.course.questions.values_list("job_id", flat=True)) == {job.pk}


def test_reserves_make_up_for_dropped_drafts():
    job = run(ask_for(2, "BARREN", "fine", "BARREN", "fine", "fine"))
    assert (job.state, sources(job)) == (State.DONE, [1, 3])
    assert job.dropped == {"the key was unclear": 2}


def test_a_kind_that_has_its_share_is_put_off_but_not_lost(monkeypatch):
    forms, plan = [Form.TERM, Form.TERM, Form.TERM, Form.OPEN], pipeline.plan

    def plan_with_targets(*arguments):
        planned = zip(plan(*arguments), forms, strict=True)
        return [replace(each, targets=(Target(form, "quote"),)) for each, form in planned]

    monkeypatch.setattr(pipeline, "plan", plan_with_targets)
    monkeypatch.setattr(pipeline, "batch_length", lambda *_, **__: 1)
    job = run(ask_for(3, "fine", "fine", "fine", "fine"))
    assert sources(job) == [0, 1, 3]
    assert sources(run(ask_for(3, "fine", "fine", "fine", "BARREN"))) == [0, 1, 2]


def test_of_too_many_questions_the_best_are_kept():
    job = run(ask_for(2, "FERTILE"))
    assert sorted(job.course.questions.values_list("rank", flat=True)) == [0.7, 0.9]


def test_a_repeat_of_what_another_worker_stored_during_the_batch_is_dropped(monkeypatch):
    job, write = ask_for(1, "fine", "fine"), pipeline.write

    def write_beside_another_worker(*arguments):
        outcomes = write(*arguments)
        if not job.course.questions.exists():
            storing.store_generated(job.course, outcomes[0].kept)
        return outcomes

    monkeypatch.setattr(pipeline, "write", write_beside_another_worker)
    assert (run(job).state, sources(job)) == (State.DONE, [0, 1])
    assert job.dropped == {pipeline.REPEATED: 1}


def test_a_shortfall_says_why():
    job = run(ask_for(3, "fine", "BARREN", "BARREN"))
    assert (job.state, job.message) == (State.DONE, "Wrote 1 of 3; dropped 2 because the key was unclear.")


@pytest.mark.parametrize("passages", [(), ("BARREN",)])
def test_no_questions_at_all_is_a_failure(passages):
    job = run(ask_for(3, *passages))
    assert job.state == State.FAILED
    assert job.message.startswith("Wrote 0 of 3")


def test_a_passage_that_raises_costs_only_itself():
    job = run(ask_for(4, "fine", "fine", "FAULTY", "fine"))
    assert (job.state, sources(job)) == (State.DONE, [0, 1, 3])
    assert "One passage had to be left out" in job.message


def test_a_fault_in_every_passage_stops_the_job_early():
    job = run(ask_for(3, *["FAULTY"] * 40))
    assert job.state == State.FAILED
    assert job.work.filter(state=State.FAILED).count() == 6


def test_questions_are_stored_only_together_with_their_row(monkeypatch):
    job = ask_for(1, "fine")
    with monkeypatch.context() as patch:
        patch.setattr(Claim, "finish_items", lambda *arguments, **options: 1 / 0)
        assert (run(job).state, sources(job)) == (State.FAILED, [])
    api.retry(job, instructor_of(job.course))
    assert (run(job).state, sources(job)) == (State.DONE, [0])


def test_a_cancelled_job_goes_on_from_where_it_stopped():
    job = ask_for(3, *["fine"] * 4)
    for _step in "plan", "first batch":
        run_next(Queue.MODELS, "test")
    api.cancel(job, instructor_of(job.course))
    assert sources(run(job)) == [0]
    api.retry(job, instructor_of(job.course))
    assert (run(job).state, sources(job)) == (State.DONE, [0, 1, 2])
