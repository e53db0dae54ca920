"""An LTI 1.3 platform on loopback, strict about what the specifications require of a tool.

`tests/fakes/lms.py` adds the habits of particular platforms.
"""

import time
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from html import escape
from uuid import uuid4

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

from tests.fakes.server import Reply

SPEC = "https://purl.imsglobal.org/spec/"
CLAIM = f"{SPEC}lti/claim/"
DEEP = f"{SPEC}lti-dl/claim/"
AGS = f"{SPEC}lti-ags/claim/endpoint"
NRPS = f"{SPEC}lti-nrps/claim/namesroleservice"
TOOL = f"{SPEC}lti-tool-configuration"
SCORE = f"{SPEC}lti-ags/scope/score"
LINE_ITEM = f"{SPEC}lti-ags/scope/lineitem"
ROSTER = f"{SPEC}lti-nrps/scope/contextmembership.readonly"

LIS = "http://purl.imsglobal.org/vocab/lis/v2/"
TEACHER = [f"{LIS}membership#Instructor"]
ASSISTANT = [*TEACHER, f"{LIS}membership/Instructor#TeachingAssistant"]
DESIGNER = [f"{LIS}membership#ContentDeveloper"]
STUDENT = [f"{LIS}membership#Learner"]
STUDENT_VIEW = [*STUDENT, "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"]
ADMIN = [f"{LIS}institution/person#Administrator"]


@cache
def private_key(kid):
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


def auto_post(url, fields):
    inputs = "".join(f'<input type="hidden" name="{k}" value="{escape(v)}">' for k, v in fields.items())
    form = f'<form method="post" action="{escape(url)}">{inputs}</form>'
    return f"{form}<script>document.forms[0].submit()</script>"


class Refused(Exception):
    def __init__(self, status, body):
        self.reply = Reply(body, status)


def require(condition, status, body):
    if not condition:
        raise Refused(status, body)


@dataclass
class Tool:
    """What an LMS administrator enters."""

    login_url: str
    launch_url: str
    # Returns the tool's key set. A function, so that tests without a live server can supply it.
    read_keys: object
    custom: dict = field(default_factory=dict)


@dataclass
class Placed:
    """A link in a course, with its gradebook column if it has one."""

    item: dict
    context: str
    id: str = field(default_factory=lambda: uuid4().hex)
    published: bool = True
    scores: dict = field(default_factory=dict)


@dataclass
class Launch:
    sub: str
    roles: list
    context: str | None = "biology"
    link: Placed | None = None
    choosing: bool = False
    name: str | None = None
    deployment: str = "1"


