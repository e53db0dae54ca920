"""An OpenID Connect launch: begin a login, take the platform's answer, and prove the browser."""

from collections.abc import Mapping
from urllib.parse import urlencode

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from lti import id_token
from lti.claims import Claims
from lti.configuration import launch_url
from lti.errors import ASK_FOR_NEW_LAUNCH, CHECK_REGISTRATION, LaunchError
from lti.models import Login, Registration
from lti.outbound import origin_of

USED_UP = "This launch has already been used, or has expired."


def begin(parameters: Mapping[str, str]) -> Login:
    for name in ("iss", "login_hint", "target_link_uri"):
        if not parameters.get(name):
            raise LaunchError(f"The LMS began this launch without “{name}”.", ASK_FOR_NEW_LAUNCH)
    registration = _find_registration(parameters["iss"], parameters.get("client_id", ""))
    if origin_of(parameters["target_link_uri"]) != origin_of(settings.BASE_URL):
        raise LaunchError(
            "The LMS's link points at another site.",
            f"An administrator should set the tool's target link URL in the LMS to {launch_url()}",
        )
    return Login.objects.create(
        registration=registration,
        target_link_uri=parameters["target_link_uri"],
        deployment_hint=parameters.get("lti_deployment_id") or parameters.get("deployment_id", ""),
        storage_frame=parameters.get("lti_storage_target", ""),
    )


def authorize_url(login: Login, parameters: Mapping[str, str]) -> str:
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": login.registration.client_id,
        "redirect_uri": launch_url(),
        "state": login.state,
        "nonce": login.nonce,
    } | {hint: parameters[hint] for hint in ("login_hint", "lti_message_hint") if hint in parameters}
    endpoint = login.registration.authorize_url
    return f"{endpoint}{'&' if '?' in endpoint else '?'}{urlencode(query)}"


def receive(answer: Mapping[str, str]) -> Login:
    """Check the platform's answer and keep its claims. Each login takes one answer."""
    if "error" in answer:
        raise LaunchError(
            f"The LMS refused the launch ({answer.get('error_description') or answer['error']}).",
            f"Sign in to the LMS and open the link again. {CHECK_REGISTRATION}",
        )
    login = find(answer.get("state", ""))
    login.claims = id_token.verify(login, answer.get("id_token", "")).to_json()
    if not Login.objects.filter(pk=login.pk, claims__isnull=True).update(claims=login.claims):
        raise LaunchError(USED_UP, ASK_FOR_NEW_LAUNCH)
    return login


def find(state: str) -> Login:
    fresh = Login.objects.filter(
        created_at__gte=timezone.now() - Login.LIFETIME, registration__is_active=True
    )
    if not (login := fresh.select_related("registration").filter(state=state).first()):
        raise LaunchError(USED_UP, ASK_FOR_NEW_LAUNCH)
    return login


def finish(login: Login, proof: str) -> Claims:
    """Use the login up, and hand over its claims if this is the browser that began it."""
    deleted, _ = Login.objects.filter(pk=login.pk).delete()
    if not deleted or login.claims is None:
        raise LaunchError(USED_UP, ASK_FOR_NEW_LAUNCH)
    if not constant_time_compare(proof, login.proof):
        raise LaunchError(
            "This browser did not begin the launch, or did not keep its cookie.",
            "Open the link in your LMS again. If this repeats, allow cookies for this site.",
        )
    return Claims.model_validate(login.claims)


def _find_registration(issuer: str, client_id: str) -> Registration:
    candidates = Registration.objects.filter(issuer=issuer).exclude(client_id="")
    found = list((candidates.filter(client_id=client_id) if client_id else candidates)[:2])
    if not found:
        raise LaunchError(
            f"No registration has the issuer {issuer} and the client ID {client_id or '(none sent)'}.",
            "An administrator should enter these two values in QG Platform's admin, under Registrations.",
        )
    if len(found) > 1:
        raise LaunchError(
            f"Several registrations have the issuer {issuer}, and the LMS sent no client ID.",
            "An administrator should set the LMS to send its client ID, or remove the unused registration.",
        )
    if not found[0].is_active:
        raise LaunchError("This LMS's registration is switched off.", "An administrator can switch it on.")
    return found[0]
