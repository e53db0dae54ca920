"""Canvas, Torus and Moodle as LTI platforms, each with the habits that its source shows."""

from collections import Counter
from html import escape
from urllib.parse import urlencode, urlsplit

from tests.fakes.platform import (
    CLAIM,
    LIS,
    ROSTER,
    SCORE,
    STUDENT,
    STUDENT_VIEW,
    TOOL,
    Placed,
    Platform,
    auto_post,
    require,
)
from tests.fakes.server import Reply

CANVAS = "https://canvas.instructure.com/lti/"

STORAGE_FRAME = """<script>
const stored = (top.stored ??= {});
addEventListener("message", ({data, origin, source}) => {
  const key = `${origin} ${data.key}`;
  if (data.subject === "lti.put_data") stored[key] = data.value;
  source.postMessage({...data, subject: `${data.subject}.response`, value: stored[key]}, origin);
});
</script>"""


class Browsable(Platform):
    """Adds a page that shows the tool in a frame.

    `storage` is "works" (in a frame of its own), "parent" (in the page itself), "silent" or None.
    """

    storage = None

    def page_url(self, launch, *, origin=None):
        return self.framing(f"{self.origin}/start?{urlencode(self.login_parameters(launch))}", origin=origin)

    def framing(self, url, *, origin=None):
        return f"{origin or self.origin}/page?{urlencode({'frame': url})}"

    def route(self, call):
        if call.path == "/page":
            url = escape(call.query["frame"])
            helper = '<iframe name="post_message_forwarding" src="/storage" hidden></iframe>'
            helper = STORAGE_FRAME if self.storage == "parent" else helper
            return Reply(
                "<script>messages = []; addEventListener('message', e => messages.push(e.data))</script>"
                f'{helper}<iframe name="tool" width="700" height="620" src="{url}"></iframe>'
            )
        if call.path == "/storage":
            return Reply(STORAGE_FRAME if self.storage == "works" else "")
        if call.path == "/start":
            return Reply(auto_post(self.tool.login_url, call.query))
        return super().route(call)


class Registering(Browsable):
    """Adds dynamic registration. The tool's request is kept in `metadata`."""

    registration_token = "one-registration"
    metadata = None

    def registration_query(self):
        return {
            "openid_configuration": f"{self.origin}/openid",
            "registration_token": self.registration_token,
        }

    def route(self, call):
        if call.path not in ("/openid", "/register"):
            return super().route(call)
        require(call.bearer == self.registration_token, 401, {})
        if call.path == "/register":
            self.metadata = call.json
            self.check_metadata(self.metadata)
            return Reply(self.metadata | {"client_id": self.client_id} | self.registration_extras(), 201)
        return Reply(
            {
                "issuer": self.issuer,
                "authorization_endpoint": self.origin + self.authorize_path,
                "token_endpoint": self.origin + self.token_path,
                "jwks_uri": self.origin + self.keys_path,
                "registration_endpoint": f"{self.origin}/register",
                "authorization_server": self.origin.partition("://")[2],
                "scopes_supported": sorted(self.scopes),
            }
        )

    def check_metadata(self, told):
        """What Canvas's schema and Moodle's checks require between them."""
        fixed = {"application_type": "web", "token_endpoint_auth_method": "private_key_jwt"}
        require(fixed.items() <= told.items() and "id_token" in told["response_types"], 422, {})
        require({"client_credentials", "implicit"} <= set(told["grant_types"]), 422, {})
        require(
            all(map(told.get, ["initiate_login_uri", "redirect_uris", "client_name", "jwks_uri"])), 422, {}
        )
        require(all(map(told[TOOL].get, ["claims", "messages"])), 422, {})
        require(told[TOOL]["domain"] == urlsplit(told[TOOL]["target_link_uri"]).netloc, 422, {})
        require(set(told["scope"].split()) <= self.scopes, 422, {})

    def registration_extras(self):
        return {}


