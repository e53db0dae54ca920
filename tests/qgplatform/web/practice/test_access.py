"""Every page of practice, asked for by everyone who must not have it, and by those who must."""

import pytest
from django.contrib.messages import ERROR, get_messages
from django.db import transaction
from django.test import Client
from django.urls import reverse

from tests.qgplatform.web.practice import scene as table
from tests.qgplatform.web.practice.scene import ClassScene

pytestmark = pytest.mark.django_db

ON_AN_ATTEMPT = [*table.ATTEMPT_ACTIONS, "source"]
FOR_STUDENTS = [*table.STUDENT_PAGES, *ON_AN_ATTEMPT]
FOR_STAFF = [*table.STAFF_PAGES, *table.STAFF_ACTIONS]
FOR_INSTRUCTORS = [*table.INSTRUCTOR_PAGES, *table.INSTRUCTOR_ACTIONS]
ACTIONS = table.ATTEMPT_ACTIONS | table.STAFF_ACTIONS | table.INSTRUCTOR_ACTIONS


@pytest.fixture(scope="module")
def scenes(django_db_setup, django_db_blocker):
    """Built once. Each test runs in a savepoint of this transaction."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield ClassScene(), ClassScene()
        transaction.set_rollback(True)


def ask(user, scene, name, **changes):
    client, address = Client(), scene.address(name, **changes)
    if user:
        client.force_login(user)
    fields = (ACTIONS | table.STUDENT_PAGES).get(name)
    answers = [] if name in ACTIONS else [client.get(address)]
    return answers if fields is None else [*answers, client.post(address, fields)]


def statuses(user, scene, name, **changes):
    return {answer.status_code for answer in ask(user, scene, name, **changes)}


def test_the_table_lists_every_address():
    assert {*FOR_STUDENTS, *FOR_STAFF, *FOR_INSTRUCTORS, "join", "resume"} == table.parameters().keys()


@pytest.mark.parametrize("name", FOR_STUDENTS + FOR_STAFF + FOR_INSTRUCTORS)
def test_the_right_person_gets_the_page_and_a_stranger_is_asked_who_they_are(scenes, name):
    scene, _ = scenes
    door = reverse("practice:resume" if name in FOR_STUDENTS else "web:sign-in")
    assert all(answer.url.startswith(door) for answer in ask(None, scene, name))
    user = scene.student.user if name in FOR_STUDENTS else scene.assistant
    for answer in ask(scene.instructor if name in FOR_INSTRUCTORS else user, scene, name):
        assert answer.status_code in (200, 302)
        assert not answer.get("Location", "").startswith(door)
        assert [note.message for note in get_messages(answer.wsgi_request) if note.level == ERROR] == []


@pytest.mark.parametrize("name", FOR_STUDENTS)
def test_a_class_is_closed_to_other_classes_and_courses(scenes, name):
    ours, theirs = scenes
    for user in (ours.other_class_student, theirs.student.user, theirs.instructor):
        assert statuses(user, ours, name) == {404}


@pytest.mark.parametrize("name", ON_AN_ATTEMPT)
def test_nobody_reaches_anothers_attempt(scenes, name):
    ours, theirs = scenes
    assert statuses(ours.classmate.user, ours, name) == statuses(ours.instructor, ours, name) == {404}
    assert statuses(theirs.student.user, ours, name, class_id=theirs.class_id) == {404}


def test_another_courses_quiz_is_not_found(scenes):
    ours, theirs = scenes
    assert statuses(ours.student.user, ours, "quiz", quiz_id=theirs.quiz_id) == {404}


@pytest.mark.parametrize("name", FOR_STAFF + FOR_INSTRUCTORS)
def test_the_wrong_role_and_the_wrong_course_are_refused(scenes, name):
    ours, theirs = scenes
    assert statuses(theirs.instructor, ours, name) == {404}
    assert statuses(ours.student.user, ours, name) == {403}
    if name in FOR_INSTRUCTORS:
        assert statuses(ours.assistant, ours, name) == {403}
    if len(table.parameters()[name]) > 1:
        assert statuses(theirs.instructor, ours, name, course_id=theirs.course_id) == {404}


@pytest.mark.parametrize("field", ["new_code", "remove"])
def test_another_classes_student_is_out_of_reach(scenes, client, field):
    ours, theirs = scenes
    client.force_login(ours.instructor)
    assert client.post(ours.address("students"), {field: theirs.student.user.pk}).status_code == 404


@pytest.mark.parametrize("name", ACTIONS)
def test_an_action_refuses_a_get(scenes, client, name):
    scene, _ = scenes
    client.force_login(scene.student.user if name in FOR_STUDENTS else scene.instructor)
    assert client.get(scene.address(name)).status_code == 405


def test_an_administrator_sees_the_records_and_can_erase_a_student(scenes, admin_client):
    scene, _ = scenes
    for model in ("opening", "classsetup", "run", "answer", "report", "flag"):
        page = admin_client.get(reverse(f"admin:practice_{model}_changelist"), {"q": ""})
        assert page.status_code == 200
        assert scene.token not in page.text
    erase = reverse("admin:accounts_user_delete", args=[scene.student.user.pk])
    assert admin_client.post(erase, {"post": "yes"}).status_code == 302
