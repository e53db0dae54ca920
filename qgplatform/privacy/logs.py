"""Keeps tokens and personal data out of the log, whichever library writes the line."""

import logging
import re
from collections.abc import Iterator
from traceback import format_exception, format_exception_only
from typing import Any

LEFT_OUT = "[left out]"

_SECRETS = re.compile(
    "|".join(
        [
            r"(/(?:sign-in|invitations|join|register|rate)/)[^/\s]+",
            r"(/[^\s?]{0,200}\?)[^\s=]+=[^\s'\"]*",  # A query.
            r"(://)[^/\s@]+(?=@)",  # The user and password in an address.
            r"(\bBearer )\S+",
            r"()\beyJ[\w-]+\.[\w.-]+",  # A JSON Web Token.
            # An e-mail address, but no worker's name.
            r"()\b[\w.+-]{1,64}@(?:[\w-]+\.)+[a-z]{2,}(?![\w.-]*:\d)",
        ]
    )
)
# By name, because each database driver and each validator has a class of its own.
_ERRORS_THAT_QUOTE_DATA = {
    *("ValueError", "LookupError", "AssertionError", "ValidationError"),
    *("IntegrityError", "DataError", "UserError"),
}


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have left its own wording here.
        return _SECRETS.sub(lambda found: found[found.lastindex or 0] + LEFT_OUT, super().format(record))

    def formatException(self, ei: Any) -> str:
        """The whole traceback, without the messages that may repeat what someone typed."""
        text = "".join(format_exception(*ei))
        for error in _with_causes(ei[1]):
            if _ERRORS_THAT_QUOTE_DATA.intersection(kind.__name__ for kind in type(error).__mro__):
                said = "".join(format_exception_only(error))
                text = text.replace(said, f"{type(error).__name__}: {LEFT_OUT}\n")
        return text.rstrip()


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
