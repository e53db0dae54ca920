"""Decides whether an id_token is the platform's true answer to one login of ours."""

import time
from collections.abc import Mapping
from typing import Any, cast

from django.core.cache import cache
from pydantic import BaseModel, ValidationError
from pylti1p3.exception import LtiException
from pylti1p3.message_launch import MessageLaunch, TJwtData
from pylti1p3.registration import Registration as LibraryRegistration
from pylti1p3.registration import TKeySet

from lti.claims import Claims
from lti.errors import ASK_FOR_NEW_LAUNCH, CHECK_REGISTRATION, LaunchError
from lti.models import Login, Registration
from lti.outbound import LmsError, send
from lti.replies import read_reply

CLOCK_LEEWAY_SECONDS = 60
KEY_SET_CACHE_SECONDS = 3600

CHECK_CLOCKS = "Open the link again. If this repeats, an administrator should check both servers' clocks."


class KeySet(BaseModel):
    keys: list[dict[str, Any]]


def fetch_key_set(registration: Registration) -> KeySet:
    return read_reply(send(registration.reach, "GET", registration.keyset_url), KeySet, "its key set")


def verify(login: Login, id_token: str) -> Claims:
    message = _Message(login.registration, id_token)
    try:
        message.validate_jwt_format().validate_jwt_signature()
        body = _without_nulls(message.get_launch_data())
        claims = Claims.model_validate(body)
        message.set_jwt(cast("TJwtData", {"body": body})).validate_message()
    except LmsError as error:
        raise LaunchError(str(error), "An administrator should run “qgplatform doctor”.") from error
    except LtiException as error:
        raise LaunchError(f"The LMS's message was not accepted ({error}).", CHECK_REGISTRATION) from error
    except ValidationError as error:
        claim = str(error.errors()[0]["loc"][0]).rpartition("/")[2]
        # Canvas lets people who have not signed in open a public course, and names nobody for them.
        remedy = "Sign in to the LMS, then open the link again." if claim == "sub" else CHECK_REGISTRATION
        raise LaunchError(f"The LMS's message has no usable “{claim}” claim.", remedy) from None
    _check_parties(claims, login.registration)
    _check_times(claims)
    _check_login(claims, login)
    return claims


def _without_nulls(claims: Mapping[str, Any], depth: int = 1) -> dict[str, Any]:
    """Platforms write null for a claim that they do not set, and for such a field of one."""
    return {
        name: _without_nulls(value, depth - 1) if depth and isinstance(value, dict) else value
        for name, value in claims.items()
        if value is not None
    }


def _check_parties(claims: Claims, registration: Registration) -> None:
    if claims.iss != registration.issuer:
        raise LaunchError(
            f"The message comes from the issuer {claims.iss}, not the registered one.", CHECK_REGISTRATION
        )
    audiences = {claims.aud} if isinstance(claims.aud, str) else set(claims.aud)
    if audiences != {registration.client_id} or claims.azp not in (None, registration.client_id):
        raise LaunchError("The message is addressed to another client ID.", CHECK_REGISTRATION)


def _check_times(claims: Claims) -> None:
    now = time.time()
    oldest = now - Login.LIFETIME.total_seconds()
    if not (claims.exp > now - CLOCK_LEEWAY_SECONDS and claims.iat > oldest - CLOCK_LEEWAY_SECONDS):
        raise LaunchError("The LMS's message has expired.", CHECK_CLOCKS)
    if max(claims.iat, claims.nbf) > now + CLOCK_LEEWAY_SECONDS:
        raise LaunchError("The LMS's message is dated in the future.", CHECK_CLOCKS)


def _check_login(claims: Claims, login: Login) -> None:
    if claims.nonce != login.nonce:
        raise LaunchError("The message's nonce belongs to another launch.", ASK_FOR_NEW_LAUNCH)
    if claims.target_link_uri.partition("?")[0] != login.target_link_uri.partition("?")[0]:
        raise LaunchError(
            "The message's target link is not the one that began the launch.", CHECK_REGISTRATION
        )
    if login.deployment_hint not in ("", claims.deployment_id):
        raise LaunchError(
            "The message's deployment is not the one that began the launch.", CHECK_REGISTRATION
        )


class _Message(MessageLaunch[Any, Any, Any, Any]):
    """pylti1p3's checks of format, signature and message type, without its storage, cookies or clock.

    Its nonces can be used twice and it allows no clock drift, so those checks are ours.
    """

    def __init__(self, registration: Registration, id_token: str) -> None:
        super().__init__(None, None, session_service=object(), cookie_service=object())
        self.set_auto_validation(False)
        self.set_jwt_verify_options(
            {"verify_aud": False, "verify_exp": False, "verify_iat": False, "verify_nbf": False}
        )
        self._registration = LibraryRegistration().set_key_set_url(registration.keyset_url)
        self._ours = registration
        self._id_token = id_token

    def _get_request_param(self, key: str) -> str:
        return self._id_token

    def get_public_key(self) -> tuple[str, str]:
        header = self._jwt["header"]
        if not isinstance(header, dict) or header.get("alg") != "RS256":
            raise LtiException("it is not signed with RS256")
        return super().get_public_key()

    def fetch_public_key(self, key_set_url: str) -> TKeySet:
        """Use the cached key set while it holds the key asked for, so that a platform may rotate at will."""
        cache_key = f"lti-key-set:{self._ours.uuid}:{key_set_url}"
        keys = cache.get(cache_key, [])
        if self._jwt["header"].get("kid") not in [key.get("kid") for key in keys]:
            keys = fetch_key_set(self._ours).keys
            cache.set(cache_key, keys, KEY_SET_CACHE_SECONDS)
        return cast("TKeySet", {"keys": keys})
