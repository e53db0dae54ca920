"""Practice through the API: who may call each endpoint, and what a program gets from it."""

import re

import pytest
from django.db import transaction
from drf_spectacular.generators import EndpointEnumerator
from rest_framework.test import APIClient

from questions.practice.api import complaints, openings
from questions.practice.models import Answer
from tests.practising import Student
from tests.qgplatform.web.practice.scene import ClassScene

ROOT = "/api/courses/{course_id}/practice/"
CLASS = "classes/{class_id}/"
FOR_STAFF = {
    "GET appeals/": None,
    "POST appeals/{answer_id}/": {"decision": "decline"},
    "GET reports/": None,
    "DELETE reports/{question_id}/": None,
    "GET sent-back/": None,
    f"GET {CLASS}results/": None,
    f"GET {CLASS}results/objectives/": None,
    f"GET {CLASS}results/questions/": None,
}
FOR_INSTRUCTORS = {
    f"GET {CLASS}": None,
    f"POST {CLASS}link/": None,
    f"DELETE {CLASS}link/": None,
    f"GET {CLASS}modules/": None,
    f"PUT {CLASS}modules/": {"modules": []},
}
ENDPOINTS = FOR_STAFF | FOR_INSTRUCTORS


@pytest.fixture(scope="module")
def scenes(django_db_setup, django_db_blocker):
    """Built once. Each test runs in a savepoint of this transaction."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield ClassScene(classmates=22), ClassScene()
        transaction.set_rollback(True)


@pytest.fixture
def api(scenes, client_for):
    scene, _ = scenes
    client = client_for(scene.instructor)
    return lambda endpoint, body=None: call(client, endpoint, scene, body)


def call(client, endpoint, scene, body=None, **other_ids):
    method, route = endpoint.split()
    url = (ROOT + route).format(**vars(scene) | other_ids)
    return getattr(client, method.lower())(url, body or ENDPOINTS.get(endpoint), format="json")


def test_every_endpoint_is_in_a_table():
    served = [(method, path) for path, _, method, _ in EndpointEnumerator().get_api_endpoints()]
    assert {f"{method} {path.removeprefix(ROOT)}" for method, path in served if "/practice/" in path} == set(
        ENDPOINTS
    )


@pytest.mark.parametrize("endpoint", list(ENDPOINTS))
def test_wrong_course_and_wrong_role(scenes, client_for, endpoint):
    ours, theirs = scenes
    assert call(APIClient(), endpoint, ours).status_code == 401
    assert call(client_for(theirs.instructor), endpoint, ours).status_code == 404
    assert call(client_for(ours.student.user), endpoint, ours).status_code == 403
    client = client_for(ours.assistant)
    if endpoint in FOR_INSTRUCTORS:
        assert call(client, endpoint, ours).status_code == 403
        client = client_for(ours.instructor)
    for name in re.findall(r"\{(\w+)\}", endpoint):
        assert call(client, endpoint, ours, **{name: getattr(theirs, name)}).status_code == 404
    reply = call(client, endpoint, ours)
    assert reply.status_code in range(200, 300)
    assert not re.search("Alan|Classmate", reply.text)


def test_results_give_figures_and_null_where_answers_are_too_few(scenes, api, client_for):
    assert api(f"GET {CLASS}results/").json() == {"students": 23, "practised": 23, "first_tries": 90}
    [goal] = api(f"GET {CLASS}results/objectives/").json()["results"]
    rows = api(f"GET {CLASS}results/questions/").json()["results"]
    right = sum(row["difficulty"] * row["students"] for row in rows)
    assert (goal["objective"], goal["share_right"]) == ("organelles", pytest.approx(right / 90))
    [choice] = (row for row in rows if row["kind"] == "choice")
    [key] = (option for option in choice["options"] if option["is_key"])
    assert (key["text"], key["chosen"] / 23) == ("ATP", pytest.approx(choice["difficulty"]))
    assert choice["discrimination"] > 0

    _, small = scenes
    rows = call(client_for(small.instructor), f"GET {CLASS}results/questions/", small).json()["results"]
    assert {(row["difficulty"], row["discrimination"]) for row in rows} == {(None, None)}


def test_an_appeal_is_listed_and_accepted_once(api):
    [appeal] = api("GET appeals/").json()["results"]
    assert (appeal["typed"], appeal["key"], appeal["students"]) == ("sugar", "ATP", 1)
    accept = f"POST appeals/{appeal['id']}/", {"decision": "accept"}
    assert api(*accept).status_code == 204
    assert Answer.objects.get(pk=appeal["id"]).correct
    assert api(*accept).json() == {"detail": "That appeal has already been decided."}


def test_reports_are_listed_until_they_send_the_question_back(scenes, api):
    scene, _ = scenes
    [reported] = api("GET reports/").json()["results"]
    assert (reported["question"], reported["notes"]) == (scene.question_id, ["Too vague."])
    for _ in range(2):
        student = Student(scene.course_class, scene.quiz)
        student.do()
        complaints.report(student.seat, student.stage.attempt)
    [flag] = api("GET sent-back/").json()["results"]
    assert (flag["question"], flag["evidence"]) == (scene.question_id, "3 students reported it. “Too vague.”")
    assert api("GET reports/").json()["results"] == []


def test_a_program_makes_a_link_and_plans_a_term(scenes, api, client):
    link = api(f"POST {CLASS}link/").json()["link"]
    plan = {"modules": [{"key": "plants", "opens_on": "2999-01-31"}], "time_zone": "Asia/Tokyo"}
    api(f"PUT {CLASS}modules/", plan)
    assert api(f"GET {CLASS}").json() == {"link": link, "time_zone": "Asia/Tokyo"}
    modules = api(f"GET {CLASS}modules/").json()["results"]
    assert [(each["key"], each["is_open"], each["opens_on"]) for each in modules] == [
        ("cells", False, None),
        ("plants", False, "2999-01-31"),
        ("fungi", False, None),
    ]
    assert client.get(link).status_code == 200
    api(f"DELETE {CLASS}link/")
    assert (client.get(link).status_code, api(f"GET {CLASS}").json()["link"]) == (400, "")


@pytest.mark.parametrize(
    ("modules", "message"),
    [
        ([{"key": "moons"}], "no module “moons”"),
        ([{"key": "cells"}, {"key": "cells", "opens_on": "2999-01-31"}], "listed twice"),
        ([{"key": "cells", "opens": "2999-01-31"}], "no such field"),
    ],
)
def test_a_bad_plan_changes_nothing(scenes, api, modules, message):
    assert message in api(f"PUT {CLASS}modules/", {"modules": modules}).text
    assert openings.open_modules(scenes[0].course_class) == {"cells", "plants", "fungi"}
