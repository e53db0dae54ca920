"""What every response needs in order to be safe, and to work inside an LMS's frame."""

from collections.abc import Callable, Iterable

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from lti.api import frame_origins
from qgplatform.web.responses import sent_by_script

Handler = Callable[[HttpRequest], HttpResponseBase]

FIXED_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'"


def content_security_policy(get_response: Handler) -> Handler:
    """Allow only our own scripts and styles, and only registered platforms as frames around us.

    A view widens its own policy by setting ``frame_ancestors`` or ``form_action`` on its response.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # What a script fetched is never a frame's page, which saves a query for each of a student's answers.
        ancestors = (
            [] if sent_by_script(request) else getattr(response, "frame_ancestors", None) or frame_origins()
        )
        form_targets: Iterable[str] = getattr(response, "form_action", ())
        directives = [
            FIXED_POLICY,
            " ".join(["form-action 'self'", *form_targets]),
            " ".join(["frame-ancestors 'self'", *ancestors]),
        ]
        response.headers.setdefault("Content-Security-Policy", "; ".join(directives))
        return response

    return middleware


def framed_cookies(get_response: Handler) -> Handler:
    """Make every cookie one that a browser keeps inside another site's frame.

    Such a cookie must be Secure, and Safari drops Secure cookies over plain HTTP even on localhost.
    So over HTTP the ordinary cookie is sent as well, last, and each browser keeps what it accepts.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        for name, ordinary in list(response.cookies.items()):
            framed = ordinary.copy()
            # http.cookies has no Partitioned attribute before Python 3.14.
            framed["samesite"] = "None; Partitioned"
            framed["secure"] = True
            del response.cookies[name]
            if request.is_secure():
                response.cookies[name] = framed
            else:
                response.cookies[f"{name} (framed)"] = framed
                response.cookies[name] = ordinary
        return response

    return middleware
