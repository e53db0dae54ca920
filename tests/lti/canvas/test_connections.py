"""Connecting, and that nothing crosses between people, registrations or deployments."""

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from lti.canvas import api
from lti.canvas.models import EngineName, Grant
from lti.models import Registration
from lti.outbound import LmsError
from questions.core.errors import UserError
from questions.courses.models import Role
from questions.jobs.api import State
from tests import factories
from tests.fakes.canvas import FakeCanvas
from tests.fakes.canvas.fixtures import finished
from tests.fakes.canvas.setup import answer_to, connect, register
from tests.fakes.canvas.state import User
from tests.lti.canvas import edits

pytestmark = pytest.mark.django_db


def registration_of(*canvases):
    return Registration.objects.create(name="Canvas", addresses=" ".join(each.url for each in canvases))


def launch(registration, canvas, remote_id, course=None):
    """A teacher's launch through a deployment of its own."""
    user, course = factories.make_user(), course or factories.make_course()
    deployment = registration.deployments.create(lms_id=f"deployment {user.pk}")
    deployment.identities.create(sub="teacher", user=user)
    context = deployment.contexts.create(
        lms_id="context",
        title="Launched",
        course_class=factories.make_class(course),
        canvas_course_id=str(remote_id),
        api_host=canvas.url.partition("://")[2],
    )
    course.memberships.create(
        user=user, course_class=context.course_class, role=Role.INSTRUCTOR, from_launch=True
    )
    return user, course


def test_a_launch_needs_no_picking_of_the_canvas_course(canvas):
    registration, remote = registration_of(canvas), canvas.add_course()
    key = register(canvas, registration=registration)
    user, course = launch(registration, canvas, remote.id)
    connect(user, key)

    [connection] = api.connections(course, user)
    [place] = connection.courses
    finished(api.start_push(edits.choice_quiz(course, 1), place, user, api.Choices()))

    assert (place.name, len(remote.only_quiz().questions)) == ("Launched", 1)


def test_a_launch_gets_no_key_of_another_registration_or_of_none(canvas):
    keys = [register(canvas, registration=registration_of(canvas)), register(canvas)]
    user, course = launch(registration_of(canvas), canvas, 1)

    assert api.connections(course, user) == []
    for key in keys:
        with pytest.raises(Http404):
            connect(user, key)


def test_schools_that_share_a_registration_and_a_bank_keep_to_their_own_canvas(canvas):
    with FakeCanvas() as other:
        registration = registration_of(canvas, other)
        key, _ = register(canvas, registration=registration), register(other, registration=registration)
        user, course = launch(registration, canvas, 1)
        stranger, _ = launch(registration, other, 1, course)
        [theirs] = api.connections(course, stranger)[0].courses

        [connection] = api.connections(course, user)
        assert (connection.key, len(connection.courses)) == (key, 1)
        with pytest.raises(Http404):
            api.canvas_course_for(course, user, theirs.pk)


def test_switching_a_registration_off_stops_its_waiting_pushes(canvas):
    registration, remote = registration_of(canvas), canvas.add_course()
    user, course = launch(registration, canvas, remote.id)
    connect(user, register(canvas, registration=registration))
    [place] = api.connections(course, user)[0].courses
    job = api.start_push(edits.choice_quiz(course, 1), place, user, api.Choices())
    Registration.objects.update(is_active=False)

    assert (finished(job).state, remote.quizzes) == (State.FAILED, {})


def test_a_colleague_never_uses_another_s_token(school):
    colleague = factories.make_member(school.course, Role.INSTRUCTOR)

    with pytest.raises(api.NotConnected):
        api.start_push(edits.choice_quiz(school.course, 1), school.place, colleague, api.Choices())


def test_a_job_stops_when_its_instructor_has_left_the_course(school):
    job = api.start_import(school.place, school.user)
    school.course.memberships.all().delete()

    assert "can no longer work with" in finished(job).message
    assert school.canvas.exports == {}


def test_only_a_course_that_one_teaches_can_be_picked(school):
    foreign = school.canvas.add_course(teacher=User("Someone else"))

    with pytest.raises(UserError, match="You do not teach that course"):
        api.link_course(school.course, school.user, school.key, foreign.id)


def test_only_whoever_began_an_authorisation_can_finish_it(canvas):
    answer = answer_to(api.authorisation_url(register(canvas), factories.make_user(), back_to="/"))

    with pytest.raises(PermissionDenied):
        api.connect(factories.make_user(), answer)
    assert not Grant.objects.exists()


def test_each_failed_authorisation_names_its_cause(canvas):
    user = factories.make_user()
    url = api.authorisation_url(register(canvas), user, back_to="/")
    used = answer_to(url)
    api.connect(user, used)
    answers = {
        "Connect again": used,
        "did not authorise": answer_to(url, "cancel"),
        "too old": used | {"state": "x"},
    }
    canvas.oauth.scopes.pop()
    answers["lacks some of the scopes"] = answer_to(url)

    for cause, answer in answers.items():
        with pytest.raises(UserError, match=cause):
            api.connect(user, answer)


def test_a_key_without_new_quizzes_needs_none_of_their_scopes(school):
    school.key = register(school.canvas, new_quizzes=False)
    connect(school.user, school.key)
    school.move_to(school.remote)
    quiz = edits.choice_quiz(school.course, 1)

    assert "New Quizzes is switched off" in school.push(quiz, engine=EngineName.NEW).message
    assert school.push(quiz).state == State.DONE


def test_disconnecting_revokes_the_token_in_canvas(school):
    school.canvas.oauth.expire_tokens()

    api.disconnect(school.user, school.key)

    assert (school.canvas.oauth.authorisations, Grant.objects.count()) == ([], 0)


def test_disconnecting_forgets_the_token_even_when_canvas_is_down(school):
    school.canvas.fail("hang up")

    with pytest.raises(LmsError):
        api.disconnect(school.user, school.key)
    assert not Grant.objects.exists()
