"""Pages that must be readable in a frame even when the site around it is not registered."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from lti.errors import ASK_FOR_NEW_LAUNCH, LaunchError

Arguments = ParamSpec("Arguments")
View = Callable[Concatenate[HttpRequest, Arguments], HttpResponse]


def in_any_frame(response: HttpResponse) -> HttpResponse:
    """Only for pages on which a tricked click can change nothing."""
    response.frame_ancestors = ["*"]  # type: ignore[attr-defined]
    return response


def posting_to(origins: Iterable[str], response: HttpResponse) -> HttpResponse:
    response.form_action = origins  # type: ignore[attr-defined]
    return response


def explains_failures(view: View[Arguments]) -> View[Arguments]:
    @never_cache
    @wraps(view)
    def wrapper(
        request: HttpRequest, /, *arguments: Arguments.args, **named: Arguments.kwargs
    ) -> HttpResponse:
        try:
            # PostgreSQL can neither store nor look up such text.
            if any("\0" in value for value in [*request.GET.dict().values(), *request.POST.dict().values()]):
                raise LaunchError("The request holds a character that no LMS sends.", ASK_FOR_NEW_LAUNCH)
            return view(request, *arguments, **named)
        except LaunchError as error:
            return in_any_frame(render(request, "lti/failure.html", {"error": error}, status=400))

    return wrapper
