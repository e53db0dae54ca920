"""The few ways in which a view answers."""

from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme

from questions.core.errors import UserError
from questions.courses.api.access import Right, may
from questions.courses.models import Course


def sent_by_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def site_is_local() -> bool:
    """Whether a link to this site opens on this computer alone."""
    return urlsplit(settings.BASE_URL).hostname in ("localhost", "127.0.0.1", "::1")


def render_in(course: Course, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    """Render a page of a course. One that shows an ``error`` has the status 422."""
    context |= {"course": course, "may_manage": may(request.user, Right.MANAGE, course)}
    return render_form(request, template, **context)


def render_form(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if context.get("error") else HTTPStatus.OK
    return render(request, template, context, status=status)


def go_to(request: HttpRequest, page: str, *arguments: object) -> HttpResponse:
    """Send the whole window to a page, whether a form or a script asked."""
    address = resolve_url(page, *arguments)
    if sent_by_script(request):
        return HttpResponse(status=HTTPStatus.NO_CONTENT, headers={"HX-Redirect": address})
    return HttpResponseRedirect(address)


def go_back(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(previous_page(request))


def previous_page(request: HttpRequest) -> str:
    return own_address(request, request.headers.get("Referer", ""))


def own_address(request: HttpRequest, address: str) -> str:
    """The address if it is on this site, else the first page's."""
    is_ours = url_has_allowed_host_and_scheme(address, allowed_hosts={request.get_host()})
    return address if is_ours and "/" in address else resolve_url("web:courses")


def refusal(request: HttpRequest, error: UserError) -> HttpResponse:
    if sent_by_script(request):
        return HttpResponse(
            str(error), content_type="text/plain; charset=utf-8", status=HTTPStatus.BAD_REQUEST
        )
    if request.method == "POST":
        messages.error(request, str(error))
        return go_back(request)
    context = {"heading": "This page cannot be shown", "advice": error}
    return render(request, "web/error.html", context, status=HTTPStatus.BAD_REQUEST)
