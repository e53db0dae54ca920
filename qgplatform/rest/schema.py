"""What the OpenAPI schema says of every endpoint."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction


class Schema(AutoSchema):
    """Describes the refusals that any endpoint may give."""

    def _get_response_bodies(self, direction: Direction = "response") -> dict[str, Any]:
        bodies: dict[str, Any] = super()._get_response_bodies(direction)
        refusal = {
            "description": "A refusal: `detail` names the cause, or each bad field has a list of its faults.",
            "content": {"application/json": {"schema": {"type": "object", "additionalProperties": {}}}},
        }
        return bodies | {"4XX": refusal}
