from collections.abc import Mapping
from typing import IO, Any

from pydantic_core import from_json
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser


class StrictJSONParser(JSONParser):
    """Python's own parser overflows the stack on deep nesting, and lets half of a character through."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return from_json(stream.read(), allow_inf_nan=False)
        except ValueError as error:
            raise ParseError(f"The body is not valid JSON in UTF-8: {error}.") from error
