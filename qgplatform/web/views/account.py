"""A person's own name, password and API tokens."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import redirect, resolve_url
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from lti.api import TOKENS_OUTLIVE_A_LAUNCH_BY, comes_from_an_lms
from qgplatform.web.access import UserRequest, user_page
from qgplatform.web.fields import text
from qgplatform.web.responses import render_form
from qgplatform.web.views.signing_in import CAME_BY_LINK, show_recovery_code
from questions.accounts import api as accounts
from questions.core.errors import UserError


@user_page
@sensitive_post_parameters("password", "current_password")
def account(request: UserRequest) -> HttpResponse:
    """Each form posts to the page itself, so that what it shows once has an address that can be reloaded."""
    if request.method != "POST":
        return _page(request)
    if "token" in request.POST:
        _, secret = accounts.create_token(request.user, text(request.POST, "token"))
        return _page(request, new_token=secret)
    try:
        if comes_from_an_lms(request.user):
            raise UserError("You sign in through your LMS, so you have no password here.")
        if _must_give_password(request):
            accounts.confirm_password(request.user, text(request.POST, "current_password"))
        code = accounts.set_credentials(
            request.user, username=text(request.POST, "username"), password=text(request.POST, "password")
        )
    except UserError as error:
        return _page(request, error=error)
    update_session_auth_hash(request, request.user)
    request.session.pop(CAME_BY_LINK, None)
    return show_recovery_code(request, code, then=resolve_url("web:account"))


@user_page
@require_POST
def rename(request: UserRequest) -> HttpResponse:
    accounts.rename(request.user, text(request.POST, "name"))
    messages.success(request, "Your name is saved.")
    return redirect("web:account")


@user_page
@require_POST
def revoke_token(request: UserRequest, token_id: int) -> HttpResponse:
    accounts.revoke_token(request.user, token_id)
    messages.success(request, "The token no longer works.")
    return redirect("web:account")


def _must_give_password(request: UserRequest) -> bool:
    return request.user.has_usable_password() and CAME_BY_LINK not in request.session


def _page(request: UserRequest, **context: object) -> HttpResponse:
    return render_form(
        request,
        "web/account/account.html",
        from_lms=comes_from_an_lms(request.user),
        token_days=TOKENS_OUTLIVE_A_LAUNCH_BY.days,
        must_give_password=_must_give_password(request),
        **context,
    )
