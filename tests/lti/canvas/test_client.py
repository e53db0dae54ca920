"""Tokens, throttling, paging and errors."""

import logging
from pathlib import Path

import pytest
from django.db import connection

from lti.canvas import api, client, connections
from lti.canvas.models import Grant
from lti.canvas.routes import Route, scopes
from lti.outbound import LmsError
from questions.jobs.api import State
from tests.fakes.canvas.setup import connect
from tests.lti.canvas import edits


def course_names(school):
    return [course.name for course in api.taught_courses(school.user, school.key)]


def test_every_page_of_a_list_is_read(school):
    for number in range(120):
        school.canvas.add_course(f"Course {number}")

    assert len(set(course_names(school))) == 121


def test_a_list_past_the_page_limit_is_an_error_and_not_a_part(school, monkeypatch):
    monkeypatch.setattr(client, "PAGE_SIZE", 1)
    monkeypatch.setattr(client, "MOST_PAGES", 2)
    school.canvas.add_course(), school.canvas.add_course()

    with pytest.raises(LmsError, match="more than 2 pages"):
        course_names(school)


def test_a_next_page_on_another_host_is_not_sent_the_token(school, monkeypatch):
    monkeypatch.setattr(client, "PAGE_SIZE", 1)
    school.canvas.add_course()
    school.canvas.url = school.canvas.store_url

    with pytest.raises(LmsError, match="registered addresses"):
        course_names(school)
    assert school.canvas.downloads == []


@pytest.mark.parametrize("status", ["429", "403"])
def test_throttling_is_waited_out(school, status):
    school.canvas.fail(status, times=3)

    assert course_names(school) == ["Biology 101"]


@pytest.mark.parametrize("how", ["429", "403", "maintenance"])
def test_a_job_outlasts_long_throttling_and_maintenance(school, how):
    school.canvas.fail(how, skip=4, times=5)

    assert school.push(edits.choice_quiz(school.course)).state == State.DONE
    assert len(school.remote.only_quiz().questions) == 3


def test_the_first_refresh_token_serves_for_every_refresh(school):
    for _ in range(2):
        school.canvas.oauth.expire_tokens()
        assert course_names(school) == ["Biology 101"]


def test_a_token_that_another_process_refreshed_is_taken_up(school):
    idle = connections.client_for(school.user, school.key)
    school.canvas.oauth.expire_tokens()
    course_names(school)
    school.canvas.calls.clear()

    assert idle.call(Route.COURSES).ok
    assert "POST /login/oauth2/token" not in school.canvas.calls


def test_a_revoked_authorisation_is_forgotten(school):
    school.canvas.oauth.authorisations.clear()

    with pytest.raises(api.NotConnected, match="Connect again"):
        course_names(school)
    assert not Grant.objects.exists()


def test_an_outage_during_a_refresh_keeps_the_authorisation(school):
    school.canvas.oauth.expire_tokens()
    school.canvas.fail("500", matching="/login/oauth2/token")

    assert school.push(edits.choice_quiz(school.course, 1)).state == State.DONE


def test_a_changed_secret_is_the_administrator_s_to_mend(school):
    school.canvas.oauth.expire_tokens()
    school.canvas.oauth.client_secret = "another"

    with pytest.raises(LmsError, match="check its ID and secret"):
        course_names(school)
    assert Grant.objects.exists()


def test_a_scope_added_later_is_named_and_needs_a_new_authorisation(school):
    quiz = edits.choice_quiz(school.course, 1)
    school.canvas.oauth.authorisations[0].scopes = set(scopes(new_quizzes=False))

    with pytest.raises(api.NotConnected, match=r"url:GET\|/api/quiz/v1/courses/:course_id/quizzes"):
        school.preview(quiz)
    connect(school.user, school.key)
    assert len(school.preview(quiz).changes) == 1


def test_a_course_that_is_no_longer_the_instructor_s_fails_at_once(school):
    school.remote.teachers.clear()
    school.canvas.calls.clear()

    job = school.push(edits.choice_quiz(school.course, 1))

    assert job.message == "Your Canvas account is not allowed to do this in that course."
    assert len(school.canvas.calls) == 1


def test_secrets_are_in_neither_the_database_nor_the_log(school, caplog):
    caplog.set_level(logging.DEBUG)
    school.canvas.oauth.expire_tokens()
    school.push(edits.choice_quiz(school.course, 1))
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM canvas_grant, canvas_apikey, jobs_job")
        exposed = str(cursor.fetchall()) + caplog.text

    [given] = school.canvas.oauth.authorisations
    assert "Example College Canvas" in exposed
    for secret in (given.access_token, given.refresh_token, school.canvas.oauth.client_secret):
        assert secret not in exposed


def test_the_guide_lists_exactly_the_scopes_that_are_asked_for():
    guide = (Path(__file__).parents[3] / "docs" / "canvas.md").read_text()

    assert [line for line in guide.splitlines() if line.startswith("url:")] == scopes(new_quizzes=True)
