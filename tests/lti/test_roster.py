import pytest
from django.test import Client

from lti.models import Context
from questions.jobs.models import Job
from tests.fakes.lms import Canvas
from tests.fakes.platform import ASSISTANT, ROSTER, STUDENT, TEACHER
from tests.jobs import run_due_work
from tests.lti.driving import launch, roles_of, set_up


@pytest.fixture
def members(client, canvas):
    set_up(client, canvas)
    for sub, roles in [("stays", STUDENT), ("leaves", STUDENT), ("helper", ASSISTANT)]:
        launch(Client(), canvas, sub, roles)
    return canvas.members["biology"]


def test_roster_ends_and_changes_roles_and_stores_nobody_new(canvas, members):
    stays = members.pop("stays")
    members |= {f"unseen {number}": STUDENT for number in range(120)} | {
        "helper": ["Learner"],
        "stays": stays,
    }
    del members["leaves"]
    run_due_work()
    context = Context.objects.get()
    assert [roles_of(sub) for sub in ("stays", "leaves", "helper")] == [["student"], [], ["student"]]
    assert (context.enrolled_students, context.deployment.identities.count()) == (122, 4)


def test_roster_is_read_at_most_hourly(client, canvas, members):
    run_due_work()
    launch(client, canvas, "teacher", TEACHER)
    assert Job.objects.count() == 1


def test_roster_is_not_asked_for_where_it_is_not_granted(client, canvas):
    canvas.scopes.remove(ROSTER)
    set_up(client, canvas)
    assert not Job.objects.exists()


def test_refused_roster_changes_nobody_and_is_recorded(canvas, members):
    canvas.scopes.remove(ROSTER)
    run_due_work()
    assert roles_of("leaves") == ["student"]
    assert "contextmembership.readonly" in Context.objects.get().roster_problem


def test_schools_with_one_issuer_never_share_a_token(client, connect, canvas, members):
    other = connect(Canvas, "20000002")
    set_up(client, other)
    run_due_work()
    for lms in (canvas, other):
        assert {call.bearer for call in lms.calls} - {""} == set(lms.tokens) != set()
