"""Whatever its address, no page or endpoint tells of another course's things or changes them."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from questions.accounts import api as accounts
from questions.bank.api import quizzes
from questions.bank.models import Quiz
from tests.qgplatform.addresses import addresses

NOT_A_COURSES = {
    "token",  # Whoever holds it is meant to get in.
    "number",  # An item's place in the study that a token opens.
    "uuid",  # A registration's, for its public keys.
    "key_id",  # A Canvas that the whole site may use.
}
ADMIN = [each for each in addresses() if each.route.startswith("/admin/") and "logout" not in each.route]
WITH_IDS = [each for each in addresses() if each not in ADMIN and set(each.parameters) - NOT_A_COURSES]


def client_of(user):
    client = Client(headers={"Authorization": f"Bearer {accounts.create_token(user, 'test')[1]}"})
    client.force_login(user)
    return client


def leaks(client, url, mark):
    """A sentence for each method that succeeds, shows the marked course's text, or writes anything."""
    for method in ("GET", "POST", "PUT", "PATCH", "DELETE") if url.startswith("/api/") else ("GET", "POST"):
        with CaptureQueriesContext(connection) as queries:
            response = client.generic(method, url)
        writes = [each for each in queries if each["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
        if response.status_code not in (302, 400, 403, 404, 405) or mark in response.text or writes:
            yield f"{method} {url} gave {response.status_code} and made {len(writes)} writes"


def test_each_kind_of_id_has_a_value_to_try(worlds):
    """A new one goes into ``World.ids``."""
    assert {name for each in WITH_IDS for name in each.parameters} - NOT_A_COURSES == worlds[0].ids.keys()


@pytest.mark.parametrize("who", ["pupil", "instructor"])
def test_another_courses_ids_give_nothing(worlds, who):
    ours, theirs = worlds
    client, own, foreign = client_of(getattr(ours, who)), ours.ids | {"key_id": ours.key.pk}, theirs.ids
    found = []
    for address in WITH_IDS:
        # All of them theirs, and then ours as far as each next one.
        names = [name for name in address.parameters if name in foreign]
        for start in range(len(names)):
            url = address.filled(own | {name: foreign[name] for name in names[start:]})
            found += leaks(client, url, theirs.mark)
    assert found == []


def test_a_student_gets_nothing_of_the_staffs_or_of_a_classmates(worlds):
    ours, _ = worlds
    client, ids = client_of(ours.classmate.user), ours.ids | {"key_id": ours.key.pk}
    theirs_to_open = {"class_id", "quiz_id"}
    closed = [each for each in WITH_IDS if set(each.parameters) - theirs_to_open]
    assert [leak for each in closed for leak in leaks(client, each.filled(ids), ours.mark)] == []


def test_an_instructor_gets_no_page_of_the_admin(worlds):
    ours, _ = worlds
    client, values = client_of(ours.instructor), {"object_id": ours.pupil.pk, "content_type_id": 1}
    for address in ADMIN:
        response = client.post(address.filled(values))
        assert response.status_code == 403 or response.url.startswith(reverse("admin:login")), address


def test_wrong_resume_codes_are_limited(client, db, monkeypatch):
    monkeypatch.setattr(accounts, "RESUME_CODES_PER_ADDRESS", 2)
    pages = [client.post(reverse("practice:resume"), {"code": "AAAA"}).text for _ in range(3)]
    assert ["Too many tries" in page for page in pages] == [False, False, True]


def test_the_walk_would_notice_a_page_that_forgot_its_course(worlds, monkeypatch):
    ours, theirs = worlds
    monkeypatch.setattr(quizzes, "quiz_for", lambda _course, quiz_id: Quiz.objects.get(pk=quiz_id))
    url = reverse("web:quiz", args=[ours.course.pk, theirs.quiz_id])
    assert next(leaks(client_of(ours.instructor), url, theirs.mark)).startswith(f"GET {url} gave 200")
    assert client_of(ours.pupil).get(ours.address("home")).status_code == 200
