"""The sign-ins that launches give. Each has a cookie of its own, apart from Django's session.

One person is a different user in each deployment, and a browser's tabs may hold several of them at once.
"""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from lti.models import Identity, SignIn
from questions.accounts.models import User
from questions.accounts.secrets import digest_of, new_secret
from questions.prepared import prepared

# Rights are refreshed by launching, so a sign-in should not long outlive its launch.
LIFETIME = timedelta(hours=12)
COOKIE_NAME = re.compile(r"launched-[0-9]+")
MOST_HELD = 10


def cookie_name(user_id: int | None) -> str:
    return f"launched-{user_id}"


def launched_users(cookies: Mapping[str, str]) -> list[User]:
    """Whom launches have signed this browser in as, latest first. With no such cookie there is no query."""
    return [each.user for each in sorted(_held(cookies), key=lambda each: each.expires_at, reverse=True)]


def start(request: HttpRequest, response: HttpResponse, user: User) -> None:
    held, name = {cookie_name(each.user_id): each for each in _held(request.COOKIES)}, cookie_name(user.pk)
    # Another tab may be sending the secret at this moment, so one that is still good is kept.
    secret = request.COOKIES.get(name, "")
    if name not in held or held[name].digest != digest_of(secret):
        secret = new_secret()
    facts = {"user": user, "expires_at": timezone.now() + LIFETIME}
    SignIn.objects.update_or_create(digest=digest_of(secret), defaults=facts)
    for stale in _secrets(request.COOKIES).keys() - {name, *held}:
        response.delete_cookie(stale)
    response.set_cookie(
        name, secret, LIFETIME, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax"
    )


def end_others(request: HttpRequest, newcomer: Identity) -> None:
    """Sign out anyone else who has used this browser with the newcomer's LMS."""
    for each in _held(request.COOKIES):
        if _takes_over(newcomer, each.user.lms_identity):
            each.delete()


def end_all(request: HttpRequest) -> None:
    digests = [digest_of(secret) for secret in _secrets(request.COOKIES).values()]
    SignIn.objects.filter(digest__in=digests).delete()


def _takes_over(newcomer: Identity, earlier: Identity) -> bool:
    """A browser is signed in to a school's LMS as one person, so a second one means a shared computer."""
    registration = newcomer.deployment.registration
    is_same_school = earlier.deployment == newcomer.deployment or (
        earlier.deployment.registration_id == registration.pk and registration.accepts_new_deployments
    )
    # Student View is the teacher, and Torus signs a person in as an author and as a user side by side.
    may_be_same_person = (
        earlier.sub == newcomer.sub
        or newcomer.user.is_test_student
        or registration.is_author(earlier.sub) != registration.is_author(newcomer.sub)
    )
    return is_same_school and not may_be_same_person


def _held(cookies: Mapping[str, str]) -> list[SignIn]:
    return [
        each for secret in _secrets(cookies).values() for each in _live(digest_of(secret), timezone.now())
    ]


@prepared
def _live(digest: str, now: datetime) -> QuerySet[SignIn]:
    return SignIn.objects.select_related("user").filter(
        digest=digest,
        expires_at__gt=now,
        user__is_active=True,
        user__lms_identity__deployment__is_active=True,
        user__lms_identity__deployment__registration__is_active=True,
    )


def _secrets(cookies: Mapping[str, str]) -> dict[str, str]:
    # A browser sends its oldest cookies first.
    return dict([cookie for cookie in cookies.items() if COOKIE_NAME.fullmatch(cookie[0])][-MOST_HELD:])
