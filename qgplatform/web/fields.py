"""Reading what a form sent. Whether a value is allowed is for the apps' ``api.py`` to say."""

from collections.abc import Callable
from typing import TypeVar

from django.http import QueryDict

from questions.core.errors import UserError

Value = TypeVar("Value")


def texts(fields: QueryDict, name: str) -> list[str]:
    # Browsers send a line break as CRLF, and PostgreSQL cannot store NUL.
    return [text.replace("\r\n", "\n").replace("\0", "") for text in fields.getlist(name)]


def text(fields: QueryDict, name: str) -> str:
    return next(iter(texts(fields, name)), "")


def values(fields: QueryDict, name: str, parse: Callable[[str], Value]) -> list[Value]:
    """Every value under this name that is not empty, parsed by, say, ``int``, ``UUID`` or an enum."""
    try:
        return [parse(each) for each in texts(fields, name) if each]
    except ValueError as error:
        raise UserError(f"That is not a valid {name}.") from error


def optional(fields: QueryDict, name: str, parse: Callable[[str], Value]) -> Value | None:
    return next(iter(values(fields, name, parse)), None)


def required(fields: QueryDict, name: str, parse: Callable[[str], Value]) -> Value:
    if (value := optional(fields, name, parse)) is None:
        raise UserError(f"The {name} is missing.")
    return value
