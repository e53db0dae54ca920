"""Refuses a large request from its headers, unless it comes from someone who may upload a course.

Waitress stores a whole body before Django sees the request, so anyone could otherwise fill the disk.
"""

from collections.abc import Mapping
from copy import copy

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import close_old_connections
from django.http import HttpRequest, parse_cookie
from rest_framework.exceptions import AuthenticationFailed
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import RequestEntityTooLarge

from lti.sign_ins import launched_users
from qgplatform.rest.authentication import BearerAuthentication
from questions.accounts.models import User
from questions.courses.api.access import may_start_course

MOST_BYTES_FROM_ANYONE = 4 * 1024**2


class _Parser(HTTPRequestParser):
    is_restricted = False

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if (self.chunked or self.content_length >= MOST_BYTES_FROM_ANYONE) and not _may_upload(self.headers):
            self.is_restricted, self.adj = True, copy(self.adj)
            self.adj.max_request_body_size = MOST_BYTES_FROM_ANYONE

    def received(self, data: bytes) -> int:
        consumed: int = super().received(data)
        if self.is_restricted and isinstance(self.error, RequestEntityTooLarge):
            self.error.body = "A request this large needs an instructor's sign-in or token."
        return consumed


class Channel(HTTPChannel):
    parser_class = _Parser


def _may_upload(headers: Mapping[str, str]) -> bool:
    close_old_connections()
    request = HttpRequest()
    request.META["HTTP_AUTHORIZATION"] = headers.get("AUTHORIZATION", "")
    cookies = parse_cookie(headers.get("COOKIE", ""))
    request.session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    try:
        by_token = BearerAuthentication().authenticate(request)
    except AuthenticationFailed:
        return False
    users = [by_token[0]] if by_token else [get_user(request), *launched_users(cookies)]
    return any(isinstance(user, User) and may_start_course(user) for user in users)
