import json
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from questions.bank.api import quizzes
from questions.core.question import Kind
from questions.courses.api import people
from questions.courses.models import Role
from questions.jobs import api as jobs
from tests.factories import (
    instructor_of,
    make_class,
    make_course,
    make_member,
    make_question,
    make_quiz,
    make_user,
)
from tests.jobs import run_due_work

NOTES = b"# Cells\n\n" + b"Mitochondria make most of the ATP that a cell uses for its work. " * 12


@pytest.fixture
def course(db):
    return make_course()


@pytest.fixture
def api(course, client_for):
    """Calls an endpoint of the course as its instructor."""
    client = client_for(instructor_of(course))
    return lambda method, route, body=None, **options: getattr(client, method)(
        f"/api/courses/{course.pk}/{route}", body, **options
    )


def test_the_schema_is_valid_and_has_no_warnings(client, db):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=StringIO())
    assert client.get("/api/schema/?format=json").json()["info"]["title"] == "QG Platform"


def test_the_token_command_prints_a_working_token(client, db):
    token = call_command("token", stdout=StringIO())
    assert (
        client.get("/api/me/", headers={"Authorization": f"Bearer {token}"}).json()["name"] == "Administrator"
    )


def test_from_upload_to_download(api):
    upload = {"files": SimpleUploadedFile("Week 3: why 50%?.md", NOTES), "replace": True}
    job = api("post", "imports/", upload, format="multipart").json()
    run_due_work()
    assert api("get", f"jobs/{job['id']}/").json()["state"] == "done"
    assert api("get", "imports/latest/").json()["removed"] == ["Biology / Cells", "Biology / Plants"]

    [module] = api("get", "coverage/").json()["modules"]
    draft = {"kind": "cloze", "stem": "Mitochondria make _____.", "answer": "ATP"}
    entry = api("post", "questions/", {"question": draft, "section": module["key"]}).json()
    api("post", "reviews/", {"decision": "approve", "versions": [entry["version_id"]]})
    [quiz] = api("post", "quizzes/by-module/").json()["quizzes"]
    download = api("post", f"quizzes/{quiz['id']}/exports/", {"target": "qti"})

    archive = ZipFile(BytesIO(download.getvalue()))
    assert any(b"Mitochondria make" in archive.read(name) for name in archive.namelist())
    assert json.loads(download["Export-Notes"]) == []
    assert [copy["current"] for copy in api("get", f"quizzes/{quiz['id']}/").json()["copies"]] == [True]


def test_a_generation_request_becomes_the_jobs_order(api, course):
    job = api(
        "post", "generations/", {"count": 3, "objectives": ["transport"], "kinds": ["choice"], "seed": 7}
    ).json()
    order = jobs.ORDER.validate_python(jobs.get_job(course, job["id"]).payload)
    assert (job["wanted"], order.objectives, order.kinds, order.seed) == (
        3,
        ("transport",),
        (Kind.CHOICE,),
        7,
    )


@pytest.mark.parametrize("kind", Kind)
def test_a_question_sent_back_as_it_was_fetched_is_unchanged(api, course, kind):
    route = f"questions/{make_question(course, kind).id}/"
    entry = api("get", route).json()
    assert api("put", route, {"question": entry["question"], "based_on": entry["version_id"]}).json() == entry


def test_a_conflict_is_409_with_the_current_question(api, course):
    entry = make_question(course, Kind.OPEN)
    drafts = [{"kind": "open", "stem": stem, "answer": "So."} for stem in ("First?", "Second?")]
    first, second = (
        api("put", f"questions/{entry.id}/", {"question": draft, "based_on": entry.version_id})
        for draft in drafts
    )
    assert (second.status_code, second.json()["current"]) == (409, first.json())


def test_lists_are_filtered_and_paged(api, course):
    best, second = make_question(course, quality=0.9), make_question(course, quality=0.5)
    make_question(course, approved=True)
    page = api("get", "questions/?status=waiting&stale=false&page_size=1").json()
    following = api("get", "questions/?" + page["next"].partition("?")[2]).json()
    assert page["count"] == 2
    assert [entry["id"] for entry in page["results"] + following["results"]] == [str(best.id), str(second.id)]


