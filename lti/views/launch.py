"""The addresses that a launch passes through. The handshake itself stands in for Django's CSRF check."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt

from lti import arrivals, handshake, landing, sign_ins
from lti.claims import Claims
from lti.errors import ASK_FOR_NEW_LAUNCH, LaunchError
from lti.models import Login, Registration
from lti.outbound import origin_of
from lti.views.frames import explains_failures, in_any_frame


@csrf_exempt
@explains_failures
def begin(request: HttpRequest) -> HttpResponse:
    parameters = request.POST or request.GET
    login = handshake.begin(parameters.dict())
    context = {
        "login": login,
        "authorize_url": handshake.authorize_url(login, parameters.dict()),
        "restart_url": f"{request.path}?{parameters.urlencode()}",
    }
    response = render(request, "lti/login.html", context)
    response.set_cookie(login.storage_key, login.proof, max_age=Login.LIFETIME, httponly=True)
    return in_any_frame(response)


@csrf_exempt
@explains_failures
def receive(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        raise LaunchError("This address is for an LMS to open.", "Open the link from your course in the LMS.")
    login = handshake.receive(request.POST.dict())
    if login.storage_key not in request.COOKIES and login.storage_frame:
        return in_any_frame(render(request, "lti/finish.html", {"login": login}))
    return _enter(request, login, request.COOKIES.get(login.storage_key, ""))


@csrf_exempt
@explains_failures
def finish(request: HttpRequest) -> HttpResponse:
    # From any other site, this would sign the visitor in as whoever began the launch.
    if request.headers.get("Origin") != origin_of(settings.BASE_URL):
        raise LaunchError("The launch was not finished by one of this site's own pages.", ASK_FOR_NEW_LAUNCH)
    return _enter(request, handshake.find(request.POST.get("state", "")), request.POST.get("proof", ""))


def _enter(request: HttpRequest, login: Login, proof: str) -> HttpResponse:
    response = _land(request, login.registration, handshake.finish(login, proof))
    response.delete_cookie(login.storage_key)
    return response


def _land(request: HttpRequest, registration: Registration, claims: Claims) -> HttpResponse:
    arrival = arrivals.admit(registration, claims)
    if arrival is None:
        if claims.is_administrator:
            return render(request, "lti/installed.html", {"registration": registration, "claims": claims})
        raise LaunchError(
            "The LMS does not list you as a student or a teacher of this course.",
            "Open the link from a course in which you are enrolled and that has not ended.",
        )
    sign_ins.end_others(request, arrival.identity)
    response = redirect(landing.destination(arrival))
    sign_ins.start(request, response, arrival.identity.user)
    return response