class Platform:
    authorize_path, token_path, keys_path = "/authorize", "/token", "/keys"
    token_seconds = 3600
    line_item_query = ""
    page_size = 50

    def __init__(self, client_id="10000001"):
        self.origin = ""
        self.client_id = client_id
        self.kid = "first"
        self.tool = None
        self.scopes = {SCORE, LINE_ITEM, ROSTER}
        self.launches = {}
        self.links = []
        self.members = {}
        self.tokens = {}
        self.seen_ids = set()
        self.open_choices = set()
        self.calls = []
        # Replies to give to the next score posts. `LOSE` records the score and then hangs up.
        self.score_faults = []

    LOSE = Reply(status=0)

    @property
    def issuer(self):
        return self.origin

    @property
    def audience(self):
        return self.origin + self.token_path

    def login_parameters(self, launch):
        hint = uuid4().hex
        self.launches[hint] = launch
        self.members.setdefault(launch.context, {})[launch.sub] = launch.roles
        return {
            "iss": self.issuer,
            "login_hint": hint,
            "lti_message_hint": f"a+b/{hint}=",
            "client_id": self.client_id,
            "lti_deployment_id": launch.deployment,
            "target_link_uri": self.tool.launch_url,
        }

    def claims_for(self, query):
        """Check an authentication request, and return the claims that answer it."""
        expected = {
            "scope": "openid",
            "response_type": "id_token",
            "response_mode": "form_post",
            "prompt": "none",
            "client_id": self.client_id,
            "redirect_uri": self.tool.launch_url,
        }
        require(expected.items() <= query.items(), 400, "bad authentication request")
        self.check_hint(query)
        launch = self.launches[query["login_hint"]]
        claims = {
            "iss": self.issuer,
            "aud": self.client_id,
            "azp": self.client_id,
            "sub": launch.sub,
            "iat": int(time.time()),
            "exp": int(time.time()) + self.token_seconds,
            "nonce": query["nonce"],
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}deployment_id": launch.deployment,
            f"{CLAIM}target_link_uri": self.tool.launch_url,
            f"{CLAIM}roles": [*launch.roles, f"{LIS}system/person#User"],
            f"{CLAIM}custom": self.custom(launch),
        }
        if launch.name:
            claims["name"] = launch.name
        if launch.context:
            claims[f"{CLAIM}context"] = {"id": launch.context, "title": launch.context.title()}
        return claims | (self.choice_claims(launch) if launch.choosing else self.link_claims(launch))

    def check_hint(self, query):
        require(query.get("lti_message_hint") == f"a+b/{query['login_hint']}=", 400, "altered hint")

    def custom(self, launch):
        return self.tool.custom | (launch.link.item.get("custom", {}) if launch.link else {})

    def choice_claims(self, launch):
        data = uuid4().hex
        self.open_choices.add(data)
        query = f"context={launch.context}&deployment={launch.deployment}"
        settings = {
            "deep_link_return_url": f"{self.origin}/chosen?{query}",
            "accept_types": ["ltiResourceLink"],
            "accept_presentation_document_targets": ["iframe", "window"],
            "data": data,
        }
        return {f"{CLAIM}message_type": "LtiDeepLinkingRequest", f"{DEEP}deep_linking_settings": settings}

    def link_claims(self, launch):
        claims = {
            f"{CLAIM}message_type": "LtiResourceLinkRequest",
            f"{CLAIM}resource_link": {"id": launch.link.id if launch.link else "menu"},
        }
        if launch.link and (line_item := self.line_item(launch)):
            claims[AGS] = {"scope": sorted(self.scopes - {ROSTER}), "lineitem": line_item}
        if ROSTER in self.scopes:
            claims[NRPS] = {"context_memberships_url": f"{self.origin}/members/{launch.context}"}
        return claims

    def line_item(self, launch):
        if "lineItem" in launch.link.item:
            return f"{self.origin}/items/{self.links.index(launch.link)}{self.line_item_query}"
        return None

    def sign(self, claims):
        return jwt.encode(claims, private_key(self.kid), "RS256", {"kid": self.kid})

    def copy_course(self, source, target):
        copies = [Placed(link.item, target) for link in self.links if link.context == source]
        self.links += copies
        return copies

    def answer(self, call):
        self.calls.append(call)
        try:
            return self.route(call)
        except Refused as refused:
            return refused.reply

    def route(self, call):
        match call.path.split("/")[1:]:
            case _ if call.path == self.keys_path:
                public = RSAAlgorithm.to_jwk(private_key(self.kid).public_key(), as_dict=True)
                return Reply({"keys": [public | {"kid": self.kid}]})
            case _ if call.path == self.authorize_path:
                require(call.method == "GET", 404, "GET only")
                fields = {"id_token": self.sign(self.claims_for(call.query)), "state": call.query["state"]}
                return Reply(auto_post(call.query["redirect_uri"], fields))
            case _ if call.path == self.token_path:
                return self.grant_token(call.form)
            case ["chosen"]:
                return self.take_choice(call)
            case ["items", index, *_, "scores"]:
                return self.take_score(call, self.links[int(index)])
            case ["members", context]:
                return self.list_members(call, context)
        return Reply("", 404)

    def decode(self, token, audience, unique_claim):
        try:
            key = jwt.PyJWKSet.from_dict(self.tool.read_keys())[jwt.get_unverified_header(token)["kid"]]
            options = {"require": ["exp", "iat", unique_claim], "strict_aud": True}
            claims = jwt.decode(
                token, key, ["RS256"], options, audience=audience, issuer=self.client_id, leeway=30
            )
        except (jwt.PyJWTError, KeyError) as error:
            raise Refused(400, {"error": repr(error)}) from error
        require(claims["iat"] > time.time() - 300, 400, {"error": "iat too old"})
        require(claims[unique_claim] not in self.seen_ids, 400, {"error": "replayed"})
        self.seen_ids.add(claims[unique_claim])
        return claims

    def grant_token(self, form):
        require(form["grant_type"] == "client_credentials", 400, {"error": "unsupported_grant_type"})
        require(self.decode(form["client_assertion"], self.audience, "jti")["sub"] == self.client_id, 400, {})
        self.check_scopes(set(form["scope"].split()))
        self.tokens[token := uuid4().hex] = form["scope"].split()
        return Reply({"access_token": token, "token_type": "Bearer", "expires_in": 3600})

    def check_scopes(self, scopes):
        require(scopes <= self.scopes, 400, {"error": "invalid_scope"})

    def take_choice(self, call):
        claims = self.decode(call.form["JWT"], self.issuer, "nonce")
        expected = {
            "sub": self.client_id,
            f"{CLAIM}deployment_id": call.query["deployment"],
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}message_type": "LtiDeepLinkingResponse",
        }
        require(expected.items() <= claims.items(), 400, "bad response")
        require(claims.get(f"{DEEP}data") in self.open_choices, 400, "data not echoed, or used twice")
        self.open_choices.remove(claims[f"{DEEP}data"])
        self.place(claims[f"{DEEP}content_items"], call.query["context"])
        return Reply("<h1>Link added</h1>")

    def place(self, items, context):
        for item in items:
            require(
                item["type"] == "ltiResourceLink" and item["url"] == self.tool.launch_url, 400, "bad item"
            )
            require("scoreMaximum" in item.get("lineItem", {"scoreMaximum": 1}), 400, "no scoreMaximum")
            self.links.append(Placed(item, context))

    def take_score(self, call, link):
        require(SCORE in self.tokens.get(call.bearer, []), 401, {"error": "bad token"})
        fault = self.score_faults.pop(0) if self.score_faults else None
        if fault and fault is not self.LOSE:
            return fault
        require(call.headers["Content-Type"] == "application/vnd.ims.lis.v1.score+json", 415, {})
        score = call.json
        require({"userId", "activityProgress", "gradingProgress", "timestamp"} <= score.keys(), 400, {})
        score["at"] = datetime.strptime(score["timestamp"], "%Y-%m-%dT%H:%M:%S.%f%z")
        reply = self.record_score(call, link, score)
        return fault or reply

    def record_score(self, call, link, score):
        link.scores.setdefault(score["userId"], []).append(score)
        return Reply({})

    def list_members(self, call, context):
        require(ROSTER in self.tokens.get(call.bearer, []), 401, {"error": "bad token"})
        require(call.headers["Accept"] == "application/vnd.ims.lti-nrps.v2.membershipcontainer+json", 406, {})
        start = int(call.query.get("Cursor", "From0").removeprefix("From"))
        members = [
            {"user_id": sub, "roles": roles, "status": "Active"}
            for sub, roles in self.members[context].items()
        ]
        end = start + self.page_size
        more = (
            {"Link": f'<{self.origin}{call.path}?Cursor=From{end}>; rel="next"'} if end < len(members) else {}
        )
        return Reply({"context": {"id": context}, "members": members[start:end]}, headers=more)
