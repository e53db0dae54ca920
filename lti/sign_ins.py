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
    held = [each for digest in _digests(cookies) for each in _live_sign_in(digest, timezone.now())]
    return [each.user for each in sorted(held, key=lambda each: each.expires_at, reverse=True)]


def start(request: HttpRequest, response: HttpResponse, user: User) -> None:
    name, expires_at = cookie_name(user.pk), timezone.now() + LIFETIME
    # Another tab may be sending the secret at this moment, so one that is still good is kept.
    secret = request.COOKIES.get(name, "")
    if not user.lms_sign_ins.filter(digest=digest_of(secret), expires_at__gt=timezone.now()).update(
        expires_at=expires_at
    ):
        secret = new_secret()
        user.lms_sign_ins.create(digest=digest_of(secret), expires_at=expires_at)
    kept = {name, *(cookie_name(each.pk) for each in launched_users(request.COOKIES))}
    for stale in _secrets(request.COOKIES).keys() - kept:
        response.delete_cookie(stale)
    response.set_cookie(
        name, secret, LIFETIME, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax"
    )


def end_others(request: HttpRequest, newcomer: Identity) -> None:
    """Sign out anyone else who has used this browser with the newcomer's LMS."""
    for held in _held(request).select_related("user__lms_identity__deployment"):
        if _takes_over(newcomer, held.user.lms_identity):
            held.delete()


def end_all(request: HttpRequest) -> None:
    _held(request).delete()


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


@prepared
def _live_sign_in(digest: str, now: datetime) -> QuerySet[SignIn]:
    return SignIn.objects.filter(digest=digest, expires_at__gt=now, user__is_active=True).select_related(
        "user"
    )


def _held(request: HttpRequest) -> QuerySet[SignIn]:
    return SignIn.objects.filter(digest__in=_digests(request.COOKIES))


def _digests(cookies: Mapping[str, str]) -> list[str]:
    return [digest_of(secret) for secret in _secrets(cookies).values()]


def _secrets(cookies: Mapping[str, str]) -> dict[str, str]:
    # A browser sends its oldest cookies first.
    return dict([cookie for cookie in cookies.items() if COOKIE_NAME.fullmatch(cookie[0])][-MOST_HELD:])
