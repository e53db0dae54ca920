"""Every endpoint, tried by everyone who must be refused and by the weakest role that must not be."""

import re
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from drf_spectacular.generators import EndpointEnumerator
from rest_framework.test import APIClient

from questions.accounts import api as accounts
from questions.bank.api import review
from questions.bank.models import Decision
from questions.courses.api import concepts, objectives, people
from questions.courses.models import Role
from questions.jobs import api as jobs
from tests.factories import (
    instructor_of,
    make_course,
    make_member,
    make_question,
    make_quiz,
    make_user,
    without_objectives,
)

INSTRUCTOR, ASSISTANT, STUDENT = Role
DRAFT = {"kind": "open", "stem": "Why?", "answer": "Because."}


@dataclass
class Endpoint:
    """``route`` is under ``courses/{course_id}/``. ``body`` may be a function of the world."""

    method: str
    route: str
    weakest: Role
    body: object = None

    def __str__(self):
        return f"{self.method} /api/courses/{{course_id}}/{self.route}"


IN_A_COURSE = [
    Endpoint("GET", "", ASSISTANT),
    Endpoint("PATCH", "", INSTRUCTOR, {"title": "Renamed"}),
    Endpoint("DELETE", "", INSTRUCTOR),
    Endpoint("GET", "coverage/", ASSISTANT),
    Endpoint("GET", "sections/", ASSISTANT),
    Endpoint("POST", "sections/switch/", INSTRUCTOR, {"key": "cells", "included": False}),
    Endpoint("GET", "objectives/", ASSISTANT),
    Endpoint("POST", "objectives/", INSTRUCTOR, {"module": "cells", "text": "Explain osmosis."}),
    Endpoint("POST", "objectives/proposals/", INSTRUCTOR),
    Endpoint("PUT", "objectives/{objective_id}/", INSTRUCTOR, {"text": "Explain diffusion."}),
    Endpoint("DELETE", "objectives/{objective_id}/", INSTRUCTOR),
    Endpoint("GET", "concepts/", ASSISTANT),
    Endpoint("POST", "concepts/", INSTRUCTOR, {"name": "osmosis"}),
    Endpoint("POST", "concepts/remove/", INSTRUCTOR, {"names": ["organelle"]}),
    Endpoint("POST", "concepts/merge/", INSTRUCTOR, {"names": ["organelle"], "into": "cell part"}),
    Endpoint("POST", "imports/", INSTRUCTOR, lambda _: {"files": SimpleUploadedFile("notes.md", b"Text.")}),
    Endpoint("GET", "imports/latest/", ASSISTANT),
    Endpoint("GET", "own-questions/", ASSISTANT),
    Endpoint("POST", "own-questions/", INSTRUCTOR),
    Endpoint("POST", "generations/", INSTRUCTOR, {"count": 2}),
    Endpoint("POST", "checks/", INSTRUCTOR),
    Endpoint("GET", "jobs/", ASSISTANT),
    Endpoint("GET", "jobs/{job_id}/", ASSISTANT),
    Endpoint("POST", "jobs/{job_id}/cancel/", INSTRUCTOR),
    Endpoint("POST", "jobs/{job_id}/retry/", INSTRUCTOR),
    Endpoint("GET", "questions/", ASSISTANT),
    Endpoint("POST", "questions/", ASSISTANT, {"question": DRAFT}),
    Endpoint("GET", "questions/{question_id}/", ASSISTANT),
    Endpoint(
        "PUT", "questions/{question_id}/", ASSISTANT, lambda it: {"question": DRAFT, "based_on": it.version}
    ),
    Endpoint("GET", "questions/{question_id}/versions/", ASSISTANT),
    Endpoint(
        "POST",
        "questions/{question_id}/versions/",
        ASSISTANT,
        lambda it: {"version_id": it.version, "based_on": it.version},
    ),
    Endpoint("POST", "questions/{question_id}/more/", INSTRUCTOR),
    Endpoint(
        "POST",
        "questions/{question_id}/another-option/",
        INSTRUCTOR,
        lambda it: {"option": it.option, "based_on": it.version},
    ),
    Endpoint("POST", "flaws/", ASSISTANT, DRAFT),
    Endpoint(
        "POST",
        "reviews/",
        ASSISTANT,
        lambda it: {"decision": "reject", "versions": [it.version], "seen_as": "approved"},
    ),
    Endpoint("POST", "reviews/undo/", ASSISTANT),
    Endpoint("GET", "quizzes/", ASSISTANT),
    Endpoint("POST", "quizzes/", INSTRUCTOR, {"title": "Week 1"}),
    Endpoint("POST", "quizzes/by-module/", INSTRUCTOR),
    Endpoint("GET", "quizzes/{quiz_id}/", ASSISTANT),
    Endpoint("PUT", "quizzes/{quiz_id}/", INSTRUCTOR, {"title": "Renamed"}),
    Endpoint("DELETE", "quizzes/{quiz_id}/", INSTRUCTOR),
    Endpoint("GET", "quizzes/{quiz_id}/items/", ASSISTANT),
    Endpoint("POST", "quizzes/{quiz_id}/items/", INSTRUCTOR, lambda it: {"questions": [it.question_id]}),
    Endpoint("PUT", "quizzes/{quiz_id}/items/{question_id}/", INSTRUCTOR, {"position": 0}),
    Endpoint("DELETE", "quizzes/{quiz_id}/items/{question_id}/", INSTRUCTOR),
    Endpoint("GET", "quizzes/{quiz_id}/exports/", ASSISTANT),
    Endpoint("POST", "quizzes/{quiz_id}/exports/", INSTRUCTOR, {"target": "csv"}),
    Endpoint("POST", "exports/", INSTRUCTOR, {"target": "csv"}),
    Endpoint("GET", "members/", INSTRUCTOR),
    Endpoint("PUT", "members/{member_id}/", INSTRUCTOR, {"role": "instructor"}),
    Endpoint("DELETE", "members/{member_id}/", INSTRUCTOR),
    Endpoint("POST", "members/{member_id}/sign-in-link/", INSTRUCTOR),
    Endpoint("GET", "invitations/", INSTRUCTOR),
    Endpoint("POST", "invitations/", INSTRUCTOR, {"role": "assistant"}),
    Endpoint("DELETE", "invitations/{invitation_id}/", INSTRUCTOR),
    Endpoint("GET", "classes/", INSTRUCTOR),
    Endpoint("POST", "classes/", INSTRUCTOR, {"title": "Spring"}),
]
OUTSIDE_A_COURSE = [
    "GET /api/me/",
    "GET /api/tokens/",
    "DELETE /api/tokens/{token_id}/",
    "POST /api/invitations/accept/",
    "GET /api/courses/",
    "POST /api/courses/",
]
PUBLIC = ["GET /api/schema/"]


