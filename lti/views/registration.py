"""What an LMS reads, or opens, while it is being connected."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from lti import configuration, dynamic_registration, keys
from lti.errors import LaunchError
from lti.models import Registration
from lti.outbound import LmsError
from lti.views.frames import explains_failures, in_any_frame


@require_safe
def key_set(request: HttpRequest, uuid: UUID) -> JsonResponse:
    return JsonResponse(keys.key_set(get_object_or_404(Registration, uuid=uuid)))


@require_safe
def canvas_configuration(request: HttpRequest, uuid: UUID) -> JsonResponse:
    return JsonResponse(configuration.canvas_configuration(get_object_or_404(Registration, uuid=uuid)))


@explains_failures
def register(request: HttpRequest, token: str) -> HttpResponse:
    registration = dynamic_registration.waiting_registration(token)
    if "openid_configuration" not in request.GET:
        raise LaunchError(
            "This link is for the LMS to open.", "Paste it into the LMS's form for dynamic registration."
        )
    try:
        dynamic_registration.register(
            registration, request.GET["openid_configuration"], request.GET.get("registration_token")
        )
    except LmsError as error:
        raise LaunchError(
            str(error), "The link has not been used up: mend that, then try it again."
        ) from error
    return in_any_frame(render(request, "lti/registered.html", {"registration": registration}))
