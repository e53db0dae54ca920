import socket
from pathlib import Path

import pytest
from django.test import Client

from tests import services
from tests.fakes import pipeline
from tests.site import Site


def pytest_itemcollected(item):
    if item.get_closest_marker("django_db") or {"django_db_setup", "live_server"} & set(item.fixturenames):
        item.add_marker("database")


@pytest.fixture(autouse=True)
def _own_file_storage(settings, tmp_path_factory):
    settings.MEDIA_ROOT = tmp_path_factory.mktemp("files")


@pytest.fixture(autouse=True)
def _one_session_cookie(monkeypatch):
    """Django's client would keep the framed twin of an earlier session's cookie, and either might win."""
    force_login = Client.force_login

    def replace_session(client, user):
        client.cookies.pop("sessionid (framed)", None)
        force_login(client, user)

    monkeypatch.setattr(Client, "force_login", replace_session)


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real courses and labels that may lie beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("../shared/data is not there")
    return folder


@pytest.fixture(scope="session")
def chromium_path():
    return services.find_program("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def chromium(chromium_path):
    """A Playwright browser."""
    from playwright.sync_api import sync_playwright

    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=chromium_path)


@pytest.fixture(scope="session")
def postgres_url():
    with services.postgres_server() as url:
        yield url


@pytest.fixture
def closed_port():
    """A port on loopback that this test holds and that refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def real_site(tmp_path):
    """``qgplatform serve``, running with a small real model. It has a ``url`` and a sign-in ``link``."""
    with Site(tmp_path, program=["-m", "qgplatform"]) as site:
        yield site


@pytest.fixture
def quick_site(tmp_path):
    """The same, with ``tests.fakes.pipeline`` in place of the models."""
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def fake_pipeline(monkeypatch):
    """Jobs run in this process use ``tests.fakes.pipeline``."""
    pipeline.install(monkeypatch.setattr)
