"""What an LMS has to be told about us, in Canvas's own format and in the standard one."""

from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse

from lti.claims import CANVAS_FIELDS
from lti.models import Family, Registration
from lti.vocabulary import DEEP_LINKING, RESOURCE_LINK, ROSTER_SCOPE, SCORE_SCOPE, SPEC

TITLE = "QG Platform"
LABEL = "Practice questions"
DESCRIPTION = "Turns a course into practice questions."
SCOPES = [SCORE_SCOPE, ROSTER_SCOPE]
TOOL_CONFIGURATION = f"{SPEC}lti-tool-configuration"

CANVAS_EXTENSION = "https://canvas.instructure.com/lti/"
CANVAS_PRIVACY = "name_only"
CANVAS_PLACEMENTS = {
    "course_navigation": RESOURCE_LINK,
    "link_selection": DEEP_LINKING,
    "assignment_selection": DEEP_LINKING,
}


def absolute_url(name: str, *arguments: object) -> str:
    return f"{settings.BASE_URL}{reverse(name, args=arguments)}"


def login_url() -> str:
    return absolute_url("lti:login")


def launch_url() -> str:
    """Every link and every redirect uses this one address; a custom field says which quiz is meant."""
    return absolute_url("lti:launch")


def key_set_url(registration: Registration) -> str:
    return absolute_url("lti:key-set", registration.uuid)


def canvas_configuration(registration: Registration) -> dict[str, object]:
    placements = [
        {"placement": placement, "message_type": message_type, "target_link_uri": launch_url(), "text": LABEL}
        | (
            {"selection_width": 720, "selection_height": 600}
            if message_type == DEEP_LINKING
            else {"default": "enabled"}
        )
        for placement, message_type in CANVAS_PLACEMENTS.items()
    ]
    extension = {
        "platform": "canvas.instructure.com",
        "domain": urlsplit(settings.BASE_URL).netloc,
        "tool_id": "qgplatform",
        "privacy_level": CANVAS_PRIVACY,
        "settings": {"text": LABEL, "placements": placements},
    }
    return {
        "title": TITLE,
        "description": DESCRIPTION,
        "oidc_initiation_url": login_url(),
        "target_link_uri": launch_url(),
        "public_jwk_url": key_set_url(registration),
        "scopes": SCOPES,
        "custom_fields": CANVAS_FIELDS,
        "extensions": [extension],
    }


def client_metadata(registration: Registration, scopes: list[str]) -> dict[str, object]:
    """The body of a dynamic registration."""
    tool: dict[str, object] = {
        "domain": urlsplit(settings.BASE_URL).netloc,
        "description": DESCRIPTION,
        "target_link_uri": launch_url(),
        "claims": ["iss", "sub", "name"],
        "messages": [_message(RESOURCE_LINK), _message(DEEP_LINKING)],
    }
    if registration.family == Family.CANVAS:
        tool["messages"] = [
            _message(kind) | {"placements": [name]} for name, kind in CANVAS_PLACEMENTS.items()
        ]
        tool["custom_parameters"] = CANVAS_FIELDS
        tool[f"{CANVAS_EXTENSION}privacy_level"] = CANVAS_PRIVACY
    return {
        "application_type": "web",
        "grant_types": ["client_credentials", "implicit"],
        "response_types": ["id_token"],
        "initiate_login_uri": login_url(),
        "redirect_uris": [launch_url()],
        "client_name": TITLE,
        "jwks_uri": key_set_url(registration),
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": " ".join(scopes),
        TOOL_CONFIGURATION: tool,
    }


def _message(message_type: str) -> dict[str, object]:
    return {"type": message_type, "label": LABEL, "target_link_uri": launch_url()}
