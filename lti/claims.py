"""The claims of a launch that we use, checked for shape."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, StringConstraints

from lti import vocabulary
from lti.outbound import origin_of
from lti.vocabulary import CLAIM, DEEP_LINKING_CLAIM, SPEC

# The custom fields that we ask for. Moodle lower-cases the keys.
LINK_FIELD = "qg_link"
CANVAS_FIELDS = {
    "canvas_course_id": "$Canvas.course.id",
    "canvas_api_domain": "$Canvas.api.domain",
    "context_id_history": "$Context.id.history",
    "canvas_student_view": "$com.instructure.User.student_view",
}

LONG_NAMES = {
    "message_type": f"{CLAIM}message_type",
    "deployment_id": f"{CLAIM}deployment_id",
    "target_link_uri": f"{CLAIM}target_link_uri",
    "roles": f"{CLAIM}roles",
    "context": f"{CLAIM}context",
    "resource_link": f"{CLAIM}resource_link",
    "custom": f"{CLAIM}custom",
    "deep_linking": f"{DEEP_LINKING_CLAIM}deep_linking_settings",
    "grades": f"{SPEC}lti-ags/claim/endpoint",
    "roster": f"{SPEC}lti-nrps/claim/namesroleservice",
}


def _web_address(url: str) -> str:
    if not origin_of(url):
        raise ValueError("it is not a web address")
    return url


Identifier = Annotated[str, StringConstraints(min_length=1, max_length=255, pattern=r"^[^\x00]*$")]
WebAddress = Annotated[str, StringConstraints(max_length=2000), AfterValidator(_web_address)]


class Named(BaseModel, coerce_numbers_to_str=True):
    id: Identifier
    title: str | None = None


class LmsCourse(Named):
    type: list[str] | str = []


class DeepLinkSettings(BaseModel):
    deep_link_return_url: WebAddress
    accept_lineitem: bool = True
    data: Any = None


class GradeService(BaseModel):
    scope: list[str] = []
    lineitem: WebAddress | Literal[""] | None = None


class RosterService(BaseModel):
    context_memberships_url: WebAddress


class Claims(BaseModel, coerce_numbers_to_str=True, alias_generator=lambda name: LONG_NAMES.get(name, name)):
    iss: str
    aud: str | list[str]
    azp: str | None = None
    exp: float
    iat: float
    nbf: float = 0
    nonce: str
    sub: Identifier
    name: str | None = None
    message_type: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"]
    deployment_id: Identifier
    target_link_uri: str
    roles: list[str]
    context: LmsCourse | None = None
    resource_link: Named | None = None
    # PHP writes an empty map as an empty list.
    custom: dict[str, Any] | tuple[()] = ()
    deep_linking: DeepLinkSettings | None = None
    grades: GradeService | None = None
    roster: RosterService | None = None

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True)

    def field(self, name: str) -> str:
        """A custom field as text. A variable that the LMS could not fill arrives as its own `$` name."""
        value = str(dict(self.custom).get(name, ""))
        return "" if value.startswith("$") else value

    @property
    def copied_from(self) -> list[str]:
        history = map(str.strip, self.field("context_id_history").split(","))
        return [context_id for context_id in history if context_id not in ("", "truncated", "timed out")]

    @property
    def is_test_student(self) -> bool:
        return vocabulary.TEST_USER in self.roles or self.field("canvas_student_view").lower() == "true"

    @property
    def is_administrator(self) -> bool:
        return not vocabulary.ADMINISTRATORS.isdisjoint(self.roles)

    @property
    def line_item(self) -> str:
        """Where this link's scores go, if the LMS lets us send any."""
        return (
            (self.grades.lineitem or "")
            if self.grades and vocabulary.SCORE_SCOPE in self.grades.scope
            else ""
        )
