"""Calls to a platform's LTI services, under an access token of one registration and one scope.

pylti1p3's connector is not used: it shares tokens between clients of one issuer, and asks for every scope.
"""

import time
from typing import Any
from uuid import uuid4

from django.core.cache import cache
from pydantic import BaseModel
from requests import Response

from lti import keys
from lti.models import Registration
from lti.outbound import LmsError, send
from lti.replies import read_reply, succeeded

ASSERTION_SECONDS = 120
EXPIRY_MARGIN_SECONDS = 60


class ScopeRefused(LmsError):
    """The LMS accepts our signature, which it checks first, but its administrator has not allowed this."""


class Token(BaseModel):
    access_token: str
    expires_in: float = 0


def call(registration: Registration, scope: str, method: str, url: str, **options: Any) -> Response:
    cache_key = f"lti-token:{registration.uuid}:{registration.client_id}:{scope}"
    if cached := cache.get(cache_key):
        response = send(registration.reach, method, url, token=cached, **options)
        if response.status_code != 401:
            return response
    token = request_token(registration, scope)
    cache.set(cache_key, token.access_token, token.expires_in - EXPIRY_MARGIN_SECONDS)
    return send(registration.reach, method, url, token=token.access_token, **options)


def request_token(registration: Registration, scope: str) -> Token:
    if not registration.token_url:
        raise LmsError("The LMS's registration has no token URL; an administrator can add it.")
    now = int(time.time())
    assertion = {
        "iss": registration.client_id,
        "sub": registration.client_id,
        "aud": registration.token_audience or registration.token_url,
        "iat": now - 5,
        "exp": now + ASSERTION_SECONDS,
        "jti": str(uuid4()),
    }
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": keys.sign(registration, assertion),
        "scope": scope,
    }
    response = send(registration.reach, "POST", registration.token_url, data=form)
    if not succeeded(response) and "invalid_scope" in response.text:
        name = scope.rpartition("/")[2]
        raise ScopeRefused(f"The LMS refuses this tool the scope “{name}”; its administrator can allow it.")
    return read_reply(response, Token, "an access token")
