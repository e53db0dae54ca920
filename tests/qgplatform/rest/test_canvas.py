import pytest
from drf_spectacular.generators import EndpointEnumerator
from rest_framework.test import APIClient

from lti.canvas import api
from questions.courses.models import Role
from questions.jobs.api import Job
from tests import factories
from tests.fakes.canvas import fixtures
from tests.fakes.canvas.setup import connect
from tests.jobs import run_due_work
from tests.lti.canvas import edits

canvas, school = fixtures.canvas, fixtures.school

ROOT = "/api/courses/{course_id}/canvas/"
TAUGHT = ROOT + "connections/{key_id}/courses/"
PLACE = ROOT + "courses/{canvas_course_id}/"
PUSH = PLACE + "quizzes/{quiz_id}/push/"
ENDPOINTS = [
    ("GET", ROOT + "connections/"),
    ("GET", TAUGHT),
    ("POST", TAUGHT),
    ("DELETE", PLACE),
    ("POST", PLACE + "imports/"),
    ("GET", PLACE + "quizzes/"),
    ("GET", PUSH),
    ("POST", PUSH),
]


@pytest.fixture
def quiz(school):
    return edits.choice_quiz(school.course, 2)


@pytest.fixture
def ids(school, quiz):
    return {
        "course_id": school.course.pk,
        "key_id": school.key.pk,
        "canvas_course_id": school.place.pk,
        "quiz_id": quiz.pk,
    }


@pytest.fixture
def rest(school, client_for):
    return client_for(school.user)


def test_every_endpoint_refuses_the_wrong_role_and_the_wrong_course(school, ids, client_for):
    served = {(method, path) for path, _, method, _ in EndpointEnumerator().get_api_endpoints()}
    assert {each for each in served if "/canvas/" in each[1]} == set(ENDPOINTS)
    other = factories.make_course()
    outsider = factories.instructor_of(other)
    connect(outsider, school.key)
    own_place = api.link_course(other, outsider, school.key, school.remote.id)
    own_ids = {
        "course_id": other.pk,
        "canvas_course_id": own_place.pk,
        "quiz_id": factories.make_quiz(other).pk,
    }
    weaker = [
        client_for(factories.make_member(school.course, role)) for role in (Role.ASSISTANT, Role.STUDENT)
    ]

    for method, route in ENDPOINTS:
        statuses = [each.generic(method, route.format(**ids)).status_code for each in (APIClient(), *weaker)]
        assert statuses == [401, 403, 403], route
        for name in (name for name in own_ids if f"{{{name}}}" in route):
            url = route.format(**ids | own_ids | {name: ids[name]})
            assert client_for(outsider).generic(method, url).status_code == 404, (route, name)
    assert not Job.objects.exists()


def test_linking_a_course_and_importing_it(school, ids, rest):
    remote = school.canvas.add_course("Botany")
    remote.add_page("Xylem", f"<p>{'Xylem carries water up. ' * 30}</p>", module="Stems")
    assert rest.get(TAUGHT.format(**ids)).json()["results"][0] == {"remote_id": remote.id, "name": "Botany"}

    ids["canvas_course_id"] = rest.post(TAUGHT.format(**ids), {"remote_id": remote.id}).json()["id"]
    assert rest.post(PLACE.format(**ids) + "imports/", {"replace": True}).status_code == 202
    run_due_work()

    [connection] = rest.get(ROOT.format(**ids) + "connections/").json()["results"]
    assert [each["name"] for each in connection["courses"]] == ["Botany", "Biology 101"]
    assert "Xylem" in rest.get(f"/api/courses/{school.course.pk}/sections/").text
    assert rest.delete(PLACE.format(**ids)).status_code == 204


def test_previewing_pushing_and_overwriting(school, quiz, ids, rest):
    push = PUSH.format(**ids)
    preview = rest.get(push, {"engine": "new"}).json()
    assert (preview["in_canvas"], preview["matching_module"]["name"]) == (None, "Cells")
    assert [change["stem_here"] for change in preview["changes"]] == edits.stems(quiz)

    assert rest.post(push, {"engine": "new"}).status_code == 202
    run_due_work()
    made = school.remote.only_quiz()
    [copy] = rest.get(PLACE.format(**ids) + "quizzes/").json()["results"]
    assert (made.engine, made.published, made.graded, copy["standing"]) == ("new", False, False, "current")

    made.edit_stem(0, "<p>The teacher's words</p>")
    [change] = rest.get(push).json()["changes"]
    assert change["stem_in_canvas"] == "The teacher's words"
    rest.post(push, {"overwrite": [change["conflict"]]})
    run_due_work()
    assert made.stems() == edits.stems(quiz)


def test_bad_requests_name_their_cause(school, ids, rest):
    assert list(rest.post(PUSH.format(**ids), {"published": True}).json()) == ["published"]
    api.disconnect(school.user, school.key)

    response = rest.post(PUSH.format(**ids), {})

    assert (response.status_code, response.json()) == (
        400,
        {"detail": "Connect to Example College Canvas first."},
    )
