"""Making users and proving who they are. Nothing here needs a mail server."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from questions.accounts.models import ApiToken, SignInAttempt, SignInLink, User
from questions.accounts.secrets import digest_of, new_secret
from questions.core.errors import UserError

LINK_LIFETIME = timedelta(days=1)
SPENT_LINK = "This sign-in link has been used or has expired. Ask whoever gave it to you for a new one."
ATTEMPT_WINDOW = timedelta(minutes=15)
ATTEMPTS_PER_USERNAME = 10
ATTEMPTS_PER_ADDRESS = 100
"""Generous, because a whole campus may share one address."""
RESUME_CODES_PER_ADDRESS = 1000
"""More so, because students mistype their codes, and a code is far harder to guess than a password."""


class TooManyAttempts(UserError):
    def __init__(self) -> None:
        super().__init__(f"Too many tries. Wait {ATTEMPT_WINDOW.seconds // 60} minutes, then try again.")


def create_user(*, name: str = "", email: str = "") -> User:
    """A user with no password, who comes in by a launch or a link."""
    user = User(name=name[:255], email=email[:254])
    user.set_unusable_password()
    user.save()
    return user


def rename(user: User, name: str) -> None:
    user.name = " ".join(name.split())[:255]
    user.save(update_fields=["name"])


def site_owner() -> User:
    """The first administrator, made if there is none."""
    if owner := User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first():
        return owner
    owner = create_user(name="Administrator")
    owner.is_staff = owner.is_superuser = owner.teaches = True
    owner.save()
    return owner


def make_sign_in_link(user: User) -> str:
    """Return the secret for a one-time link. The user's earlier links stop working."""
    secret = new_secret()
    with transaction.atomic():
        user.sign_in_links.all().delete()
        user.sign_in_links.create(digest=digest_of(secret), expires_at=timezone.now() + LINK_LIFETIME)
    return secret


def link_to(page: str, secret: str) -> str:
    """The whole address of a page that takes a secret, such as "web:link"."""
    return settings.BASE_URL + reverse(page, args=[secret])


def find_sign_in_link(secret: str) -> SignInLink:
    """Look without using it up, as a GET must: chat programs open links to preview them."""
    live = SignInLink.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
    if link := live.filter(digest=digest_of(secret)).select_related("user").first():
        return link
    raise UserError(SPENT_LINK)


def use_sign_in_link(secret: str) -> User:
    link = find_sign_in_link(secret)
    # Of two requests that race, only one deletes the row.
    if not link.delete()[0]:
        raise UserError(SPENT_LINK)
    return link.user


def set_credentials(user: User, *, username: str, password: str) -> str:
    """Let the user sign in with a password. Returns their new recovery code, to be shown once."""
    changed = User.objects.get(pk=user.pk)
    changed.username = _canonical(username)
    if not changed.username:
        raise UserError("Choose a username.")
    try:
        User._meta.get_field("username").clean(changed.username, changed)
        validate_password(password, changed)
    except ValidationError as error:
        raise UserError(" ".join(error.messages)) from error
    code = new_secret()
    changed.set_password(password)
    changed.recovery_digest = digest_of(code)
    try:
        with transaction.atomic():
            changed.save(update_fields=["username", "password", "recovery_digest"])
    except IntegrityError as error:
        raise UserError(f"The username “{changed.username}” is taken. Choose another.") from error
    user.refresh_from_db()
    return code


def confirm_password(user: User, password: str) -> None:
    """For someone already signed in. Wrong tries count as they do on the sign-in page."""
    with _limited({_username_key(user.username): ATTEMPTS_PER_USERNAME}):
        if not user.check_password(password):
            raise UserError("That is not your current password.")


def sign_in(username: str, password: str, *, address: str) -> User:
    """Check a password. The caller starts the session."""
    with _limited({_username_key(username): ATTEMPTS_PER_USERNAME, **_address_limit(address)}):
        user = authenticate(username=_canonical(username), password=password)
        if user is None:
            raise UserError("That username and password do not match.")
    return user


def trying_a_resume_code(address: str) -> AbstractContextManager[None]:
    """A block that raises counts as a wrong try."""
    return _limited({digest_of(f"code {address}"): RESUME_CODES_PER_ADDRESS})


def recover(username: str, code: str, *, password: str, address: str) -> tuple[User, str]:
    """Trade a recovery code for a new password and a new code.

    It works while the username is locked, so that someone else's guesses cannot keep its owner out.
    """
    with _limited(_address_limit(address)):
        user = User.objects.filter(
            username=_canonical(username), recovery_digest=digest_of(code), is_active=True
        ).first()
        if user is None:
            raise UserError("That username and recovery code do not match.")
    SignInAttempt.objects.filter(key=_username_key(username)).delete()
    return user, set_credentials(user, username=user.username, password=password)


def create_token(user: User, name: str) -> tuple[ApiToken, str]:
    """Return an API token and its secret, to be shown once."""
    secret = new_secret()
    return user.api_tokens.create(name=name.strip()[:100] or "API token", digest=digest_of(secret)), secret


def revoke_token(user: User, token_id: int) -> None:
    get_object_or_404(user.api_tokens, pk=token_id).delete()


def token_user(secret: str) -> User | None:
    return User.objects.filter(api_tokens__digest=digest_of(secret), is_active=True).first()


def _canonical(username: str) -> str:
    return User.normalize_username(username).strip().lower()


def _username_key(username: str) -> str:
    return digest_of(f"username {_canonical(username)}")


def _address_limit(address: str) -> dict[str, int]:
    return {digest_of(f"address {address}"): ATTEMPTS_PER_ADDRESS}


@contextmanager
def _limited(limits: dict[str, int]) -> Iterator[None]:
    """Record a try before it is checked, so that parallel guesses cannot outrun the limit."""
    with transaction.atomic():
        SignInAttempt.objects.filter(made_at__lt=timezone.now() - ATTEMPT_WINDOW).delete()
        if any(SignInAttempt.objects.filter(key=key).count() >= limit for key, limit in limits.items()):
            raise TooManyAttempts
        attempts = [SignInAttempt.objects.create(key=key).pk for key in limits]
    yield
    SignInAttempt.objects.filter(pk__in=attempts).delete()
