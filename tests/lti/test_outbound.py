"""Every call here goes to a loopback server of this file's own, or is stopped before a socket opens."""

import socket
import threading
import traceback
from contextlib import ExitStack

import pytest

from lti import outbound
from lti.outbound import LmsError, Reach, fetch, origin_of, send
from tests.fakes.server import Reply, serving

PUBLIC = Reach(frozenset({"https://lms.example"}))
PUBLIC_ADDRESS = "93.184.216.34"


@pytest.fixture
def serve():
    """Start a server that always gives one reply; return its origin and the calls that it gets."""
    with ExitStack() as stack:

        def start(reply):
            calls = []
            return stack.enter_context(serving(lambda call: calls.append(call) or reply)), calls

        yield start


@pytest.fixture
def resolve(monkeypatch):
    """Make every name resolve to the given addresses; return the connections that would have been opened."""
    attempts = []

    def refuse(address, *arguments, **options):
        attempts.append(address)
        raise ConnectionRefusedError

    def resolve_to(*addresses):
        found = [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (address, 443)) for address in addresses]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *arguments, **options: found)
        return attempts

    monkeypatch.setattr(socket.socket, "connect", lambda self, address: refuse(address))
    monkeypatch.setattr(outbound, "create_connection", refuse)
    return resolve_to


def local(*origins):
    return Reach(frozenset(origins), allow_private=True)


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://LMS.example:443/a?b", "https://lms.example"),
        ("http://lms.example:8080", "http://lms.example:8080"),
        ("https://other.example\\@lms.example/", "https://other.example"),
        ("https://lms.example@other.example/", ""),
        ("javascript:alert(1)", ""),
        ("lms.example", ""),
        ("https://lms.example:port", ""),
    ],
)
def test_origin_is_read_as_the_client_reads_it(url, origin):
    assert origin_of(url) == origin


def test_call_names_the_product_and_carries_the_token(serve):
    origin, calls = serve(Reply({"ok": True}))
    assert send(local(origin), "POST", f"{origin}/x", token="secret", json={"a": 1}).json() == {"ok": True}
    assert (calls[0].bearer, calls[0].json) == ("secret", {"a": 1})
    assert calls[0].headers["User-Agent"].startswith("QGPlatform")


def test_unregistered_address_is_never_called(serve):
    (origin, _), (other, other_calls) = serve(Reply()), serve(Reply())
    with pytest.raises(LmsError, match="not one of this LMS's registered addresses"):
        send(local(origin), "GET", other)
    assert other_calls == []


def test_send_does_not_follow_a_redirect(serve):
    other, other_calls = serve(Reply())
    origin, _ = serve(Reply(status=302, headers={"Location": other}))
    assert send(local(origin, other), "GET", origin, token="secret").status_code == 302
    assert other_calls == []


def test_download_follows_a_redirect_to_another_host(serve):
    files, _ = serve(Reply("slides"))
    origin, _ = serve(Reply(status=302, headers={"Location": f"{files}/signed"}))
    assert fetch(local(origin), origin).text == "slides"


def test_endless_redirects_stop(serve):
    origin, _ = serve(Reply(status=302, headers={"Location": "/again"}))
    with pytest.raises(LmsError, match="redirected"):
        fetch(local(origin), origin)


def test_silent_server_times_out(monkeypatch):
    monkeypatch.setattr(outbound, "TIMEOUT", (1, 0.05))
    done = threading.Event()
    with serving(lambda call: done.wait(5) and Reply(status=0)) as origin:
        with pytest.raises(LmsError, match="did not answer in time") as raised:
            send(local(origin), "GET", origin)
        done.set()
    assert raised.value.can_heal


@pytest.mark.parametrize(
    "address", ["127.0.0.1", "10.0.0.7", "169.254.0.7", "100.64.0.7", "::1", "::ffff:10.0.0.7"]
)
def test_name_with_any_private_address_is_refused_before_connecting(resolve, address):
    attempts = resolve(PUBLIC_ADDRESS, address)
    for call in (
        lambda: send(PUBLIC, "GET", "https://lms.example"),
        lambda: fetch(PUBLIC, "https://cdn.example"),
    ):
        with pytest.raises(LmsError, match="private address") as raised:
            call()
        assert not raised.value.can_heal
    assert attempts == []


def test_plain_http_needs_the_setting(resolve):
    attempts = resolve(PUBLIC_ADDRESS)
    with pytest.raises(LmsError, match="does not use HTTPS"):
        fetch(PUBLIC, "http://cdn.example/file")
    assert attempts == []


def test_connection_goes_to_the_checked_address_and_its_failure_quotes_no_secret(resolve):
    attempts = resolve(PUBLIC_ADDRESS)
    secret = "hunter2"
    with pytest.raises(LmsError, match="could not be reached") as raised:
        send(PUBLIC, "GET", f"https://lms.example/?verifier={secret}", token=secret)
    assert attempts == [(PUBLIC_ADDRESS, 443)]
    assert secret not in "".join(traceback.format_exception(raised.value))
