"""Every page, asked for by everyone who must not have it, and by those who must."""

import pytest
from django.contrib.messages import ERROR, get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from questions.bank.api import quizzes, review
from questions.bank.models import Decision
from questions.core.question import Kind
from tests import factories
from tests.qgplatform.web.pages import ANYONE, INSTRUCTOR, PAGES, STAFF, Scene, parameters

pytestmark = pytest.mark.django_db

IN_A_COURSE = [name for name, page in PAGES.items() if page.who in (STAFF, INSTRUCTOR)]


@pytest.fixture(scope="module")
def scenes(django_db_setup, django_db_blocker):
    """Built once. Each test runs in a savepoint of this transaction."""
    with django_db_blocker.unblock(), transaction.atomic():
        ours, theirs = Scene(), Scene()
        review.decide(ours.course, ours.assistant, [ours.waiting[0].version_id], Decision.APPROVE)
        yield ours, theirs
        transaction.set_rollback(True)


def ask(user, scene, name, **changes):
    """The page's answers to a GET and a POST, whichever it takes."""
    client, page, address = Client(), PAGES[name], scene.address(name, **changes)
    if user:
        client.force_login(user)
    answers = [client.get(address, page.query)] if page.get else []
    if page.post is not None:
        values = vars(scene) | {"file": SimpleUploadedFile("notes.md", b"# Notes")}
        fields = {
            key: values[value[1:-1]] if str(value).startswith("{") else value
            for key, value in page.post.items()
        }
        answers.append(client.post(address, fields))
    return answers


def statuses(user, scene, name, **changes):
    return {answer.status_code for answer in ask(user, scene, name, **changes)}


def test_the_table_lists_every_address():
    assert PAGES.keys() == parameters().keys()
    assert set(IN_A_COURSE) == {name for name, names in parameters().items() if "course_id" in names}


@pytest.mark.parametrize("name", PAGES)
def test_the_right_person_gets_the_page(scenes, name):
    scene, _ = scenes
    user = {ANYONE: None, STAFF: scene.assistant}.get(PAGES[name].who, scene.instructor)
    for answer in ask(user, scene, name):
        assert answer.status_code in (200, 204, 302)
        assert [note.message for note in get_messages(answer.wsgi_request) if note.level == ERROR] == []
        assert user is None or reverse("web:sign-in") not in answer.get("Location", "")


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if page.who != ANYONE])
def test_a_stranger_is_sent_to_sign_in(scenes, name):
    for answer in ask(None, scenes[0], name):
        assert answer.url.startswith(reverse("web:sign-in"))


@pytest.mark.parametrize("name", IN_A_COURSE)
def test_the_wrong_role_and_the_wrong_course_are_refused(scenes, name):
    ours, theirs = scenes
    assert statuses(theirs.instructor, ours, name) == {404}
    assert statuses(ours.student, ours, name) == {403}
    if PAGES[name].who == INSTRUCTOR:
        assert statuses(ours.assistant, ours, name) == {403}


@pytest.mark.parametrize("name", [*(name for name in IN_A_COURSE if len(parameters()[name]) > 1), "decide"])
def test_another_courses_things_are_not_found_under_ones_own_course(scenes, name):
    ours, theirs = scenes
    assert statuses(theirs.instructor, ours, name, course_id=theirs.course_id) == {404}


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if not page.get])
def test_an_action_refuses_a_get(scenes, client, name):
    client.force_login(scenes[0].instructor)
    assert client.get(scenes[0].address(name)).status_code == 405


@pytest.mark.parametrize("name", ["start-from-files", "start-from-sample"])
def test_only_a_teacher_starts_a_course(scenes, name):
    assert statuses(scenes[0].student, scenes[0], name) == {403}


def test_someone_elses_token_is_not_revoked(scenes):
    ours, theirs = scenes
    ask(theirs.instructor, ours, "revoke-token")
    assert ours.instructor.api_tokens.count() == 1


def test_no_page_makes_more_queries_for_a_larger_bank(scenes, client):
    scene, _ = scenes
    client.force_login(scene.instructor)

    def queries():
        counts = {}
        for name in (name for name in IN_A_COURSE if PAGES[name].get):
            with CaptureQueriesContext(connection) as made:
                client.get(scene.address(name), PAGES[name].query)
            counts[name] = len(made)
        return counts

    before = queries()
    quiz = quizzes.quiz_for(scene.course, scene.quiz_id)
    for kind in Kind:
        entry = factories.make_question(scene.course, kind, approved=True)
        quizzes.add_questions(quiz, [entry.id])
        factories.make_quiz(scene.course, [entry])
        factories.make_question(scene.course, kind)
    assert queries() == before