def make_world():
    """A course with one of everything that a URL can name."""
    course = make_course(content=without_objectives())
    instructor, assistant = instructor_of(course), make_member(course, ASSISTANT)
    concepts.add(course, "organelle")
    entry = make_question(course)
    review.decide(course, assistant, [entry.version_id], Decision.APPROVE)
    job = jobs.start_check(course, instructor)
    jobs.cancel(job, instructor)
    return SimpleNamespace(
        users={INSTRUCTOR: instructor, ASSISTANT: assistant, STUDENT: make_member(course, STUDENT)},
        version=entry.version_id,
        option=entry.question.options[0].id,
        course_id=course.pk,
        objective_id=objectives.add(course, "cells", "Name the organelles.").key,
        question_id=entry.id,
        quiz_id=make_quiz(course, [entry]).pk,
        job_id=job.pk,
        member_id=assistant.memberships.get().pk,
        invitation_id=people.invite(course, ASSISTANT, by=instructor)[0].pk,
    )


def call(client, endpoint, world, **other_ids):
    body = endpoint.body(world) if callable(endpoint.body) else endpoint.body
    url = str(endpoint).split()[1].format(**vars(world) | other_ids)
    send = getattr(client, endpoint.method.lower())
    return send(url, body, format="multipart" if endpoint.route == "imports/" else "json").status_code


def test_every_endpoint_is_in_a_table():
    served = {f"{method} {path}" for path, _, method, _ in EndpointEnumerator().get_api_endpoints()}
    # These need a fake Canvas, a class at work or a rated study, so each has a test file of its own.
    served = {endpoint for endpoint in served if not re.search("/canvas/|/practice/|/studies/", endpoint)}
    assert served == {*map(str, IN_A_COURSE), *OUTSIDE_A_COURSE, *PUBLIC}


@pytest.mark.parametrize("endpoint", IN_A_COURSE, ids=str)
def test_wrong_course_and_wrong_role(endpoint, client_for):
    ours, theirs = make_world(), make_world()
    assert call(APIClient(), endpoint, ours) == 401
    assert call(client_for(theirs.users[INSTRUCTOR]), endpoint, ours) == 404
    for weaker in list(Role)[list(Role).index(endpoint.weakest) + 1 :]:
        assert call(client_for(ours.users[weaker]), endpoint, ours) == 403

    client = client_for(ours.users[endpoint.weakest])
    for name in re.findall(r"\{(\w+)\}", endpoint.route):
        assert call(client, endpoint, ours, **{name: getattr(theirs, name)}) == 404, name
    assert call(client, endpoint, ours) in range(200, 300)


@pytest.mark.parametrize("endpoint", OUTSIDE_A_COURSE)
def test_neither_a_session_nor_a_wrong_token_gets_in(endpoint, db):
    method, url = endpoint.format(token_id=1).split()
    client = APIClient()
    client.force_login(make_user())
    assert client.generic(method, url).status_code == 401
    assert client.generic(method, url, HTTP_AUTHORIZATION="Bearer wrong").status_code == 401


def test_a_student_sees_no_course_and_cannot_start_one(client_for):
    client = client_for(make_world().users[STUDENT])
    assert client.get("/api/courses/").json()["results"] == []
    assert client.post("/api/courses/", {"title": "Mine"}).status_code == 403


def test_another_users_token_is_neither_listed_nor_revoked(client_for):
    token, secret = accounts.create_token(make_user(), "theirs")
    client = client_for(make_user())
    assert [each["name"] for each in client.get("/api/tokens/").json()["results"]] == ["test"]
    assert client.delete(f"/api/tokens/{token.pk}/").status_code == 404
    assert accounts.token_user(secret)
