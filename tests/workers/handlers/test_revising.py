from dataclasses import replace

import pytest

from questions.bank.api import distractors, editing, queue, review
from questions.bank.models import Decision, Status
from questions.core.errors import UserError
from questions.core.question import Option, Source
from questions.jobs.api import State
from tests.factories import instructor_of, make_course, make_question
from tests.fakes.models import ScriptedWriter, fake_models
from tests.jobs import run_due_work
from workers import pipeline
from workers.handlers import revising

pytestmark = pytest.mark.django_db
SPOILT = "ribosomes | lysosome | powerhouse | chondriosome"


@pytest.fixture
def writer(monkeypatch):
    """It proposes two present options, a right answer, a synonym of the key, and one that is safe."""
    replies = {"Right: Mito": f"{SPOILT} | vacuole"}
    made = ScriptedWriter(replies, right=["mitochondrion", "powerhouse", "chondriosome"])
    monkeypatch.setattr(revising, "models", lambda: fake_models(made))
    return made


@pytest.fixture
def course():
    return make_course()


def ask(course, entry, at=0):
    option = entry.question.options[at]
    return distractors.ask_for_another(
        course, instructor_of(course), entry.id, option.id, based_on=entry.version_id
    )


def finish(job):
    run_due_work()
    job.refresh_from_db()
    return queue.entry_for(job.course, job.payload["question"])


def texts(entry):
    return [option.text for option in entry.question.options]


def test_a_safe_option_arrives_as_a_scored_edit_that_can_be_undone(course, writer):
    before = make_question(course, approved=True)
    after = finish(job := ask(course, before))
    new, *rest = after.question.options
    assert (new.text, new.correct, new.feedback) == (
        "Vacuole",
        False,
        "Respiration takes place in the mitochondria.",
    )
    assert new.id != before.question.options[0].id
    assert rest == list(before.question.options[1:])
    assert (after.status, after.approved_version_id) == (Status.WAITING, before.version_id)
    assert after.question.scores.key > 0.9
    assert (job.state, job.message) == (State.DONE, "“Vacuole” took the place of “Ribosome”.")
    review.undo(course, instructor_of(course), job.result["action"])
    assert queue.entry_for(course, before.id) == before


def test_no_option_of_an_earlier_version_comes_back_and_the_job_says_so(course, writer):
    second = finish(ask(course, make_question(course)))
    assert finish(job := ask(course, second)) == second
    assert job.state == State.FAILED
    assert job.message.startswith("No new option in place of “Vacuole” was surely wrong")


def test_a_statement_is_replaced_by_a_statement(course, writer):
    key = "They make most of a cell's ATP."
    writer.right = [key]
    writer.replies = {"Right: They": "they store the spare water"}
    options = (Option("They digest waste."), Option(key, True), Option("They copy genes."))
    entry = make_question(course, stem="Why do cells need mitochondria?", answer=key, options=options)
    new = finish(ask(course, entry)).question.options[0]
    assert (new.text, new.feedback) == ("They store the spare water.", entry.question.explanation)


def test_a_question_in_lower_case_that_cites_no_passage_gets_an_option_in_its_style(course, writer):
    options = (Option("ribosome"), Option("mitochondrion", True), Option("lysosome"))
    entry = make_question(
        course,
        stem="What makes most of a cell's ATP?",
        answer="mitochondrion",
        options=options,
        source=Source(),
    )
    assert texts(finish(ask(course, entry))) == ["vacuole", "mitochondrion", "lysosome"]


def meanwhile(monkeypatch, act):
    """Act once, while the model is at work."""
    revise = pipeline.revise

    def slowly(*arguments, **options):
        monkeypatch.setattr(pipeline, "revise", revise)
        act()
        return revise(*arguments, **options)

    monkeypatch.setattr(pipeline, "revise", slowly)


def test_an_edit_made_meanwhile_is_kept(course, writer, monkeypatch):
    entry = make_question(course)
    edited = replace(entry.question, stem="Which organelle makes most of a cell's ATP?")
    meanwhile(
        monkeypatch,
        lambda: editing.edit(course, instructor_of(course), entry.id, edited, based_on=entry.version_id),
    )
    after = finish(ask(course, entry))
    assert (after.number, after.question.stem, texts(after)[0]) == (3, edited.stem, "Vacuole")


def test_an_option_reworded_meanwhile_is_left_alone(course, writer, monkeypatch):
    entry = make_question(course)
    first, *rest = entry.question.options
    edited = replace(entry.question, options=(replace(first, text="Nucleus"), *rest))
    meanwhile(
        monkeypatch,
        lambda: editing.edit(course, instructor_of(course), entry.id, edited, based_on=entry.version_id),
    )
    assert texts(finish(job := ask(course, entry)))[0] == "Nucleus"
    assert "nothing was replaced" in job.message


def test_a_question_rejected_meanwhile_stays_rejected(course, writer, monkeypatch):
    entry = make_question(course)
    meanwhile(
        monkeypatch, lambda: review.decide(course, instructor_of(course), [entry.version_id], Decision.REJECT)
    )
    after = finish(ask(course, entry))
    assert (after.status, after.number) == (Status.REJECTED, 1)


def test_the_key_and_an_outdated_version_are_refused(course):
    entry = make_question(course)
    with pytest.raises(UserError, match="not one of the question's wrong options"):
        ask(course, entry, at=1)
    with pytest.raises(review.Conflict):
        ask(course, replace(entry, version_id=0))
