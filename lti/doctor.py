"""The checks behind `qgplatform doctor`. A new check is one function and one line in a table at the end."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from enum import StrEnum

from django.conf import settings
from django.utils import timezone

from lti import configuration, services
from lti.canvas.models import ApiKey
from lti.canvas.oauth import check_key
from lti.id_token import CLOCK_LEEWAY_SECONDS, fetch_key_set
from lti.models import Context, Grade, Registration
from lti.outbound import LmsError, send
from lti.vocabulary import SCORE_SCOPE


class Status(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAIL = "FAIL"


@dataclass(frozen=True)
class Finding:
    status: Status
    text: str


def check_site() -> Iterator[Finding]:
    for check in SITE_CHECKS:
        yield from check()


def check_registration(registration: Registration) -> Iterator[Finding]:
    if not registration.is_active:
        yield Finding(Status.NOTE, "It is switched off.")
    elif not registration.client_id:
        yield Finding(
            Status.FAIL, "It has no client ID: use its registration link, or enter the ID from the LMS."
        )
    else:
        for check in REGISTRATION_CHECKS:
            yield from check(registration)


def _public_address() -> Iterator[Finding]:
    if settings.BASE_URL.startswith("https:"):
        yield Finding(Status.OK, f"The site's address is {settings.BASE_URL}.")
    else:
        strict = Registration.objects.filter(is_active=True, allow_private_addresses=False).exists()
        yield Finding(
            Status.FAIL if strict else Status.NOTE,
            f"An LMS cannot use {settings.BASE_URL}: set QG_BASE_URL to this site's public HTTPS address.",
        )


def _canvas_api_keys() -> Iterator[Finding]:
    for key in ApiKey.objects.all():
        try:
            check_key(key)
        except LmsError as error:
            yield Finding(Status.FAIL, f"Nothing can be imported from {key} or sent to it. {error}")
        else:
            yield Finding(Status.OK, f"{key} accepts its API key.")


def _platform_keys(registration: Registration) -> Iterator[Finding]:
    try:
        found = fetch_key_set(registration).keys
        date = send(registration.reach, "HEAD", registration.keyset_url).headers.get("Date")
    except LmsError as error:
        yield Finding(Status.FAIL, f"No launch can be verified. {error}")
        return
    if any(key.get("kty") == "RSA" and key.get("kid") for key in found):
        yield Finding(Status.OK, "The LMS's key set was read.")
    else:
        yield Finding(Status.FAIL, "The LMS's key set holds no RSA key with an id: check the key set URL.")
    if (
        date
        and (drift := abs((parsedate_to_datetime(date) - timezone.now()).total_seconds()))
        > CLOCK_LEEWAY_SECONDS / 2
    ):
        yield Finding(
            Status.FAIL, f"This server's clock is {drift:.0f} seconds off the LMS's: set it by NTP."
        )


def _access_token(registration: Registration) -> Iterator[Finding]:
    """A token proves that the LMS knows this client ID and can read our keys."""
    try:
        services.request_token(registration, SCORE_SCOPE)
    except services.ScopeRefused as error:
        yield Finding(Status.NOTE, f"The LMS accepts our signature, but no link can be graded. {error}")
    except LmsError as error:
        yield Finding(
            Status.FAIL,
            f"Grades cannot be sent. {error} Check that the tool is on in the LMS with this client ID, "
            f"and that the LMS can reach {configuration.key_set_url(registration)}",
        )
    else:
        yield Finding(Status.OK, "The LMS accepts our signature and lets us send scores.")


def _deployments(registration: Registration) -> Iterator[Finding]:
    launched = registration.deployments.exclude(last_launch_at=None).order_by("-last_launch_at")
    if latest := launched.filter(is_active=True).first():
        yield Finding(Status.OK, f"The last launch was at {latest.last_launch_at:%Y-%m-%d %H:%M} UTC.")
    else:
        yield Finding(Status.NOTE, "Nobody has launched yet: open the tool from a course.")
    for waiting in launched.filter(is_active=False):
        yield Finding(Status.NOTE, f"The deployment {waiting} has tried to launch, but is not switched on.")


def _api_hosts(registration: Registration) -> Iterator[Finding]:
    contexts = Context.objects.filter(deployment__registration=registration).exclude(api_host="")
    strangers = {
        each.api_host for each in contexts.select_related("deployment__registration") if not each.api_origin
    }
    for host in sorted(strangers):
        yield Finding(
            Status.FAIL, f"Canvas gives {host} as its API host. If it is yours, add it to the addresses."
        )


def _grades(registration: Registration) -> Iterator[Finding]:
    if (
        count := Grade.objects.filter(context__deployment__registration=registration)
        .exclude(problem="")
        .count()
    ):
        yield Finding(Status.NOTE, f"Grades not delivered: {count}. The admin lists the causes under Grades.")


SITE_CHECKS: list[Callable[[], Iterable[Finding]]] = [
    _public_address,
    _canvas_api_keys,
]
REGISTRATION_CHECKS: list[Callable[[Registration], Iterable[Finding]]] = [
    _platform_keys,
    _access_token,
    _deployments,
    _api_hosts,
    _grades,
]
