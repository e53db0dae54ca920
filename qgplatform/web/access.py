"""The door to every page: who is asking, for which course, and what they are told when it goes wrong."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from qgplatform.web.responses import previous_page, refusal, sent_by_script
from qgplatform.web.whose import address_that_names_account
from questions.accounts.models import User
from questions.core.errors import UserError
from questions.courses.api.access import Right, course_for

View = Callable[..., HttpResponseBase]


class UserRequest(HttpRequest):
    """A request from someone who is signed in."""

    user: User


def open_page(view: View) -> View:
    """A page for anyone. A ``UserError`` that the view does not catch is shown to the user."""

    @never_cache
    @ensure_csrf_cookie  # For scripts, on pages that have no form.
    @wraps(view)
    def explained(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except UserError as error:
            return refusal(request, error)

    return explained


def user_page(view: View) -> View:
    """A page for anyone who is signed in."""

    @open_page
    @wraps(view)
    def signed_in(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        is_page = request.method == "GET" and not sent_by_script(request)
        if request.user.is_authenticated:
            if is_page and (address := address_that_names_account(request)):
                return HttpResponseRedirect(address)
            return view(request, **arguments)
        response = redirect_to_login(request.get_full_path() if is_page else previous_page(request))
        if sent_by_script(request):
            # A script would follow a redirect, and put the sign-in form in the place of what was typed.
            response.status_code = HTTPStatus.UNAUTHORIZED
        return response

    return signed_in


def course_page(right: Right) -> Callable[[View], View]:
    """A page under ``<uuid:course_id>``. The view is called as ``view(request, course, ...)``."""

    def decorate(view: View) -> View:
        @user_page
        @wraps(view)
        def permitted(request: UserRequest, course_id: UUID, **arguments: Any) -> HttpResponseBase:
            return view(request, course_for(request.user, course_id, right), **arguments)

        return permitted

    return decorate
