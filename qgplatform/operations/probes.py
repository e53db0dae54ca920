"""The addresses that a load balancer or Prometheus asks. They need no session, and any host name will do."""

from collections.abc import Callable
from secrets import compare_digest

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from qgplatform.operations.metrics import SiteCollector
from qgplatform.operations.schema import missing_migrations
from qgplatform.web.middleware import Handler


def answer_probes(get_response: Handler) -> Handler:
    """The first middleware, since the others need the database."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return PROBES.get(request.path, get_response)(request)

    return middleware


def _alive(request: HttpRequest) -> HttpResponse:
    return _text("Alive.")


def _ready(request: HttpRequest) -> HttpResponse:
    """The broker is left out: without it jobs wait, but every page still works."""
    try:
        if missing_migrations():
            return _text("The database needs “qgplatform migrate”.", status=503)
    except DatabaseError:
        return _text("The database cannot be reached.", status=503)
    return _text("Ready.")


def _metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return _text("Set QG_METRICS_TOKEN to turn the metrics on.", status=404)
    offered = request.headers.get("Authorization", "")
    if not compare_digest(offered.encode(), f"Bearer {settings.METRICS_TOKEN}".encode()):
        return _text("Send QG_METRICS_TOKEN as a bearer token.", status=403)
    return HttpResponse(generate_latest(SiteCollector()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _text(sentence: str, *, status: int = 200) -> HttpResponse:
    return HttpResponse(f"{sentence}\n", status=status, content_type="text/plain; charset=utf-8")


PROBES: dict[str, Callable[[HttpRequest], HttpResponse]] = {
    "/healthz": _alive,
    "/readyz": _ready,
    "/metrics": _metrics,
}
