"""An LMS does not say when someone leaves, so what a launch gave lasts only while launches renew it."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from questions.courses.models import Membership
from tests.factories import make_user
from tests.fakes.lms import Moodle
from tests.fakes.platform import ASSISTANT, ROSTER, TEACHER
from tests.jobs import run_due_work
from tests.lti.driving import launch, roles_of, set_up
from tests.qgplatform.web.reading import address, secret, words


def let_pass(days):
    Membership.objects.update(lapses_at=F("lapses_at") - timedelta(days=days))


@pytest.fixture
def bank(client, canvas):
    canvas.scopes.remove(ROSTER)
    return set_up(client, canvas).course_class.course


def can_attach(lms, sub, bank):
    browser = Client()
    page = launch(browser, lms, sub, TEACHER, context=f"next term of {sub}").url
    is_offered = str(bank.pk) in browser.get(page).text
    assert (browser.post(page, {"bank": bank.pk}).status_code == 302) == is_offered
    return is_offered


@pytest.mark.parametrize("roles", [TEACHER, ASSISTANT])
def test_launches_from_another_course_do_not_keep_a_bank_that_one_has_left(client, canvas, bank, roles):
    launch(client, canvas, "leaver", roles)
    token = secret(client.post(address("account"), {"token": "x"}))
    let_pass(29)
    assert client.get(address("course", bank)).status_code == 200

    let_pass(2)
    set_up(client, canvas, "leaver", context="art")
    client.force_login(make_user("Their other account"))

    page = client.get(address("course", bank))
    assert page.status_code == 403
    assert "open QG Platform from “Biology” in your LMS" in words(page)
    listed = client.get("/api/courses/", headers={"Authorization": f"Bearer {token}"}).json()
    assert [course["title"] for course in listed["results"]] == ["Art"]


def test_a_launch_brings_a_lapsed_role_back_at_once(client, canvas, bank):
    launch(Client(), canvas, "colleague", TEACHER)
    let_pass(400)
    assert client.get(launch(client, canvas, "teacher", TEACHER).url).status_code == 200
    assert words(client.get(address("people", bank))).count("Lapsed on") == 1


def test_the_class_list_renews_those_who_do_not_launch(client, canvas):
    set_up(client, canvas)
    launch(Client(), canvas, "colleague", TEACHER)
    let_pass(40)
    run_due_work()
    assert roles_of("colleague") == ["instructor"]


@pytest.mark.parametrize("returner", ["teacher", "colleague"])
def test_any_of_its_last_teachers_takes_a_bank_into_next_year(canvas, bank, returner):
    let_pass(10)
    launch(Client(), canvas, "colleague", TEACHER)
    let_pass(300)
    assert can_attach(canvas, returner, bank)
    assert roles_of(returner) == ["instructor"]


def test_a_launch_from_a_concluded_course_does_not_lose_its_bank(client, canvas, bank):
    launch(client, canvas, "teacher", [])
    assert roles_of("teacher") == []
    assert can_attach(canvas, "teacher", bank)


@pytest.mark.parametrize(("until_successor", "since"), [(20, 20), (40, 0), (40, 300)])
def test_a_bank_that_went_on_without_a_teacher_is_not_theirs_to_take(canvas, bank, until_successor, since):
    let_pass(until_successor)
    launch(Client(), canvas, "successor", TEACHER)
    let_pass(since)
    assert not can_attach(canvas, "teacher", bank)
    assert can_attach(canvas, "successor", bank)


def test_a_lapsed_assistant_cannot_take_the_bank(canvas, bank):
    launch(Client(), canvas, "helper", ASSISTANT)
    let_pass(300)
    assert not can_attach(canvas, "helper", bank)


def test_moodle_s_class_list_does_not_shut_out_a_manager_whom_it_omits(client, connect):
    moodle = connect(Moodle)
    set_up(client, moodle, "manager")
    del moodle.members["biology"]["manager"]
    run_due_work()
    assert roles_of("manager") == ["instructor"]
