"""The web server."""

import argparse
import errno
import os
import signal
import socket
from typing import Any

import django
from django.conf import settings
from waitress.server import BaseWSGIServer, create_server

from qgplatform.environment import DEFAULT_PORT
from questions.core.errors import UserError


def add_address_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s")
    parser.add_argument(
        "--host", default="127.0.0.1", help="default: %(default)s, which is this computer alone"
    )


def listen(host: str, port: int) -> socket.socket:
    """Take the port, and then set Django up, since the site's default address depends on it."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise UserError(
                f"Port {port} is in use; stop what is using it, or choose another with --port."
            ) from error
        raise UserError(f"Cannot listen on {host}, port {port}: {error}.") from error
    if not os.environ.get("QG_BASE_URL"):
        os.environ["QG_BASE_URL"] = f"http://localhost:{listener.getsockname()[1]}"
    django.setup()
    return listener


def stop_cleanly_on_signals() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)


def serve_until_stopped(listener: socket.socket) -> None:
    """Answer requests, and sweep the jobs, until Ctrl-C or SIGTERM."""
    from qgplatform.serving.admission import Channel
    from qgplatform.wsgi import application
    from questions.jobs.sweep import start_sweeping

    behind_proxy: dict[str, Any] = {}
    if proxy := os.environ.get("QG_TRUSTED_PROXY"):
        behind_proxy = {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for"}
    server = create_server(
        application,
        sockets=[listener],
        threads=8,
        # A class of students holds more connections open than the default allows.
        connection_limit=1000,
        asyncore_use_poll=True,
        # Room for the form around an upload of the largest size.
        max_request_body_size=settings.MAX_UPLOAD_BYTES + 1024**2,
        # TLS ends at a proxy, so the public address says which scheme the browser used.
        url_scheme=settings.BASE_URL.partition(":")[0],
        **behind_proxy,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = Channel
    start_sweeping()
    server.run()
