"""``Authorization: Bearer TOKEN``. Cookies count for nothing here, so no other site can act as a visitor."""

from django.http import HttpRequest
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed

from lti.api import is_overdue_for_a_launch
from questions.accounts import api as accounts
from questions.accounts.models import User


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: HttpRequest) -> tuple[User, None] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        user = accounts.token_user(secret)
        if user is None:
            raise AuthenticationFailed("This token is not valid. Make a new one on your account page.")
        if is_overdue_for_a_launch(user):
            raise AuthenticationFailed("This token works again once you open QG Platform from your LMS.")
        return user, None

    def authenticate_header(self, request: HttpRequest) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
