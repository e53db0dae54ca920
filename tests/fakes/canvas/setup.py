"""Shortcuts through what an administrator and an instructor do before the first push."""

from urllib.parse import parse_qsl, urlsplit

import lxml.html
import requests

from lti.canvas import api
from lti.canvas.models import ApiKey
from lti.canvas.routes import scopes


def register(canvas, **changes):
    """Make the developer key in Canvas, with our scopes enforced, and enter it here."""
    fields = {
        "name": "Example College Canvas",
        "url": canvas.url,
        "client_id": canvas.oauth.client_id,
        "secret": canvas.oauth.client_secret,
        "allow_private_addresses": True,
    }
    key = ApiKey.objects.create(**fields | changes)
    canvas.oauth.set_scopes(scopes(new_quizzes=key.new_quizzes))
    return key


def answer_to(authorisation_url, button="authorize"):
    """Press a button on Canvas's authorisation page, and return the query that it sends back."""
    page = requests.get(authorisation_url, allow_redirects=False, timeout=5)
    back = page.headers.get("Location") or lxml.html.fromstring(page.text).get_element_by_id(button).get(
        "href"
    )
    return dict(parse_qsl(urlsplit(back).query))


def connect(user, key):
    api.connect(user, answer_to(api.authorisation_url(key, user, back_to="/")))
