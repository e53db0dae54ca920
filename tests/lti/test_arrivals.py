import pytest
from django.test import Client
from django.urls import reverse

from lti import api
from lti.models import Context, Deployment, Identity, Registration
from questions.accounts.models import User
from questions.courses.api import access
from tests.factories import make_user
from tests.fakes.lms import Canvas, Torus
from tests.fakes.platform import (
    ADMIN,
    ASSISTANT,
    CLAIM,
    DESIGNER,
    LIS,
    STUDENT,
    STUDENT_VIEW,
    TEACHER,
    Launch,
)
from tests.lti.driving import launch, refusal, roles_of, set_up, signed_in, user_of


@pytest.fixture
def biology(canvas):
    return set_up(Client(), canvas)


@pytest.mark.parametrize(
    ("roles", "expected"),
    [
        (TEACHER, "instructor"),
        (DESIGNER, "instructor"),
        (TEACHER + ADMIN, "instructor"),
        (ASSISTANT, "assistant"),
        (STUDENT, "student"),
        (STUDENT + ADMIN, "student"),
        ([*STUDENT, f"{LIS}institution/person#Instructor"], "student"),
        ([*STUDENT, f"{LIS}membership/Instructor#TeachingAssistant"], "student"),
        ([*STUDENT, f"{LIS}membership/Learner#Instructor"], "student"),
    ],
)
def test_rights_come_from_membership_roles(client, canvas, biology, roles, expected):
    response = launch(client, canvas, "someone", roles)
    course_class, user = biology.course_class, user_of("someone")
    assert roles_of("someone") == [expected]
    assert not any([user.is_staff, user.is_superuser, user.has_usable_password()])
    bank = reverse("web:course", args=[course_class.course_id])
    assert response.url == (
        reverse("practice:home", args=[course_class.pk]) if expected == "student" else bank
    )
    assert client.get(bank).status_code == (403 if expected == "student" else 200)
    assert client.get(reverse("admin:index")).status_code == 302


@pytest.mark.parametrize(
    "roles", [[], ["Instructor"], [f"{LIS}membership#Mentor"], [f"{LIS}institution/person#Instructor"]]
)
def test_someone_without_a_course_role_is_told_so_and_not_stored(client, canvas, biology, roles):
    assert "does not list you" in refusal(launch(client, canvas, "someone", roles))
    assert not Identity.objects.filter(sub="someone").exists()


@pytest.mark.parametrize("context", ["biology", None])
def test_admin_without_a_course_role_sees_that_it_is_installed(client, canvas, context):
    assert "installed correctly" in launch(client, canvas, "admin", ADMIN, context=context).text
    assert not User.objects.exists()


def test_each_launch_refreshes_rights(client, canvas, biology):
    for roles, expected in [(ASSISTANT, ["assistant"]), (STUDENT, ["student"]), ([], [])]:
        launch(client, canvas, "teacher", roles)
        assert roles_of("teacher") == expected


def test_launch_leaves_a_role_given_here_alone(client, canvas, biology):
    biology.course_class.course.memberships.create(user=user_of("teacher"), role="assistant")
    launch(client, canvas, "teacher", [])
    assert roles_of("teacher") == ["assistant"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"is_staff": True}, "administrator's"),
        ({"is_superuser": True}, "administrator's"),
        ({"is_active": False}, "off"),
    ],
)
def test_launch_never_signs_in_an_admin_or_a_barred_user(client, canvas, biology, change, cause):
    User.objects.update(**change)
    assert cause in refusal(launch(client, canvas, "teacher", TEACHER))
    assert not signed_in(client)


def test_people_are_never_matched_by_name_or_email(client, canvas):
    existing = make_user("Ada")
    User.objects.update(email="ada@example.edu")
    launch(client, canvas, "ada", TEACHER, lambda claims: claims.update(email="ada@example.edu"), name="Ada")
    assert user_of("ada") != existing
    assert (user_of("ada").name, user_of("ada").email) == ("Ada", "")


def test_nothing_crosses_between_deployments_or_registrations(client, connect, canvas):
    contexts = [
        set_up(client, canvas),
        set_up(client, canvas, deployment="2"),
        set_up(client, connect(Canvas, "20000002")),
    ]
    for context in contexts:
        user = context.deployment.identities.get().user
        assert list(access.courses_of(user)) == [context.course_class.course]
    assert len({context.course_class.course for context in contexts}) == 3


def test_new_deployment_waits_where_schools_share_a_client(client, canvas):
    Registration.objects.update(accepts_new_deployments=False)
    assert "deployment 1 is not switched on" in refusal(launch(client, canvas, "teacher", TEACHER))
    Deployment.objects.update(is_active=True)
    assert launch(client, canvas, "teacher", TEACHER).status_code == 302


def test_switched_off_registration_neither_launches_nor_frames(client, canvas):
    assert api.frame_origins() == [canvas.origin]
    Registration.objects.update(is_active=False)
    parameters = canvas.login_parameters(Launch("teacher", TEACHER))
    assert "switched off" in refusal(client.post(reverse("lti:login"), parameters))
    assert api.frame_origins() == []


def test_canvas_course_and_api_host_are_kept(canvas, biology):
    assert (biology.canvas_course_id, biology.api_origin) == ("42", canvas.origin)
    assert api.lms_families(biology.course_class.course) == {"canvas"}


@pytest.mark.parametrize(
    "custom",
    [
        {"canvas_course_id": "$Canvas.course.id", "canvas_api_domain": "$Canvas.api.domain"},
        {"canvas_course_id": "../../users", "canvas_api_domain": "other.example"},
    ],
)
def test_unfilled_or_foreign_canvas_fields_are_not_used(client, canvas, custom):
    launch(client, canvas, "teacher", TEACHER, lambda claims: claims.update({f"{CLAIM}custom": custom}))
    context = Context.objects.get()
    assert (context.canvas_course_id, context.api_origin) == ("", "")


def test_student_view_is_marked(client, canvas, biology):
    launch(client, canvas, "test student", STUDENT_VIEW)
    assert user_of("test student").is_test_student
    assert not user_of("teacher").is_test_student


@pytest.mark.parametrize("roles", [STUDENT, ASSISTANT])
def test_others_wait_for_the_instructor_to_set_up(client, canvas, roles):
    assert "not been set up" in refusal(launch(client, canvas, "early", roles))


def test_torus_project_cannot_take_a_sections_slug(client, connect):
    torus = connect(Torus)
    set_up(client, torus, context="biology")
    assert "/set-up/" in launch(client, torus, "author-7", DESIGNER, context="biology").url
    assert roles_of("author-7") == []
