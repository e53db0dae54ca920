"""Turns a platform's replies into checked values, or into errors that say whether to try again."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError
from requests import Response

from lti.outbound import LmsError

Shape = TypeVar("Shape", bound=BaseModel)


def succeeded(response: Response) -> bool:
    # `Response.ok` is also true of a redirect, which is how some platforms answer with a sign-in page.
    return 200 <= response.status_code < 300


def is_throttled(response: Response) -> bool:
    # Older Canvas says so with 403.
    status = response.status_code
    return status == 429 or (status == 403 and "Rate Limit Exceeded" in response.text)


def refusal(response: Response, wanted: str) -> LmsError:
    status = response.status_code
    return LmsError(
        f"The LMS answered {status} when asked for {wanted}.",
        can_heal=is_throttled(response) or status >= 500,
    )


def read_reply(response: Response, shape: type[Shape], wanted: str) -> Shape:
    if not succeeded(response):
        raise refusal(response, wanted)
    try:
        return shape.model_validate_json(response.content)
    except ValidationError:
        # pydantic's message quotes the reply, which may hold a token.
        raise LmsError(f"The LMS sent something else when asked for {wanted}.") from None
