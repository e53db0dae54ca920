"""What every endpoint shares: the right that it needs, strict input, paging, and the shape of a refusal."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.db.models import QuerySet
from rest_framework import serializers, status
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from qgplatform.rest.shapes import EntrySerializer
from questions.accounts.models import User
from questions.bank.api.review import Conflict
from questions.core.errors import UserError
from questions.courses.api import access
from questions.courses.api.access import Right
from questions.courses.models import Course


class Input(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        # A misspelt filter that was ignored could approve a whole bank.
        if isinstance(data, Mapping) and (unknown := data.keys() - self.fields.keys()):
            raise serializers.ValidationError(
                {ascii(name)[1:-1]: ["There is no such field."] for name in unknown}
            )
        return super().to_internal_value(data)


class Pages(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200


class View(GenericAPIView[Any]):
    pagination_class = Pages

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    def read(self, shape: type[serializers.Serializer[Any]], data: object = None) -> Any:
        """The request's body, or ``data``, once it is valid."""
        serializer = shape(data=self.request.data if data is None else data)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def page(
        self,
        shape: type[serializers.BaseSerializer[Any]],
        rows: QuerySet[Any] | Sequence[Any],
        load: Callable[[Any], Sequence[Any]] = list,
    ) -> Response:
        """One page of the rows. ``load`` fetches what the shape needs, for that page alone."""
        return self.get_paginated_response(shape(load(self.paginate_queryset(rows)), many=True).data)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Conflict):
            body = {"detail": str(exc), "current": EntrySerializer(exc.current).data}
            return Response(body, status.HTTP_409_CONFLICT)
        if isinstance(exc, UserError):
            return Response({"detail": str(exc)}, status.HTTP_400_BAD_REQUEST)
        if isinstance(exc, RequestDataTooBig | TooManyFilesSent):
            return Response(
                {"detail": f"The request is too large. {exc}"}, status.HTTP_413_REQUEST_ENTITY_TOO_LARGE
            )
        return super().handle_exception(exc)


class CourseView(View):
    """Under ``courses/<course_id>/``. The right is checked before the body is read."""

    right_to_read = Right.REVIEW
    right_to_change = Right.MANAGE
    course: Course

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        right = self.right_to_read if request.method in SAFE_METHODS else self.right_to_change
        self.course = access.course_for(self.user, kwargs["course_id"], right)


def created(serializer: serializers.BaseSerializer[Any]) -> Response:
    return Response(serializer.data, status.HTTP_201_CREATED)


def no_content() -> Response:
    return Response(status=status.HTTP_204_NO_CONTENT)
