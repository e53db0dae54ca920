import pytest
from django.contrib.auth import get_user
from django.test import Client

from questions.accounts import api as accounts
from questions.courses.api import access
from questions.courses.models import Role
from tests import factories
from tests.qgplatform.web.reading import address, find, secret, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("quick_hashing")]

CREDENTIALS = {"username": "ada", "password": "analytical engine"}


def test_a_link_survives_previews_and_then_works_once(client):
    user = factories.make_user()
    link = address("link", accounts.make_sign_in_link(user))
    Client().head(link)
    assert "signs you in as Ada Lovelace" in words(client.get(link))
    assert get_user(client).is_anonymous

    client.post(link)
    assert get_user(client) == user
    other = Client()
    assert "has been used" in words(other.post(link))
    assert get_user(other).is_anonymous


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/account/", "/account/"),
        ("https://elsewhere.example/", "/"),
        ("//elsewhere.example", "/"),
        ("no", "/"),
    ],
)
def test_signing_in_goes_on_only_to_our_own_pages(client, wanted, reached):
    accounts.set_credentials(factories.make_user(), **CREDENTIALS)
    assert client.post(address("sign-in"), CREDENTIALS, query_params={"next": wanted}).url == reached


def test_a_wrong_password_keeps_the_username(client):
    response = client.post(address("sign-in"), CREDENTIALS)
    assert "do not match" in words(response)
    assert find(response, "//*[@id='username']/@value") == ["ada"]


def test_after_an_expired_post_signing_in_returns_to_the_page_and_not_the_action(client, course):
    page = address("quizzes", course)
    assert client.post(address("create-quiz", course), headers={"Referer": page}).url.endswith(
        f"?next={page}"
    )


def test_a_script_is_told_of_an_expired_session_and_not_redirected(client, course):
    assert client.post(address("flaws", course), headers={"HX-Request": "true"}).status_code == 401


def test_an_invited_colleague_joins_signs_in_again_and_recovers_with_no_mail(client, course, instructor):
    link = secret(client.post(address("people", course), {"role": "assistant"}))
    colleague = Client()
    assert "too short" in words(colleague.post(link, {"name": "Ada", "username": "ada", "password": "x"}))
    code = secret(colleague.post(link, {"name": "Ada", **CREDENTIALS}))
    assert list(access.courses_of(get_user(colleague))) == [course]
    assert "no longer works" in words(Client().get(link))

    colleague.post(address("sign-out"))
    assert get_user(colleague).is_anonymous
    colleague.post(address("sign-in"), CREDENTIALS)
    assert get_user(colleague).name == "Ada"

    locked_out = Client()
    response = locked_out.post(
        address("recover"), {"username": "ada", "code": code, "password": "another one"}
    )
    assert get_user(locked_out).name == "Ada"
    assert secret(response) != code


def test_someone_with_an_account_joins_as_themselves(client, course, instructor):
    link = secret(client.post(address("people", course), {"role": "instructor"}))
    user = factories.make_user("Alan Turing")
    client.force_login(user)
    assert client.post(link).url == address("course", course)
    assert access.may(user, access.Right.MANAGE, course)


def test_an_instructor_lets_a_locked_out_assistant_back_in(client, course, instructor):
    assistant = factories.make_member(course, Role.ASSISTANT)
    link = secret(client.post(address("people", course), {"member": assistant.memberships.get().pk}))
    browser = Client()
    browser.post(link)
    assert get_user(browser) == assistant


def test_setting_a_password_keeps_this_session(client, instructor):
    assert secret(client.post(address("account"), CREDENTIALS))
    assert get_user(client) == instructor


def test_a_token_is_shown_once(client, instructor):
    token = secret(client.post(address("account"), {"token": "Nightly export"}))
    assert accounts.token_user(token) == instructor
    later = client.get(address("account"))
    assert "Nightly export" in words(later)
    assert token not in later.text


def test_changing_a_password_takes_the_current_one_or_a_link(client):
    user = factories.make_user()
    accounts.set_credentials(user, **CREDENTIALS)
    new = CREDENTIALS | {"password": "difference engine"}
    client.force_login(user)
    assert "not your current password" in words(client.post(address("account"), new))
    assert secret(client.post(address("account"), new | {"current_password": CREDENTIALS["password"]}))

    user.refresh_from_db()
    client.post(address("link", accounts.make_sign_in_link(user)))
    assert secret(client.post(address("account"), CREDENTIALS))
    assert "not your current password" in words(client.post(address("account"), new))
    assert accounts.sign_in(**CREDENTIALS, address="here") == user
