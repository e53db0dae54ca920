"""The one Canvas REST client. It owns tokens, throttling, paging, the shape of replies, and errors."""

import time
from http import HTTPStatus
from typing import Any, TypeVar

from pydantic import BaseModel, RootModel, ValidationError
from requests import Response

from lti.canvas import oauth
from lti.canvas.models import Grant
from lti.canvas.routes import Route
from lti.outbound import LmsError, send
from lti.replies import is_throttled, succeeded

PAGE_SIZE = 100
MOST_PAGES = 200
# Canvas sends no Retry-After, and its quota refills within seconds.
THROTTLE_WAITS = (1, 2, 4)

Reply = TypeVar("Reply", bound=BaseModel)


class NotFound(LmsError):
    pass


class Client:
    def __init__(self, grant: Grant) -> None:
        self.grant = grant
        self.key = grant.key

    def call(self, route: Route, *ids: int, **options: Any) -> Response:
        return self._send(route, self.key.url + route.path(*ids), options)

    def read(self, shape: type[Reply], route: Route, *ids: int, **options: Any) -> Reply:
        return _parse(shape, self.call(route, *ids, **options))

    def read_all(self, shape: type[Reply], route: Route, *ids: int, **query: object) -> list[Reply]:
        """Every row of a paged list, or an error: never a part of it."""
        response = self.call(route, *ids, params={"per_page": PAGE_SIZE, **query})
        rows: list[Reply] = []
        for _ in range(MOST_PAGES):
            rows += _parse(RootModel[list[shape]], response).root  # type: ignore[valid-type]
            if "next" not in response.links:
                return rows
            response = self._send(route, response.links["next"]["url"], {})
        raise LmsError(f"Canvas sent a list of more than {MOST_PAGES} pages, which is more than is read.")

    def _send(self, route: Route, url: str, options: dict[str, Any]) -> Response:
        response = self._send_when_allowed(route.method, url, options)
        # Once only: a missing scope can look just like an expired token.
        if _is_token_refused(response):
            oauth.refresh(self.grant)
            response = self._send_when_allowed(route.method, url, options)
        if not succeeded(response):
            raise _error_for(route, response)
        return response

    def _send_when_allowed(self, method: str, url: str, options: dict[str, Any]) -> Response:
        """Only a throttled call is repeated here, because only then is it sure to have done nothing."""
        for wait in (0, *THROTTLE_WAITS):
            time.sleep(wait)
            response = send(self.key.reach, method, url, token=self.grant.access_token, **options)
            if not is_throttled(response):
                return response
        raise LmsError("Canvas is limiting how fast it may be called.", can_heal=True)


def _is_token_refused(response: Response) -> bool:
    return response.status_code == HTTPStatus.UNAUTHORIZED and "WWW-Authenticate" in response.headers


def _error_for(route: Route, response: Response) -> Exception:
    status = response.status_code
    refused = status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
    if _is_token_refused(response) or (refused and "scope" in response.text):
        return oauth.NotConnected(
            f"Your connection to Canvas does not allow url:{route}. Connect again; if that does not help, "
            "your Canvas administrator must add that scope to the API key."
        )
    if refused:
        return LmsError("Your Canvas account is not allowed to do this in that course.")
    if status == HTTPStatus.NOT_FOUND:
        return NotFound("Canvas no longer has that course, module or quiz, or has the feature switched off.")
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return LmsError(f"Canvas had a problem of its own (error {status}).", can_heal=True)
    if response.is_redirect:
        return LmsError("Canvas has moved: an administrator must correct its address in the API key.")
    return LmsError(f"Canvas refused the request (error {status}): {response.text[:200]}")


def _parse(shape: type[Reply], response: Response) -> Reply:
    try:
        return shape.model_validate_json(response.content)
    except ValidationError as error:
        # A maintenance page comes with status 200, and passes.
        is_json = error.errors()[0]["type"] != "json_invalid"
        raise LmsError("Canvas sent a reply that could not be understood.", can_heal=not is_json) from error
