"""One browser, several accounts: each tab keeps its own, and a shared computer keeps nobody else's."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from lti.models import Deployment, Registration, SignIn
from lti.sign_ins import launched_users
from qgplatform.serving import admission
from questions.accounts.api import make_sign_in_link, site_owner
from questions.accounts.models import User
from questions.courses.models import Role
from tests.factories import instructor_of, make_course, make_member
from tests.fakes.lms import Canvas, Torus
from tests.fakes.platform import DESIGNER, STUDENT, STUDENT_VIEW, TEACHER
from tests.lti.driving import launch, set_up, signed_in, user_of
from tests.qgplatform.web.reading import address, words


def home_of(context):
    return address("course", context.course_class.course)


def visitor(response):
    assert response.status_code == 200
    return response.wsgi_request.user


def follow_link(client, page, link):
    return client.get(link, headers={"Referer": f"http://testserver{page}"}, follow=True)


def sign_in_by_link(client, user):
    client.post(address("link", make_sign_in_link(user)))


@pytest.fixture
def tabs(client, canvas, connect):
    """The home page and the user of three tabs: two deployments of one registration, and another LMS."""
    contexts = [
        set_up(client, canvas, context="art"),
        set_up(client, canvas, context="law", deployment="2"),
        set_up(client, connect(Canvas, "20000002"), context="music"),
    ]
    return {home_of(context): context.deployment.identities.get().user for context in contexts}


def test_each_tab_keeps_its_account_and_lists_only_its_own_courses(client, tabs):
    for (home, user), title in zip(tabs.items(), ["Art", "Law", "Music"], strict=True):
        assert visitor(client.get(home)) == user
        assert words(follow_link(client, home, address("courses")), "//a[@class='title-link']") == title


def test_a_form_outside_any_course_acts_for_the_account_that_was_shown(client, tabs):
    home, user = next(iter(tabs.items()))
    [(page, _)] = follow_link(client, home, address("account")).redirect_chain
    client.post(address("rename-account"), {"name": "Ada"}, headers={"Referer": page})
    assert list(User.objects.filter(name="Ada")) == [user]

    user.lms_sign_ins.all().delete()
    response = client.post(address("rename-account"), {"name": "Bo"}, headers={"Referer": page})
    assert response.url.startswith(address("sign-in"))
    assert not User.objects.filter(name="Bo").exists()


def test_naming_an_account_does_not_sign_in_to_it(client, canvas):
    set_up(Client(), canvas, "other")
    set_up(client, canvas, context="art")
    page = client.get(address("account"), {"as": user_of("other").pk}, follow=True)
    assert visitor(page) == user_of("teacher")


@pytest.mark.parametrize("link_comes_first", [True, False])
def test_a_sign_in_by_link_and_a_launch_stand_side_by_side(client, canvas, link_comes_first):
    own, owner = make_course(), site_owner()
    own.memberships.create(user=owner, role="instructor")
    if link_comes_first:
        sign_in_by_link(client, owner)
    launched_home = home_of(set_up(client, canvas))
    if not link_comes_first:
        sign_in_by_link(client, owner)

    for home, user in [(address("course", own), owner), (launched_home, user_of("teacher"))]:
        assert visitor(client.get(home)) == user
        assert visitor(follow_link(client, home, address("account"))) == user
    assert visitor(client.get(reverse("admin:index"))) == owner


def test_of_two_accounts_in_one_bank_the_teacher_manages_and_the_student_practises(client, canvas):
    context = set_up(Client(), canvas)
    colleague = make_member(context.course_class.course, Role.INSTRUCTOR)
    sign_in_by_link(client, colleague)
    practice = launch(client, canvas, "student", STUDENT).url
    assert (visitor(client.get(home_of(context))), visitor(client.get(practice))) == (
        colleague,
        user_of("student"),
    )


def test_a_launch_s_sign_in_never_opens_the_admin_site(client, canvas):
    set_up(client, canvas)
    User.objects.update(is_staff=True, is_superuser=True)
    assert client.get(reverse("admin:index")).status_code == 302


def test_a_launch_leaves_the_forms_of_other_tabs_valid(client, canvas):
    course = make_course()
    client.force_login(instructor_of(course))
    client.get(address("course", course))
    token = client.cookies["csrftoken"].value
    launch(client, canvas, "teacher", TEACHER)
    assert client.cookies["csrftoken"].value == token


def test_student_view_practises_while_the_teacher_s_tab_goes_on(client, canvas):
    home = home_of(set_up(client, canvas))
    practice = launch(client, canvas, "test student", STUDENT_VIEW).url
    assert visitor(client.get(practice)) == user_of("test student")
    assert visitor(client.get(home)) == user_of("teacher")
    launch(client, canvas, "teacher", TEACHER)
    assert visitor(client.get(practice)) == user_of("teacher")


def test_torus_authoring_and_delivery_stand_side_by_side(client, connect):
    torus = connect(Torus)
    set_up(client, torus, "author-1", DESIGNER, context="project")
    set_up(client, torus, "teacher", context="section")
    assert signed_in(client) == ["author-1", "teacher"]


@pytest.mark.parametrize("details", [{}, {"deployment": "2"}, {"context": "not set up"}])
def test_the_next_person_at_a_shared_computer_ends_the_last_one_s_sign_in(client, canvas, details):
    home = home_of(set_up(client, canvas))
    launch(client, canvas, "student", STUDENT, **details)
    assert "teacher" not in signed_in(client)
    assert client.get(home).status_code != 200


def test_schools_that_share_a_client_id_are_not_one_school(client, canvas):
    set_up(client, canvas)
    canvas.registration.deployments.create(lms_id="2")
    Registration.objects.update(accepts_new_deployments=False)
    set_up(client, canvas, "same teacher elsewhere", deployment="2")
    assert len(signed_in(client)) == 2


def test_signing_out_ends_every_account_even_for_a_copy_of_the_cookies(client, tabs):
    copy = Client()
    copy.cookies.load({morsel.key: morsel.value for morsel in client.cookies.values()})
    client.post(address("sign-out"))
    assert signed_in(copy) == []


@pytest.mark.parametrize(
    "cut_off",
    [
        lambda: User.objects.update(is_active=False),
        lambda: Deployment.objects.update(is_active=False),
        lambda: Registration.objects.update(is_active=False),
        lambda: Registration.objects.all().delete(),
    ],
)
def test_switching_off_ends_a_sign_in_at_once_and_other_launches_go_on(client, canvas, connect, cut_off):
    set_up(client, canvas)
    cut_off()
    launch(client, connect(Torus), "author-1", DESIGNER)
    assert signed_in(client) == ["author-1"]


def test_a_sign_in_ends_after_twelve_hours_and_its_cookie_goes_at_the_next_launch(client, canvas):
    home = home_of(set_up(client, canvas))
    assert SignIn.objects.get().expires_at < timezone.now() + timedelta(hours=12)
    SignIn.objects.update(expires_at=timezone.now())
    assert client.get(home).status_code == 302
    response = launch(client, canvas, "student", STUDENT)
    assert response.cookies[f"launched-{user_of('teacher').pk}"]["max-age"] == 0


@pytest.mark.parametrize(("roles", "may_upload"), [(TEACHER, True), (STUDENT, False)])
def test_the_server_takes_a_large_upload_from_a_launched_teacher(
    client, canvas, monkeypatch, roles, may_upload
):
    set_up(Client(), canvas)
    launch(client, canvas, "someone", roles)
    monkeypatch.setattr(admission, "close_old_connections", lambda: None)
    cookies = "; ".join(f"{morsel.key}={morsel.value}" for morsel in client.cookies.values())
    assert admission._may_upload({"COOKIE": cookies}) == may_upload


def test_knowing_who_is_there_takes_one_query_and_none_without_a_launch(
    client, canvas, django_assert_num_queries
):
    set_up(client, canvas)
    with django_assert_num_queries(1):
        assert launched_users({morsel.key: morsel.value for morsel in client.cookies.values()})
    with django_assert_num_queries(0):
        assert launched_users({"sessionid": "x"}) == []
