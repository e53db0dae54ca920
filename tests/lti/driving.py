"""Plays the browser between a fake platform and Django's test client."""

from urllib.parse import parse_qsl, urlsplit

import requests
from django.urls import reverse

from lti import configuration, keys
from lti.models import Context, Identity, Registration
from lti.presets import PRESETS
from lti.sign_ins import launched_users
from tests.fakes.lms import Canvas
from tests.fakes.platform import TEACHER, Launch, Tool


def register(lms):
    """On both sides, as the guide says."""
    kind = type(lms)
    registration = Registration(name=kind.__name__, addresses=lms.origin, allow_private_addresses=True)
    PRESETS[lms.preset].fill(registration)
    registration.client_id = lms.client_id
    registration.save()
    lms.registration, lms.known_keys = registration, keys.key_set(registration)
    custom = configuration.canvas_configuration(registration)["custom_fields"] if kind is Canvas else {}
    lms.tool = Tool(configuration.login_url(), configuration.launch_url(), lambda: lms.known_keys, custom)
    return lms


def log_in(client, parameters):
    """Begin a launch, and return the query that the browser would take to the platform."""
    page = client.post(reverse("lti:login"), parameters)
    assert page.status_code == 200, page.context["error"]
    return dict(parse_qsl(urlsplit(page.context["authorize_url"]).query))


def answer_for(client, lms, who, spoil=None):
    """The form that the platform posts back. `spoil` may change the claims, or return a whole id_token."""
    query = log_in(client, lms.login_parameters(who))
    claims = lms.claims_for(query)
    id_token = spoil(claims) if spoil else None
    return {"state": query["state"], "id_token": id_token if isinstance(id_token, str) else lms.sign(claims)}


def launch(client, lms, sub, roles, spoil=None, **details):
    return client.post(reverse("lti:launch"), answer_for(client, lms, Launch(sub, roles, **details), spoil))


def set_up(client, lms, sub="teacher", roles=TEACHER, bank="new", **details):
    """Launch for the first time, attach a bank, and return the LMS course."""
    assert client.post(launch(client, lms, sub, roles, **details).url, {"bank": bank}).status_code == 302
    return Context.objects.filter(deployment__registration=lms.registration).latest("pk")


def place(client, lms, quiz, grading="none", sub="teacher", roles=TEACHER, **details):
    """Deep-link a quiz as an instructor, and return the link as the platform now holds it."""
    picker = launch(client, lms, sub, roles, choosing=True, **details).url
    page = client.post(picker, {"quiz": quiz.pk if quiz else "", "grading": grading, "points": 20})
    reply = requests.post(
        page.context["url"], {"JWT": page.context["jwt"]}, headers={"User-Agent": "Browser"}
    )
    assert reply.status_code == 200, reply.text
    return lms.links[-1]


def signed_in(client):
    """The `sub` of everyone whom launches have signed this browser in as."""
    cookies = {morsel.key: morsel.value for morsel in client.cookies.values()}
    return sorted(user.lms_identity.sub for user in launched_users(cookies))


def user_of(sub):
    return Identity.objects.get(sub=sub).user


def roles_of(sub):
    return sorted(user_of(sub).memberships.current().values_list("role", flat=True))


def refusal(response):
    """The cause that a failed launch shows. Every failure must be readable in any frame, with a remedy."""
    assert response.status_code == 400
    assert "*" in response["Content-Security-Policy"].partition("frame-ancestors")[2].split()
    assert response.context["error"].remedy
    return str(response.context["error"])
