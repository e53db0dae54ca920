"""The ways in that need no LMS and no mail server: a password, a link, an invitation, a recovery code."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from lti import sign_ins
from qgplatform.web.access import open_page
from qgplatform.web.fields import text
from qgplatform.web.responses import own_address, render_form
from questions.accounts import api as accounts
from questions.accounts.models import User
from questions.core.errors import UserError
from questions.courses.api import people

CAME_BY_LINK = "came_by_link"
"""In the session of someone who may have forgotten their password, until they set another."""


@open_page
@sensitive_post_parameters("password")
def sign_in(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "web/account/sign_in.html")
    try:
        user = accounts.sign_in(
            text(request.POST, "username"), text(request.POST, "password"), address=_address(request)
        )
    except UserError as error:
        return render_form(request, "web/account/sign_in.html", error=error)
    auth.login(request, user)
    return redirect(own_address(request, text(request.GET, "next")))


@open_page
def sign_in_by_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, because browsers and chat programs fetch links unasked."""
    try:
        if request.method == "POST":
            auth.login(request, accounts.use_sign_in_link(token))
            request.session[CAME_BY_LINK] = True
            return redirect("web:courses")
        link = accounts.find_sign_in_link(token)
    except UserError as error:
        if request.user.is_authenticated:
            messages.info(request, f"That link no longer works, but you are signed in as {request.user}.")
            return redirect("web:courses")
        return render_form(request, "web/account/sign_in.html", error=error)
    return render(request, "web/account/link.html", {"link": link})


@open_page
@sensitive_post_parameters("code", "password")
def recover(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "web/account/recover.html")
    try:
        user, code = accounts.recover(
            text(request.POST, "username"),
            text(request.POST, "code").strip(),
            password=text(request.POST, "password"),
            address=_address(request),
        )
    except UserError as error:
        return render_form(request, "web/account/recover.html", error=error)
    auth.login(request, user)
    return show_recovery_code(request, code, then=resolve_url("web:courses"))


@open_page
@sensitive_post_parameters("password")
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    try:
        found = people.find_invitation(token)
    except UserError as error:
        return render_form(
            request, "web/error.html", heading="This link no longer works", advice=error, error=error
        )
    if request.method != "POST":
        return render(request, "web/account/invitation.html", {"invitation": found})
    if isinstance(request.user, User):
        return redirect("web:course", people.accept_invitation(token, request.user).pk)
    try:
        user, course, code = people.join(
            token,
            name=text(request.POST, "name"),
            username=text(request.POST, "username"),
            password=text(request.POST, "password"),
        )
    except UserError as error:
        return render_form(request, "web/account/invitation.html", invitation=found, error=error)
    auth.login(request, user)
    return show_recovery_code(request, code, then=resolve_url("web:course", course.pk))


@open_page
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    sign_ins.end_all(request)
    response = redirect("web:sign-in")
    # Drafts of questions are kept in the browser, which may be a shared one.
    response.headers["Clear-Site-Data"] = '"storage"'
    return response


def show_recovery_code(request: HttpRequest, code: str, *, then: str) -> HttpResponse:
    return render(request, "web/account/recovery_code.html", {"code": code, "then": then})


def _address(request: HttpRequest) -> str:
    return str(request.META["REMOTE_ADDR"])
