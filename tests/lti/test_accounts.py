"""What someone who comes by a launch can do once the launch is over."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from questions.accounts.api import site_owner
from questions.accounts.models import User
from tests.fakes.platform import TEACHER
from tests.lti.driving import launch, set_up, user_of
from tests.qgplatform.web.reading import address, find, secret


def test_they_cannot_set_a_password(client, canvas):
    set_up(client, canvas)
    assert find(client.get(address("account"), follow=True), "//input[@type='password']") == []
    client.post(address("account"), {"username": "ada", "password": "analytical engine"})
    assert not user_of("teacher").has_usable_password()


def test_their_token_works_only_while_they_keep_launching(client, canvas):
    set_up(client, canvas)
    bearer = {"Authorization": f"Bearer {secret(client.post(address('account'), {'token': 'Script'}))}"}
    assert client.get("/api/courses/", headers=bearer).json()["count"] == 1

    User.objects.update(last_login=timezone.now() - timedelta(days=8))
    assert "from your LMS" in client.get("/api/courses/", headers=bearer).json()["detail"]
    launch(client, canvas, "teacher", TEACHER)
    assert client.get("/api/courses/", headers=bearer).status_code == 200


@pytest.mark.parametrize("model", ["context", "registration"])
def test_deleting_where_a_role_came_from_ends_it_and_keeps_the_bank(client, canvas, model):
    context = set_up(client, canvas)
    course, doomed = context.course_class.course, context if model == "context" else canvas.registration
    client.force_login(site_owner())
    client.post(reverse(f"admin:lti_{model}_delete", args=[doomed.pk]), {"post": "yes"})
    course.refresh_from_db()
    assert not course.memberships.exists()
    assert not type(doomed).objects.exists()
