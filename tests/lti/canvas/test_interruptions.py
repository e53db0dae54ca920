"""Every call of a push fails in turn, before and after it takes effect. The outcome must not change."""

from contextlib import suppress
from itertools import count

import pytest

from lti import outbound
from lti.canvas import api, client
from questions.bank.api import quizzes
from questions.jobs.api import State
from tests.fakes.canvas.fixtures import finished
from tests.jobs import run_due_work
from tests.lti.canvas import edits


class Killed(BaseException):
    """Passes every handler, as the death of the worker would."""


def first_push(school, quiz, engine):
    return {"engine": engine, "publish": True}


def update_of_a_published_quiz(school, quiz, engine):
    school.push(quiz, engine=engine, publish=True)
    edits.reword(quiz, 0, f"Reworded for course {school.remote.id}?")
    edits.remove(quiz, 1)
    edits.add(quiz)
    edits.add(quiz)
    edits.move(quiz, 0, 2)
    quizzes.rename_quiz(quiz, "Renamed")
    return {"change_published": True}


def successor_to_a_taken_quiz(school, quiz, engine):
    school.push(quiz, engine=engine, publish=True, module=0)
    school.remote.only_quiz().taken = True
    return {"engine": engine, "publish": True, "instead_of": school.remote.only_quiz().id}


def lose_the_request(school, call, patch):
    school.canvas.fail("500", skip=call)


def lose_the_reply(school, call, patch):
    school.canvas.fail("hang up", after=True, skip=call)


def kill_the_worker(school, call, patch):
    calls = count()

    def send_then_die(*arguments, **options):
        response = outbound.send(*arguments, **options)
        if next(calls) == call:
            raise Killed
        return response

    patch.setattr(client, "send", send_then_die)


@pytest.mark.parametrize(
    ("scene", "interrupt"),
    [
        (first_push, lose_the_request),
        (first_push, lose_the_reply),
        (first_push, kill_the_worker),
        (update_of_a_published_quiz, lose_the_request),
        (update_of_a_published_quiz, kill_the_worker),
        (successor_to_a_taken_quiz, lose_the_reply),
    ],
)
def test_failing_any_call_leaves_one_whole_quiz(school, engine, scene, interrupt):
    for call in count():
        school.move_to(school.canvas.add_course(modules=["Cells"]))
        quiz = edits.choice_quiz(school.course, 2)
        choices = api.Choices(**scene(school, quiz, engine))
        job, before = api.start_push(quiz, school.place, school.user, choices), len(school.canvas.calls)
        with pytest.MonkeyPatch.context() as patch, suppress(Killed):
            interrupt(school, call, patch)
            run_due_work()
        if len(school.canvas.calls) - before <= call:
            break

        assert finished(job).state == State.DONE, (call, job.message)
        [made] = [each for each in school.remote.quizzes.values() if not each.taken]
        assert made.stems() == made.stems_for_students() == edits.stems(quiz), call
        assert (made.settings["title"], made.graded) == (quiz.title, False), call
        assert [content for _, content in school.remote.module("Cells").items] == [made.id], call
        assert school.status(quiz).standing == "current", call
    assert call >= 9


def test_a_create_that_times_out_after_taking_effect_is_not_repeated(school, engine, monkeypatch):
    quiz = edits.choice_quiz(school.course, 1)
    monkeypatch.setattr(outbound, "TIMEOUT", (5, 0.5))
    school.canvas.fail("time out", after=True, matching="POST")
    job = api.start_push(quiz, school.place, school.user, api.Choices(engine=engine))

    run_due_work()
    job.refresh_from_db()
    assert "did not answer in time" in job.stage

    assert finished(job).state == State.DONE
    assert school.remote.only_quiz().stems() == edits.stems(quiz)


def test_a_quiz_left_unpublished_by_a_failure_says_so_and_is_published_by_the_next_push(school):
    quiz = edits.choice_quiz(school.course, 1)
    school.push(quiz, publish=True)
    edits.add(quiz)
    school.canvas.fail("500", times=6, matching="POST")

    assert school.push(quiz, change_published=True).state == State.FAILED
    assert "stays unpublished" in school.status(quiz).advice

    school.push(quiz)
    assert school.remote.only_quiz().stems_for_students() == edits.stems(quiz)
