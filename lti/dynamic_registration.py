"""Lets an LMS fill in a registration that an administrator has begun.

The link is signed, and works only while its registration has no client id, which is to say once.
"""

from datetime import timedelta
from typing import Annotated

from django.core import signing
from django.db import IntegrityError, transaction
from pydantic import BaseModel, Field

from lti import configuration
from lti.claims import Identifier, WebAddress
from lti.errors import LaunchError
from lti.models import Registration
from lti.outbound import origin_of, send
from lti.replies import read_reply

LINK_LIFETIME = timedelta(days=7)
SALT = "lti.dynamic_registration"
USED_UP = "This registration link has already been used, or has expired."
GET_NEW_LINK = "QG Platform's administrator can add a registration and give you its link."


class Platform(BaseModel):
    issuer: Identifier
    authorization_endpoint: WebAddress
    token_endpoint: WebAddress
    jwks_uri: WebAddress
    registration_endpoint: WebAddress
    authorization_server: Identifier | None = None
    scopes_supported: list[str] = configuration.SCOPES


class Tool(BaseModel, coerce_numbers_to_str=True):
    deployment_id: Identifier | None = None


class Client(BaseModel, coerce_numbers_to_str=True):
    client_id: Identifier
    tool: Annotated[Tool, Field(alias=configuration.TOOL_CONFIGURATION)] = Tool()


def link(registration: Registration) -> str:
    return configuration.absolute_url("lti:register", signing.dumps(str(registration.uuid), salt=SALT))


def waiting_registration(token: str) -> Registration:
    try:
        uuid = signing.loads(token, salt=SALT, max_age=LINK_LIFETIME)
        return Registration.objects.get(uuid=uuid, client_id="", is_active=True)
    except (signing.BadSignature, Registration.DoesNotExist):
        raise LaunchError(USED_UP, GET_NEW_LINK) from None


def register(registration: Registration, configuration_url: str, token: str | None) -> None:
    reach = registration.reach
    platform = read_reply(send(reach, "GET", configuration_url, token=token), Platform, "its configuration")
    # Hosted Canvas serves this from the school's host under the shared issuer, so the two need not match.
    if platform.issuer != registration.issuer and origin_of(platform.issuer) not in registration.origins:
        raise LaunchError(
            f"The LMS calls itself {platform.issuer}, which is not the LMS that this link was made for.",
            "If that is right, QG Platform's administrator can enter it as the registration's issuer.",
        )
    scopes = [scope for scope in configuration.SCOPES if scope in platform.scopes_supported]
    metadata = configuration.client_metadata(registration, scopes)
    response = send(reach, "POST", platform.registration_endpoint, token=token, json=metadata)
    try:
        _store(registration, platform, read_reply(response, Client, "a client ID"))
    except IntegrityError:
        raise LaunchError("Another registration has the client ID that the LMS gave.", GET_NEW_LINK) from None


@transaction.atomic
def _store(registration: Registration, platform: Platform, client: Client) -> None:
    # Canvas gives a bare host name as its authorization server, but wants the token URL as the audience.
    audience = platform.authorization_server or ""
    if not Registration.objects.filter(pk=registration.pk, client_id="").update(
        issuer=platform.issuer,
        client_id=client.client_id,
        authorize_url=platform.authorization_endpoint,
        token_url=platform.token_endpoint,
        token_audience=audience if origin_of(audience) else "",
        keyset_url=platform.jwks_uri,
    ):
        raise LaunchError(USED_UP, GET_NEW_LINK)
    if client.tool.deployment_id:
        registration.deployments.get_or_create(lms_id=client.tool.deployment_id)
