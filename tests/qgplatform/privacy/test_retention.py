from datetime import timedelta

import pytest
from django.apps import apps
from django.db.models import DateTimeField, F
from django.utils import timezone

from lti.models import Grade
from qgplatform import environment
from questions.accounts.models import User
from questions.bank.api import storing
from questions.core.errors import UserError
from questions.courses.models import Deed, Event
from questions.jobs import api as jobs
from questions.jobs import sweep
from questions.jobs.models import Job, Kind, State
from questions.practice.models import Answer
from tests.factories import make_course, plain_question


def let_pass(days):
    for model in apps.get_models():
        moments = [field.name for field in model._meta.fields if isinstance(field, DateTimeField)]
        if moments:
            model._default_manager.update(**{name: F(name) - timedelta(days=days) for name in moments})


def counts():
    return {model._meta.label: model._default_manager.count() for model in apps.get_models()}


def test_by_default_ten_years_take_only_what_has_expired(worlds, client):
    client.force_login(worlds[0].instructor)
    before = counts()
    sweep.tidy()
    assert counts() == before
    let_pass(3650)
    sweep.tidy()
    expired = {"accounts.SignInLink", "courses.Invitation", "lti.SignIn", "lti.Visit", "sessions.Session"}
    assert counts() == before | dict.fromkeys(expired, 0)


def test_old_jobs_go_but_for_those_that_a_page_still_shows(db):
    course = make_course()

    def finished(kind, days_ago, state=State.DONE, key=""):
        job = jobs.start(kind, course, None, {}, key=key)
        Job.objects.filter(pk=job.pk).update(state=state, finished_at=timezone.now() - timedelta(days_ago))
        return job

    for kind, days_ago, state in [
        (Kind.CHECK, 200, State.FAILED),
        (Kind.GRADE, 8, State.DONE),
        (Kind.GRADE, 91, State.FAILED),
    ]:
        finished(kind, days_ago, state)
    fruitful = finished(Kind.GENERATE, 400)
    storing.store_generated(course, [plain_question()], job_id=fruitful.pk)
    kept = {
        fruitful,
        finished(Kind.GENERATE, 300),
        finished(Kind.CHECK, 80),
        finished(Kind.CHECK, 1),
        finished(Kind.PUSH, 300, State.FAILED, key="one quiz"),
        finished(Kind.PUSH, 200, key="another"),
        finished(Kind.GRADE, 6),
        finished(Kind.GRADE, 30, State.FAILED),
        jobs.start(Kind.GRADE, course, None, {}),
    }
    sweep.tidy()
    assert set(course.jobs.all()) == kept


def test_retention_erases_absent_students_and_spares_everyone_else(worlds, settings):
    ours, theirs = worlds
    settings.RETENTION_DAYS = 365
    let_pass(360)
    sweep.tidy()
    assert not Event.objects.filter(deed=Deed.ERASE)
    answers, questions = Answer.objects.filter(attempt__run__user=ours.pupil), ours.course.questions.count()

    let_pass(10)
    answers.filter(pk=ours.answer_id).update(created_at=timezone.now())
    User.objects.filter(pk=ours.classmate.user.pk).update(last_login=timezone.now())
    sweep.tidy()

    staff = {ours.instructor, ours.assistant, theirs.instructor, theirs.assistant}
    assert set(User.objects.all()) == {*staff, ours.pupil, ours.classmate.user}
    assert Answer.objects.count() == answers.count() == 2
    assert Grade.objects.get().identity.user == ours.pupil
    assert ours.course.questions.count() == questions
    assert Event.objects.get(deed=Deed.ERASE).detail.endswith("3 run(s) of practice and 4 account(s).")


@pytest.mark.parametrize("value", ["0", "3", "a year", "-400", "9" * 12])
def test_a_retention_that_looks_like_a_slip_is_refused(monkeypatch, value):
    monkeypatch.setenv("QG_RETENTION_DAYS", value)
    with pytest.raises(UserError, match="from 30"):
        environment.retention_days()
