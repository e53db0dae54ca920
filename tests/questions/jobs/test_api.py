from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from questions.accounts.api import site_owner
from questions.core.errors import UserError
from questions.core.order import Order
from questions.courses.models import Role
from questions.jobs import api, sweep
from questions.jobs.api import Kind, State
from tests.factories import instructor_of, make_course, make_member
from tests.services import free_port

pytestmark = pytest.mark.django_db


@pytest.fixture
def course():
    return make_course()


def test_only_the_courses_instructors_start_and_stop_jobs(course):
    job = api.start_generation(course, instructor_of(course), Order(5))
    elsewhere = make_course()
    for user in (
        make_member(course, Role.STUDENT),
        make_member(course, Role.ASSISTANT),
        instructor_of(elsewhere),
    ):
        for action, *arguments in [
            (api.start_generation, course, user, Order(5)),
            (api.start_import, course, user, [ContentFile(b"text", name="notes.md")]),
            (api.start_check, course, user),
            (api.cancel, job, user),
            (api.retry, job, user),
        ]:
            with pytest.raises(PermissionDenied):
                action(*arguments)
    with pytest.raises(Http404):
        api.get_job(elsewhere, job.pk)


@pytest.mark.parametrize("order", [Order(0), Order(10**9), Order(5, method="guess"), Order(5, kinds=())])
def test_an_order_that_cannot_be_filled_is_refused_at_once(course, order):
    with pytest.raises(UserError):
        api.start_generation(course, instructor_of(course), order)
    assert not course.jobs.exists()


def test_recent_jobs_are_the_open_ones_then_the_latest_and_no_grades(course, django_assert_num_queries):
    waiting, old, new = (api.start(Kind.CHECK, course, None, {"number": number}) for number in range(3))
    api.start(Kind.GRADE, course, None, {})
    for job in old, new:
        api.cancel(job, instructor_of(course))
    with django_assert_num_queries(1):
        assert api.recent_jobs(course) == [waiting, new, old]


def test_a_job_is_kept_when_the_broker_is_down(course, settings, django_capture_on_commit_callbacks, caplog):
    settings.BROKER_URL = f"redis://127.0.0.1:{free_port()}/0"
    with django_capture_on_commit_callbacks(execute=True):
        job = api.start_check(course, instructor_of(course))
    assert api.get_job(course, job.pk).state == State.QUEUED
    assert "refused" in caplog.text


def test_the_files_of_a_cancelled_import_are_removed_after_a_day(course):
    job = api.start_import(course, instructor_of(course), [ContentFile(b"text", name="notes.md")])
    stored = course.uploads.get().file.name
    course.uploads.update(created_at=timezone.now() - timedelta(days=2))
    sweep.tidy()
    assert default_storage.exists(stored)
    api.cancel(job, instructor_of(course))
    sweep.tidy()
    assert not default_storage.exists(stored)
    assert not course.uploads.exists()


def test_an_administrator_sees_cancels_and_retries_a_job(course, client):
    job = api.start_generation(course, instructor_of(course), Order(5))
    job.work.update(error="It went wrong.")
    client.force_login(site_owner())
    assert "It went wrong." in client.get(reverse("admin:jobs_job_change", args=[job.pk])).text
    jobs = reverse("admin:jobs_job_changelist")
    assert "0 of 5" in client.get(jobs, {"q": "Biology"}).text
    for action, state in ("cancel", State.CANCELLED), ("retry", State.QUEUED):
        client.post(jobs, {"action": action, "_selected_action": [job.pk]})
        job.refresh_from_db()
        assert job.state == state