@pytest.mark.parametrize(
    ("method", "route", "body", "cause"),
    [
        ("post", "reviews/", {"decision": "approve", "filters": {"sektion": "cells"}}, "no such field"),
        ("post", "reviews/", {"decision": "approve", "filters": {"section": ""}}, "may not be blank"),
        ("post", "reviews/", {"decision": "approve"}, "either versions or filters"),
        ("post", "reviews/", {"decision": "edit", "filters": {}}, "not a valid choice"),
        ("post", "reviews/", {"decision": "approve", "versions": [10**30]}, "less than or equal"),
        ("post", "reviews/", ["approve"], "Expected a dictionary"),
        ("get", "questions/?status=nice", None, "not a valid choice"),
        ("get", "questions/?search=%00", None, "Null characters"),
        ("post", "questions/", {"question": {"kind": "choice", "stem": "Why?"}}, "two options"),
        ("post", "generations/", {"count": 0}, "between 1 and"),
        ("post", "generations/", {"sections": ["unknown"]}, "No switched-on text"),
        ("post", "generations/", {"hint": "long " * 100}, "Keep the hint"),
        ("patch", "", {"title": "New", "use_unpublished": "perhaps"}, "valid boolean"),
        ("post", "invitations/", {"role": "student"}, "not a valid choice"),
        ("post", "exports/", {"target": "qti"}, "No quiz"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(api, course, method, route, body, cause):
    make_question(course)
    with CaptureQueriesContext(connection) as queries:
        response = api(method, route, body)
    assert (response.status_code, cause in response.text) == (400, True), response.text
    assert not [query for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


def test_an_oversized_body_is_refused(api, settings):
    body = {"question": {"kind": "open", "stem": "x" * settings.DATA_UPLOAD_MAX_MEMORY_SIZE}}
    response = api("post", "questions/", body)
    assert (response.status_code, "too large" in response.json()["detail"]) == (413, True)


def test_an_invitation_is_accepted_with_its_secret(api, course, client_for):
    link = api("post", "invitations/", {"role": "assistant"}).json()
    colleague = client_for(make_user())
    assert colleague.get(link["url"]).status_code == 200
    colleague.post("/api/invitations/accept/", {"secret": link["secret"]})
    assert [each["id"] for each in colleague.get("/api/courses/").json()["results"]] == [str(course.pk)]


def test_no_list_takes_more_queries_as_it_grows(api, course):
    instructor, quiz = instructor_of(course), make_quiz(course)
    routes = ["coverage/", "sections/", "objectives/", "jobs/", "questions/", "quizzes/", "members/"]
    routes += [f"quizzes/{quiz.pk}/items/", "invitations/", "classes/", "imports/latest/"]

    def grow_and_count():
        entry = make_question(course, approved=True)
        quizzes.add_questions(quiz, [entry.id])
        quizzes.record_delivery(
            make_quiz(course, [entry]), [], destination="here", label="Here", by=instructor
        )
        people.set_launch_role(make_member(course, Role.ASSISTANT), make_class(course), Role.ASSISTANT)
        people.invite(course, Role.ASSISTANT, by=instructor)
        jobs.cancel(jobs.start_check(course, instructor), instructor)
        counts = {}
        for route in routes:
            with CaptureQueriesContext(connection) as queries:
                assert api("get", route).status_code == 200
            counts[route] = len(queries)
        return counts

    assert grow_and_count() == grow_and_count()


def test_a_review_does_not_overrule_a_decision_that_it_has_not_seen(api, course):
    approved = make_question(course, approved=True)
    rejection = {"decision": "reject", "versions": [approved.version_id]}
    assert api("post", "reviews/", rejection).status_code == 409
    assert api("post", "reviews/", {"decision": "reject", "filters": {}}).json()["left_alone"] == 1
    assert api("post", "reviews/", rejection | {"seen_as": "approved"}).json()["questions"] == [
        str(approved.id)
    ]


def test_paper_mode_asks_by_default_for_all_that_the_text_gives(api, course):
    job = api("post", "generations/", {"method": "quadl", "paper_mode": True}).json()
    order = jobs.ORDER.validate_python(jobs.get_job(course, job["id"]).payload)
    assert (order.method, order.paper_mode, order.kinds, order.count) == ("quadl", True, (Kind.OPEN,), 2000)