class Canvas(Registering):
    preset = "canvas-own"
    issuer = "https://canvas.instructure.com"
    authorize_path = "/api/lti/authorize_redirect"
    token_path = "/login/oauth2/token"
    keys_path = "/api/lti/security/jwks"
    storage = "works"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.history = {}
        self.concluded = set()
        self.attempts = Counter()

    def route(self, call):
        require(not call.headers.get("User-Agent", "python").startswith("python"), 403, "no User-Agent")
        return super().route(call)

    def login_parameters(self, launch):
        parameters = super().login_parameters(launch)
        parameters["deployment_id"] = parameters.pop("lti_deployment_id")
        target = "_parent" if self.storage == "parent" else "post_message_forwarding"
        return parameters | ({"lti_storage_target": target} if self.storage else {})

    def custom(self, launch):
        variables = {"$Canvas.api.domain": self.origin.partition("://")[2]}
        if launch.context:
            variables["$Canvas.course.id"] = 42
            variables["$Context.id.history"] = ",".join(self.history.get(launch.context, []))
            variables["$com.instructure.User.student_view"] = launch.roles == STUDENT_VIEW
        return {key: variables.get(value, value) for key, value in super().custom(launch).items()}

    def copy_course(self, source, target):
        self.history[target] = [source, *self.history.get(source, [])]
        return super().copy_course(source, target)

    def place(self, items, context):
        super().place(items, context)
        self.links[-1].published = "lineItem" not in self.links[-1].item

    def record_score(self, call, link, score):
        def unprocessable_unless(condition, message):
            require(condition, 422, {"errors": {"type": "unprocessable_entity", "message": message}})

        sub, earlier = score["userId"], link.scores.get(score["userId"], [])
        unprocessable_unless(link.context not in self.concluded, "This course has concluded.")
        is_student = self.members[link.context].get(sub) == STUDENT
        unprocessable_unless(is_student, "User not found in course or is not a student")
        unprocessable_unless(link.published, "This assignment is still unpublished")
        unprocessable_unless(score.get("scoreMaximum"), "ScoreMaximum not supplied when ScoreGiven present.")
        stale = {
            "errors": {
                "type": "bad_request",
                "message": "Provided timestamp is before last updated timestamp",
            }
        }
        require(not earlier or score["at"] >= earlier[-1]["at"], 400, stale)
        if score["gradingProgress"] not in ("FullyGraded", "PendingManual"):
            score["scoreGiven"] = None
        self.attempts[sub] += score.get(f"{CANVAS}submission", {}).get("new_submission", True)
        super().record_score(call, link, score)
        return Reply({"resultUrl": f"{self.origin}/results/1"})


class Moodle(Registering):
    preset = "moodle"
    authorize_path, token_path, keys_path = "/mod/lti/auth.php", "/mod/lti/token.php", "/mod/lti/certs.php"
    token_seconds = 60
    line_item_query = "/lineitem?type_id=7"

    def custom(self, launch):
        return {key.lower(): value for key, value in super().custom(launch).items()} or []

    def registration_extras(self):
        return {TOOL: self.metadata[TOOL] | {"deployment_id": 1}}

    def record_score(self, call, link, score):
        earlier = link.scores.get(score["userId"], [])
        require(call.query == {"type_id": "7"}, 404, {})
        require(self.members[link.context].get(score["userId"]) == STUDENT, 400, {"reason": "Bad Request"})
        is_later = not earlier or int(score["at"].timestamp()) > int(earlier[-1]["at"].timestamp())
        require(is_later, 409, {"reason": "Conflict"})
        require(score["gradingProgress"] == "FullyGraded", 400, {})
        return super().record_score(call, link, score)


class Torus(Browsable):
    preset = "torus"
    authorize_path, token_path, keys_path = (
        "/lti/authorize_redirect",
        "/lti/auth/token",
        "/.well-known/jwks.json",
    )

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.scopes -= {ROSTER}
        # A student's current page attempt; with none there is no grade service.
        self.page_attempts = Counter()
        self.sections = set()

    def login_parameters(self, launch):
        parameters = super().login_parameters(launch)
        del parameters["lti_deployment_id"], parameters["lti_message_hint"]
        return parameters

    def check_hint(self, query):
        require("lti_message_hint" not in query, 400, "invented hint")

    def claims_for(self, query):
        claims = super().claims_for(query)
        del claims["azp"]
        if context := claims.get(f"{CLAIM}context"):
            is_project = claims["sub"].startswith("author-") and context["id"] not in self.sections
            context["type"] = [f"{LIS}course#{'CourseOffering' if is_project else 'CourseSection'}"]
        return claims

    def line_item(self, launch):
        attempt = self.page_attempts[launch.sub]
        return attempt and f"{self.origin}/items/{self.links.index(launch.link)}/{launch.sub}:{attempt}"

    def check_scopes(self, scopes):
        require(scopes == {SCORE}, 401, {"error": "invalid_request", "error_description": "invalid_scope"})

    def place(self, items, context):
        require(len(items) == 1, 400, "exactly one link")
        super().place(items, context)

    def make_section(self, project, section):
        """A section's links are its project's, under the same resource link ids."""
        self.sections.add(section)
        links = [Placed(link.item, section, link.id) for link in self.links if link.context == project]
        self.links += links
        return links

    def record_score(self, call, link, score):
        attempt = call.path.split("/")[3]
        earlier = link.scores.setdefault(attempt, [])
        require(attempt.startswith(f"{score['userId']}:"), 400, "another student's line item")
        require(
            (score["activityProgress"], score["gradingProgress"]) == ("Completed", "FullyGraded"), 400, ""
        )
        require({"scoreGiven", "scoreMaximum"} <= score.keys(), 400, "")
        # Torus begins a new attempt at the activity for each score, so the latest post wins.
        earlier.append(score)
        return Reply("", 204)
