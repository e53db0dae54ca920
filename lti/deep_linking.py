"""Answers an LMS that has asked an instructor what to link to."""

import time
from uuid import uuid4

from lti import configuration, keys
from lti.arrivals import Arrival
from lti.claims import LINK_FIELD, DeepLinkSettings
from lti.models import Grading, Link
from lti.vocabulary import CLAIM, DEEP_LINKING_CLAIM

RESPONSE_SECONDS = 600


def respond(arrival: Arrival, settings: DeepLinkSettings, link: Link, points: int) -> str:
    """Return the signed message. It holds exactly one link, which is all that Torus takes."""
    deployment = arrival.context.deployment
    registration, now = deployment.registration, int(time.time())
    claims = {
        "iss": registration.client_id,
        # Blackboard requires this.
        "sub": registration.client_id,
        "aud": registration.issuer,
        "iat": now,
        "exp": now + RESPONSE_SECONDS,
        "nonce": uuid4().hex,
        f"{CLAIM}deployment_id": deployment.lms_id,
        f"{CLAIM}message_type": "LtiDeepLinkingResponse",
        f"{CLAIM}version": "1.3.0",
        f"{DEEP_LINKING_CLAIM}content_items": [_item(link, points)],
    }
    if settings.data is not None:
        claims[f"{DEEP_LINKING_CLAIM}data"] = settings.data
    return keys.sign(registration, claims)


def _item(link: Link, points: int) -> dict[str, object]:
    item: dict[str, object] = {
        "type": "ltiResourceLink",
        "url": configuration.launch_url(),
        "title": link.quiz.title if link.quiz else configuration.LABEL,
        "custom": {LINK_FIELD: str(link.pk)},
    }
    if link.grading != Grading.NONE:
        item["lineItem"] = {"scoreMaximum": points, "label": item["title"], "resourceId": str(link.pk)}
    return item
