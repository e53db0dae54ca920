"""How an instructor lets us act for them in Canvas, and how that lasts and ends."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from urllib.parse import urlencode

from django.conf import settings
from django.core import signing
from pydantic import BaseModel, ValidationError

from lti.canvas.models import ApiKey, Grant
from lti.canvas.routes import scopes
from lti.outbound import LmsError, send
from questions.accounts.models import User
from questions.core.errors import UserError

CALLBACK_PATH = "/canvas/callback/"
TOKEN_PATH = "/login/oauth2/token"
STATE_LIFE = timedelta(hours=12)
REFUSALS = {
    "access_denied": "You did not authorise QG Platform in Canvas, so nothing was connected.",
    "invalid_scope": "The API key lacks some of the scopes that QG Platform needs; "
    "your Canvas administrator must add them.",
}


class NotConnected(UserError):
    """The instructor has to authorise us in Canvas, for the first time or again."""


class State(BaseModel):
    """Who began an authorisation. It travels through Canvas, signed."""

    user: int
    key: int
    back_to: str


class _Tokens(BaseModel):
    access_token: str
    refresh_token: str = ""


def redirect_uri() -> str:
    return f"{settings.BASE_URL}{CALLBACK_PATH}"


def authorisation_url(key: ApiKey, user: User, *, back_to: str) -> str:
    query = {
        "client_id": key.client_id,
        "response_type": "code",
        "redirect_uri": redirect_uri(),
        "state": signing.dumps(State(user=user.pk, key=key.pk, back_to=back_to).model_dump(), salt=__name__),
        "scope": " ".join(scopes(new_quizzes=key.new_quizzes)),
    }
    return f"{key.url}/login/oauth2/auth?{urlencode(query)}"


def read_answer(answer: Mapping[str, object]) -> State:
    """Check the query with which Canvas sent the browser back."""
    try:
        state = State(**signing.loads(str(answer.get("state")), salt=__name__, max_age=STATE_LIFE))
    except signing.BadSignature:
        raise UserError("That answer from Canvas is incomplete or too old. Connect again.") from None
    if "code" not in answer:
        raise UserError(REFUSALS.get(str(answer.get("error")), "Canvas refused the API key."))
    return state


def accept_code(key: ApiKey, user: User, code: str) -> None:
    tokens = _ask_for_tokens(key, grant_type="authorization_code", code=code, redirect_uri=redirect_uri())
    Grant.objects.update_or_create(key=key, user=user, defaults=tokens.model_dump())


def refresh(grant: Grant) -> None:
    stored = Grant.objects.filter(pk=grant.pk)
    # A refresh ends the token before it, so take up one that another process has just stored.
    if (latest := stored.first()) and latest.access_token != grant.access_token:
        grant.access_token, grant.refresh_token = latest.access_token, latest.refresh_token
        return
    try:
        tokens = _ask_for_tokens(grant.key, grant_type="refresh_token", refresh_token=grant.refresh_token)
    except NotConnected:
        stored.delete()
        raise
    # Canvas sends no new refresh token: the first one stays good.
    grant.access_token = tokens.access_token
    stored.update(access_token=tokens.access_token)


def revoke(grant: Grant) -> None:
    """Forget the tokens whatever Canvas says, and raise LmsError if it could not be told."""
    try:
        with suppress(NotConnected):
            refresh(grant)
            if not send(grant.key.reach, "DELETE", grant.key.url + TOKEN_PATH, token=grant.access_token).ok:
                raise LmsError("Canvas did not revoke the token.")
    finally:
        Grant.objects.filter(pk=grant.pk).delete()


def check_key(key: ApiKey) -> None:
    """Raise LmsError unless Canvas knows the ID and secret, which it checks before it looks at the token."""
    with suppress(NotConnected):
        _ask_for_tokens(key, grant_type="refresh_token", refresh_token="none")


def _ask_for_tokens(key: ApiKey, **form: str) -> _Tokens:
    form |= {"client_id": key.client_id, "client_secret": key.secret}
    response = send(key.reach, "POST", key.url + TOKEN_PATH, data=form)
    if "invalid_client" in response.text:
        raise LmsError("Canvas does not accept the API key: an administrator must check its ID and secret.")
    if "invalid_grant" in response.text:
        raise NotConnected("Canvas has ended your connection to it. Connect again.")
    try:
        return _Tokens.model_validate_json(response.content)
    except ValidationError:
        # Its text would quote the reply, which may hold a token: hence `from None`.
        raise LmsError(
            f"{key.url} gave no token (status {response.status_code}).",
            can_heal=response.status_code != HTTPStatus.NOT_FOUND and not response.is_redirect,
        ) from None
