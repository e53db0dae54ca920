"""The parts of a Torus export's JSON files that are read. Rich text stays as plain JSON."""

import json
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, TypeAdapter, ValidationError, model_validator

from questions.formats.errors import BrokenFile
from questions.formats.package import Package
from questions.formats.parsing import printable


class _Model(BaseModel):
    # An id is a number in some files and a string in others.
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            return fields
        return {
            name: printable(value) if isinstance(value, str) else value
            for name, value in fields.items()
            if value is not None
        }


class Manifest(_Model):
    type: Literal["Manifest"]
    title: str = ""


class Node(_Model):
    type: str
    id: str = ""
    idref: str = ""
    title: str = ""
    children: list["Node"] = []


class Hierarchy(_Model):
    type: Literal["Hierarchy"]
    children: list[Node] = []


class Objective(_Model):
    type: Literal["Objective"]
    id: str
    title: str = ""
    objectives: list[str] = []
    children: list[str] = []
    """Where older exports list sub-objectives."""


class Page(_Model):
    type: Literal["Page"]
    id: str
    title: str = ""
    objectives: list[str] = []
    is_graded: bool = Field(False, alias="isGraded")
    content: dict[str, JsonValue] = {}


class Text(_Model):
    id: str = ""
    content: JsonValue = None


class Response(_Model):
    rule: str = ""
    score: float = 0
    feedback: Text | None = None


class Part(_Model):
    id: str = ""
    responses: list[Response] = []
    explanation: Text | None = None


class Authoring(_Model):
    parts: list[Part] = []
    correct: tuple[list[str], str] | None = None
    """For check-all-that-apply and ordering: the right choices, and their response."""


class Input(_Model):
    id: str
    part: str = Field("", alias="partId")
    choices: list[str] = Field([], alias="choiceIds")


class ScreenPart(_Model):
    type: str = ""
    custom: dict[str, JsonValue] = {}


class ActivityContent(_Model):
    stem: Text | None = None
    choices: list[Text] = []
    inputs: list[Input] = []
    input_type: str = Field("", alias="inputType")
    authoring: Authoring = Field(default_factory=Authoring)
    screen: list[ScreenPart] = Field([], alias="partsLayout")


class Activity(_Model):
    type: Literal["Activity"]
    id: str
    title: str = ""
    kind: str = Field("", alias="subType")
    objectives: dict[str, list[str]] | list[str] = {}
    content: ActivityContent


Resource = Manifest | Hierarchy | Objective | Page | Activity
_KINDS_WITHOUT_TEXT = ("MediaManifest", "Tag", "Bibentry", "Alternatives", "Product")
_RESOURCE: TypeAdapter[Resource] = TypeAdapter(
    Annotated[Resource, Field(discriminator="type")], config=ConfigDict(defer_build=True)
)


def read_resource(package: Package, file: str) -> Resource | None:
    """None for the kinds that hold no teaching text, such as tags and products."""
    try:
        fields = json.loads(package.text(file))
        if isinstance(fields, dict) and fields.get("type") in _KINDS_WITHOUT_TEXT:
            return None
        return _RESOURCE.validate_python(fields)
    except json.JSONDecodeError as error:
        raise BrokenFile(file, f"its JSON is broken at line {error.lineno} ({error.msg})") from error
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"][1:6])) or "type"
        raise BrokenFile(file, f'its field "{field}" is not as Torus writes it') from error
    except (RecursionError, ValueError) as error:
        raise BrokenFile(file, "its JSON is nested too deeply or holds an overlong number") from error
