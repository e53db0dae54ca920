from contextlib import ExitStack
from itertools import count

import pytest
from django.core.cache import cache

from lti import configuration, keys
from lti.models import Registration
from lti.presets import PRESETS
from tests.fakes.lms import Canvas
from tests.fakes.platform import Tool, private_key
from tests.fakes.server import serving


@pytest.fixture(autouse=True)
def _reused_keys(monkeypatch):
    """Making an RSA key is slow, so the nth key of every test is the same one."""
    numbers = count()
    pool = type("Pool", (), {"generate_private_key": lambda **options: private_key(f"tool {next(numbers)}")})
    monkeypatch.setattr(keys, "rsa", pool)
    cache.clear()


@pytest.fixture
def start():
    """Start a fake platform that is not registered yet."""
    with ExitStack() as stack:

        def start(kind=Canvas, *arguments):
            lms = kind(*arguments)
            lms.origin = stack.enter_context(serving(lms.answer))
            return lms

        yield start


@pytest.fixture
def connect(db, start):
    """Start a fake platform, and register it on both sides as the guide says."""

    def connect(kind=Canvas, *arguments):
        lms = start(kind, *arguments)
        registration = Registration(name=kind.__name__, addresses=lms.origin, allow_private_addresses=True)
        PRESETS[lms.preset].fill(registration)
        registration.client_id = lms.client_id
        registration.save()
        lms.registration, lms.known_keys = registration, keys.key_set(registration)
        custom = configuration.canvas_configuration(registration)["custom_fields"] if kind is Canvas else {}
        lms.tool = Tool(configuration.login_url(), configuration.launch_url(), lambda: lms.known_keys, custom)
        return lms

    return connect


@pytest.fixture
def canvas(connect):
    return connect(Canvas)
