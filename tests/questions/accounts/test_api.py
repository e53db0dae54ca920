from datetime import timedelta

import pytest
from django.db.models import F

from questions.accounts import api
from questions.accounts.models import ApiToken, SignInAttempt, SignInLink, User
from questions.core.errors import UserError
from tests.factories import make_user

pytestmark = pytest.mark.django_db
PASSWORD = "a long enough phrase"
HERE = "192.0.2.1"


@pytest.fixture
def user():
    user = make_user()
    user.recovery_code = api.set_credentials(user, username="Ada", password=PASSWORD)
    return user


def fail(times, username="ada", address=HERE):
    for _ in range(times):
        with pytest.raises(UserError, match="do not match"):
            api.sign_in(username, "wrong", address=address)


def test_the_site_owner_is_made_once_and_has_no_password():
    owner = api.site_owner()
    assert api.site_owner() == owner
    assert (owner.is_superuser, owner.is_staff, owner.has_usable_password()) == (True, True, False)


def test_a_link_can_be_looked_at_many_times_and_used_once(user):
    secret = api.make_sign_in_link(user)
    assert api.find_sign_in_link(secret).user == api.use_sign_in_link(secret) == user
    with pytest.raises(UserError, match="has been used"):
        api.use_sign_in_link(secret)


@pytest.mark.parametrize(
    "spoil",
    [
        api.make_sign_in_link,
        lambda user: user.sign_in_links.update(expires_at=F("expires_at") - api.LINK_LIFETIME),
        lambda user: User.objects.update(is_active=False),
    ],
    ids=["newer link", "expired", "user disabled"],
)
def test_a_link_stops_working(user, spoil):
    secret = api.make_sign_in_link(user)
    spoil(user)
    with pytest.raises(UserError):
        api.use_sign_in_link(secret)


def test_no_secret_is_stored_as_it_was_given(user):
    secrets = [api.make_sign_in_link(user), api.create_token(user, "script")[1], user.recovery_code, PASSWORD]
    fail(1)
    stored = str([list(model.objects.values()) for model in (User, SignInLink, ApiToken, SignInAttempt)])
    assert [secret for secret in [*secrets, HERE] if secret in stored] == []


def test_a_username_is_taken_in_any_case_and_with_stray_spaces(user):
    assert api.sign_in(" ADA ", PASSWORD, address=HERE) == user


def test_a_user_without_a_password_cannot_sign_in_with_an_empty_one():
    with pytest.raises(UserError):
        api.sign_in(make_user().username, "", address=HERE)


@pytest.mark.parametrize(
    ("username", "password", "cause"),
    [
        ("ada", PASSWORD, "is taken"),
        ("two words", PASSWORD, "valid username"),
        ("", PASSWORD, "Choose a username"),
        ("grace", "short", "too short"),
    ],
)
def test_bad_credentials_are_refused_and_change_nothing(user, username, password, cause):
    other = make_user()
    with pytest.raises(UserError, match=cause):
        api.set_credentials(other, username=username, password=password)
    other.refresh_from_db()
    assert not other.has_usable_password()


def test_guessing_one_username_is_limited_from_any_address_until_the_window_passes(user):
    fail(api.ATTEMPTS_PER_USERNAME)
    with pytest.raises(api.TooManyAttempts):
        api.sign_in("ada", PASSWORD, address="192.0.2.2")
    SignInAttempt.objects.update(made_at=F("made_at") - api.ATTEMPT_WINDOW - timedelta(seconds=1))
    assert api.sign_in("ada", PASSWORD, address=HERE) == user


def test_guessing_many_usernames_is_limited_by_address(user, monkeypatch):
    monkeypatch.setattr(api, "ATTEMPTS_PER_ADDRESS", 3)
    for name in "abc":
        fail(1, name)
    with pytest.raises(api.TooManyAttempts):
        api.sign_in("ada", PASSWORD, address=HERE)
    assert api.sign_in("ada", PASSWORD, address="192.0.2.2") == user


def test_signing_in_often_is_not_limited(user):
    assert all(api.sign_in("ada", PASSWORD, address=HERE) for _ in range(api.ATTEMPTS_PER_USERNAME + 1))


def test_a_recovery_code_sets_a_new_password_once(user):
    recovered, code = api.recover("ada", user.recovery_code, password="another long phrase", address=HERE)
    assert api.sign_in("ada", "another long phrase", address=HERE) == recovered == user
    assert code != user.recovery_code
    with pytest.raises(UserError, match="do not match"):
        api.recover("ada", user.recovery_code, password="a third long phrase", address=HERE)


def test_a_weak_new_password_does_not_use_up_the_recovery_code(user):
    with pytest.raises(UserError, match="too short"):
        api.recover("ada", user.recovery_code, password="x", address=HERE)
    assert api.recover("ada", user.recovery_code, password="another long phrase", address=HERE)[0] == user


def test_someone_elses_guesses_do_not_block_recovery(user):
    fail(api.ATTEMPTS_PER_USERNAME)
    api.recover("ada", user.recovery_code, password="another long phrase", address="192.0.2.2")
    assert api.sign_in("ada", "another long phrase", address="192.0.2.2") == user


def test_a_token_works_until_it_is_revoked(user):
    token, secret = api.create_token(user, "script")
    assert api.token_user(secret) == user
    api.revoke_token(user, token.pk)
    assert api.token_user(secret) is None
