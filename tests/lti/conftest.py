from contextlib import ExitStack
from itertools import count

import pytest
from django.core.cache import cache

from lti import keys
from tests.fakes.lms import Canvas
from tests.fakes.platform import private_key
from tests.fakes.server import serving
from tests.lti.driving import register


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
    """Start a fake platform, and register it."""
    return lambda *arguments: register(start(*arguments))


@pytest.fixture
def canvas(connect):
    return connect(Canvas)
