"""Every call from this server to an LMS goes through `send` or `fetch`."""

import ipaddress
import os
import socket
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

import requests
from requests.adapters import HTTPAdapter
from urllib3 import HTTPSConnectionPool
from urllib3.connection import HTTPSConnection
from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url
from urllib3.util.connection import create_connection

from questions.core.errors import UserError

# Canvas refuses calls that have no User-Agent.
USER_AGENT = "QGPlatform (LTI 1.3 tool)"
# Seconds to connect, and seconds of silence while reading.
TIMEOUT = (5, 30)
MOST_REDIRECTS = 5
DEFAULT_PORTS = {"http": 80, "https": 443}


class LmsError(UserError):
    """A call to an LMS failed. `can_heal` says whether the same call may work later."""

    def __init__(self, message: str, *, can_heal: bool = False) -> None:
        super().__init__(message)
        self.can_heal = can_heal


@dataclass(frozen=True)
class Reach:
    """Where the calls made for one registration may go."""

    origins: frozenset[str]
    allow_private: bool = False


def origin_of(url: str) -> str:
    """Return `scheme://host[:port]` as the HTTP client will read it, or "" if this is no web address."""
    try:
        parts = parse_url(url)
    except LocationParseError:
        return ""
    if parts.scheme not in DEFAULT_PORTS or not parts.host or parts.auth:
        return ""
    port = "" if parts.port in (None, DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{parts.host}{port}"


def send(
    reach: Reach, method: str, url: str, *, token: str | None = None, **options: Any
) -> requests.Response:
    """Make one call to a registered address. Any status is returned, and no redirect is followed."""
    if origin_of(url) not in reach.origins:
        raise LmsError(
            f"{origin_of(url) or 'That address'} is not one of this LMS's registered addresses; "
            "an administrator can add it to the registration."
        )
    return _call(reach, method, url, token, options)


def fetch(reach: Reach, url: str) -> requests.Response:
    """Stream a file by a link that the LMS has signed. It may lead to other hosts, so no token is sent."""
    for _ in range(MOST_REDIRECTS + 1):
        response = _call(reach, "GET", url, None, {"stream": True})
        if not response.is_redirect:
            return response
        response.close()
        url = urljoin(url, response.headers["Location"])
    raise LmsError(f"The LMS redirected a download more than {MOST_REDIRECTS} times.")


def _call(
    reach: Reach, method: str, url: str, token: str | None, options: dict[str, Any]
) -> requests.Response:
    origin = origin_of(url)
    if not origin:
        raise LmsError("The LMS gave an address that is not a web address.")
    if not origin.startswith("https:") and not reach.allow_private:
        raise LmsError(f"{origin} does not use HTTPS, which needs the setting “Allow private addresses”.")
    headers = {"User-Agent": USER_AGENT, **options.pop("headers", {})}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    options.setdefault("timeout", TIMEOUT)
    # The client's own errors quote the whole URL, whose query may be a credential: hence `from None`.
    try:
        with _session(reach) as session:
            return session.request(method, url, headers=headers, allow_redirects=False, **options)
    except requests.exceptions.SSLError:
        raise LmsError(f"No secure connection could be made to {origin}: check its certificate.") from None
    except requests.Timeout:
        raise LmsError(f"{origin} did not answer in time.", can_heal=True) from None
    except requests.RequestException:
        raise LmsError(f"{origin} could not be reached.", can_heal=True) from None


def _session(reach: Reach) -> requests.Session:
    session = requests.Session()
    # A proxy would hide the address being called from the check below, and .netrc would add credentials.
    session.trust_env = False
    session.verify = os.environ.get("REQUESTS_CA_BUNDLE") or True
    if not reach.allow_private:
        adapter = HTTPAdapter()
        adapter.poolmanager.pool_classes_by_scheme = {"https": _PublicPool}
        session.mount("https://", adapter)
    return session


class _PublicConnection(HTTPSConnection):
    """Connects to the very address that it checked, so that a second look-up cannot swap it."""

    def _new_conn(self) -> socket.socket:
        found = socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
        addresses = [str(entry[4][0]) for entry in found]
        if not all(ipaddress.ip_address(address).is_global for address in addresses):
            raise LmsError(
                f"{self.host} is a private address, which needs the setting “Allow private addresses”."
            )
        for address in addresses[:-1]:
            with suppress(OSError):
                return self._connect_to(address)
        return self._connect_to(addresses[-1])

    def _connect_to(self, address: str) -> socket.socket:
        return create_connection((address, self.port), self.timeout, socket_options=self.socket_options)


class _PublicPool(HTTPSConnectionPool):
    ConnectionCls = _PublicConnection
