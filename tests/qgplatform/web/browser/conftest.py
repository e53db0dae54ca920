import pytest
from django.conf import settings

from tests.qgplatform.web.pages import Scene


@pytest.fixture
def page(chromium, live_server):
    """A tab as wide as an LMS's frame. A script's error or a breach of our policy fails the test."""
    context = chromium.new_context(base_url=live_server.url, viewport={"width": 700, "height": 800})
    tab = context.new_page()
    faults = []
    tab.on("pageerror", faults.append)
    tab.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield tab
    context.close()
    assert faults == []


@pytest.fixture
def sign_in(page, client, live_server):
    def as_user(user):
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies(
            [{"name": name, "value": client.cookies[name].value, "url": live_server.url}]
        )

    return as_user


@pytest.fixture
def scene(sign_in):
    made = Scene()
    sign_in(made.instructor)
    return made
