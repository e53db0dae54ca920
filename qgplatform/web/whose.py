"""Which account a request is made under, in a browser that holds several.

It may hold one of Django's sign-ins, and one for each deployment that has launched. The address decides, so
that each tab keeps its own: a course's page is its member's, and any other page names its account.
"""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin

from lti import sign_ins
from questions.accounts.models import User
from questions.courses.models import Membership, Role

PARAMETER = "as"


class AccountMiddleware(MiddlewareMixin):
    """Goes after Django's AuthenticationMiddleware, and leaves the admin site to that."""

    def process_view(self, request: HttpRequest, *_: Any) -> None:
        if request.resolver_match and request.resolver_match.app_name == "admin":
            return
        launched = sign_ins.launched_users(request.COOKIES)
        previous = request.headers.get("Referer", "") if request.method == "POST" or launched else ""
        if launched or _named_in(previous):
            request.user = _choose(request, launched, previous)


def address_that_names_account(request: HttpRequest) -> str | None:
    """Where to send a page that is outside any course and does not yet say whose it is."""
    assert request.resolver_match is not None
    wanted = [str(request.user.pk)] if sign_ins.cookie_name(request.user.pk) in request.COOKIES else []
    if _is_in_a_course(request.resolver_match.kwargs) or request.GET.getlist(PARAMETER) == wanted:
        return None
    query = request.GET.copy()
    query.setlist(PARAMETER, wanted)
    return f"{request.path}?{query.urlencode()}".removesuffix("?")


def _choose(request: HttpRequest, launched: list[User], previous: str) -> User | AnonymousUser:
    direct = [request.user] if isinstance(request.user, User) else []
    accounts = {str(user.pk): user for user in launched + direct}
    for address in (request.get_full_path(), previous):
        if named := _named_in(address):
            if named in accounts:
                return accounts[named]
            if request.method == "POST":
                # The form was filled in under an account that has been signed out.
                return AnonymousUser()
        elif len(accounts) > 1 and (member := _member_at(address, launched + direct)):
            return member
    return next(iter(direct + launched), AnonymousUser())


def _named_in(address: str) -> str:
    return parse_qs(address.partition("?")[2]).get(PARAMETER, [""])[0]


def _is_in_a_course(arguments: Mapping[str, object]) -> bool:
    return "course_id" in arguments or "class_id" in arguments


def _member_at(address: str, accounts: list[User]) -> User | None:
    """Of several members, a course's page is the strongest one's, and a class's page is its student's."""
    try:
        arguments = resolve(urlsplit(address).path).kwargs
    except (Resolver404, ValueError):
        return None
    if not _is_in_a_course(arguments):
        return None
    if course_id := arguments.get("course_id"):
        here, roles = Q(course=course_id), Role.values
    else:
        staff = Q(course__classes=arguments["class_id"]) & ~Q(role=Role.STUDENT)
        here, roles = Q(course_class=arguments["class_id"]) | staff, Role.values[::-1]
    member = min(
        Membership.objects.filter(here, user__in=accounts).select_related("user"),
        key=lambda each: (each.has_lapsed, roles.index(each.role), accounts.index(each.user)),
        default=None,
    )
    return member.user if member else None
