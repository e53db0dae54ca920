"""The caller's own account."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from qgplatform.rest.base import View, no_content
from questions.accounts import api as accounts
from questions.accounts.models import ApiToken, User


class UserSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["id", "name"]


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at"]


class Me(View):
    @extend_schema("get_me", responses=UserSerializer)
    def get(self, request: Request) -> Response:
        """Whom the token acts as."""
        return Response(UserSerializer(self.user).data)


class Tokens(View):
    @extend_schema("list_tokens", responses=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your tokens, without their secrets. A token cannot make another."""
        return self.page(TokenSerializer, self.user.api_tokens.all())


class OneToken(View):
    @extend_schema("revoke_token", responses={204: None})
    def delete(self, request: Request, token_id: int) -> Response:
        """Revoke one of your tokens."""
        accounts.revoke_token(self.user, token_id)
        return no_content()
