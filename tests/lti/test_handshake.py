import time
from datetime import timedelta

import jwt
import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from lti.models import Identity, Login
from tests.fakes.lms import Canvas, Moodle, Torus
from tests.fakes.platform import CLAIM, DEEP, TEACHER, Launch, private_key
from tests.lti.driving import answer_for, launch, log_in, refusal, signed_in

TEACHER_LAUNCH = Launch("teacher", TEACHER)
MISSING = object()


def changing(claim, value):
    def spoil(claims):
        claims[claim] = value() if callable(value) else value
        if value is MISSING:
            del claims[claim]

    return spoil


def seconds_from_now(seconds):
    return lambda: int(time.time()) + seconds


def assert_nobody_entered(client):
    assert not signed_in(client)
    assert not Identity.objects.exists()


@pytest.mark.parametrize("kind", [Canvas, Moodle, Torus])
def test_good_launch_signs_in(client, connect, kind):
    assert launch(client, connect(kind), "teacher", TEACHER).status_code == 302
    assert signed_in(client) == ["teacher"]
    assert not Login.objects.exists()


@pytest.mark.parametrize(
    ("claim", "value", "cause"),
    [
        ("iss", "https://other.example", "issuer"),
        ("iss", MISSING, "“iss”"),
        ("aud", "another client", "another client ID"),
        ("aud", ["10000001", "another client"], "another client ID"),
        ("aud", [], "another client ID"),
        ("aud", MISSING, "“aud”"),
        ("azp", "another client", "another client ID"),
        ("exp", seconds_from_now(-120), "expired"),
        ("exp", MISSING, "“exp”"),
        ("exp", "never", "“exp”"),
        ("iat", seconds_from_now(300), "future"),
        ("iat", seconds_from_now(-3000), "expired"),
        ("iat", MISSING, "“iat”"),
        ("nbf", seconds_from_now(300), "future"),
        ("nonce", "another", "nonce"),
        ("nonce", MISSING, "“nonce”"),
        ("sub", "", "“sub”"),
        ("sub", MISSING, "“sub”"),
        (f"{CLAIM}version", "1.1.0", "version"),
        (f"{CLAIM}version", MISSING, "version"),
        (f"{CLAIM}message_type", "DataPrivacyLaunchRequest", "“message_type”"),
        (f"{CLAIM}message_type", "LtiDeepLinkingRequest", "Deep Linking Settings"),
        (f"{CLAIM}message_type", MISSING, "“message_type”"),
        (f"{CLAIM}deployment_id", "2", "deployment"),
        (f"{CLAIM}deployment_id", MISSING, "“deployment_id”"),
        (f"{CLAIM}target_link_uri", "https://other.example/", "target link"),
        (f"{CLAIM}target_link_uri", MISSING, "“target_link_uri”"),
        (f"{CLAIM}roles", TEACHER[0], "“roles”"),
        (f"{CLAIM}roles", MISSING, "“roles”"),
        (f"{CLAIM}resource_link", {}, "“resource_link”"),
        (f"{CLAIM}resource_link", None, "Resource Link"),
        (f"{CLAIM}resource_link", MISSING, "Resource Link"),
        (f"{CLAIM}context", {"title": "No id"}, "“context”"),
        (f"{CLAIM}context", MISSING, "does not list you"),
        (f"{CLAIM}custom", "text", "“custom”"),
        (f"{DEEP}deep_linking_settings", {"deep_link_return_url": "javascript:x"}, "deep_linking_settings"),
    ],
)
def test_spoiled_claim_is_refused_by_name(client, canvas, claim, value, cause):
    assert cause in refusal(launch(client, canvas, "teacher", TEACHER, changing(claim, value)))
    assert_nobody_entered(client)


@pytest.mark.parametrize(
    "sign",
    [
        lambda claims: jwt.encode(claims, private_key("forger"), "RS256", {"kid": "first"}),
        lambda claims: jwt.encode(claims, private_key("forger"), "RS256", {"kid": "forger"}),
        lambda claims: jwt.encode(claims, private_key("first"), "RS256"),
        lambda claims: jwt.encode(claims, "x" * 32, "HS256", {"kid": "first"}),
        lambda claims: jwt.encode(claims, None, "none", {"kid": "first"}),
        lambda claims: jwt.PyJWS().encode(b"[]", private_key("first"), "RS256", {"kid": "first"}),
        lambda claims: "W10.W10.W10",
        lambda claims: "a.b.c",
        lambda claims: "",
    ],
)
def test_bad_signature_or_format_is_refused(client, canvas, sign):
    assert "not accepted" in refusal(launch(client, canvas, "teacher", TEACHER, sign))
    assert_nobody_entered(client)


@pytest.mark.parametrize(
    ("claim", "value"),
    [("iat", seconds_from_now(20)), ("aud", ["10000001"]), (f"{CLAIM}deployment_id", 1), ("name", None)],
)
def test_harmless_variation_is_accepted(client, canvas, claim, value):
    assert launch(client, canvas, "teacher", TEACHER, changing(claim, value)).status_code == 302


def test_replay_is_refused_even_with_the_same_cookies(client, canvas):
    answer = answer_for(client, canvas, TEACHER_LAUNCH)
    replayer = Client()
    replayer.cookies.load({morsel.key: morsel.value for morsel in client.cookies.values()})
    assert client.post(reverse("lti:launch"), answer).status_code == 302
    assert "already been used" in refusal(replayer.post(reverse("lti:launch"), answer))
    assert not signed_in(replayer)


def test_used_token_is_refused_under_a_new_state(client, canvas):
    answer = answer_for(client, canvas, TEACHER_LAUNCH)
    client.post(reverse("lti:launch"), answer)
    state = log_in(client, canvas.login_parameters(TEACHER_LAUNCH))["state"]
    assert "nonce" in refusal(client.post(reverse("lti:launch"), answer | {"state": state}))


def test_slow_login_expires(client, canvas):
    answer = answer_for(client, canvas, TEACHER_LAUNCH)
    Login.objects.update(created_at=timezone.now() - timedelta(minutes=11))
    assert "expired" in refusal(client.post(reverse("lti:launch"), answer))


def test_another_browser_cannot_finish_a_launch(client, connect):
    answer = answer_for(Client(), connect(Moodle), TEACHER_LAUNCH)
    assert "did not begin" in refusal(client.post(reverse("lti:launch"), answer))
    assert_nobody_entered(client)


@pytest.mark.parametrize(
    ("is_right_proof", "origin", "status"),
    [(True, None, 302), (False, None, 400), (True, "https://other.example", 400), (True, "null", 400)],
)
def test_without_a_cookie_our_own_page_must_show_the_stored_proof(
    client, canvas, settings, is_right_proof, origin, status
):
    answer = answer_for(Client(), canvas, TEACHER_LAUNCH)
    proof = Login.objects.get().proof
    assert proof not in client.post(reverse("lti:launch"), answer).text
    assert_nobody_entered(client)
    assert "already been used" in refusal(client.post(reverse("lti:launch"), answer))
    form = {"state": answer["state"], "proof": proof if is_right_proof else "guess"}
    response = client.post(reverse("lti:finish"), form, headers={"Origin": origin or settings.BASE_URL})
    assert response.status_code == status
    assert bool(signed_in(client)) == (status == 302)


def test_proof_alone_does_not_stand_in_for_the_platform(client, canvas, settings):
    log_in(client, canvas.login_parameters(TEACHER_LAUNCH))
    form = Login.objects.values("state", "proof").get()
    refusal(client.post(reverse("lti:finish"), form, headers={"Origin": settings.BASE_URL}))
    assert_nobody_entered(client)


def test_two_logins_at_once_both_finish(client, canvas):
    answers = [answer_for(client, canvas, Launch("teacher", TEACHER, name)) for name in ("art", "law")]
    assert [client.post(reverse("lti:launch"), answer).status_code for answer in answers] == [302, 302]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"iss": ""}, "“iss”"),
        ({"iss": "a\0b"}, "character"),
        ({"login_hint": ""}, "“login_hint”"),
        ({"client_id": "<b>7</b>"}, "client ID <b>7</b>"),
        ({"target_link_uri": "https://other.example/"}, "another site"),
    ],
)
def test_bad_login_names_its_cause(client, canvas, change, cause):
    response = client.get(reverse("lti:login"), canvas.login_parameters(TEACHER_LAUNCH) | change)
    assert cause in refusal(response)
    assert "<b>" not in response.text


def test_client_id_may_be_left_out_only_while_it_is_unambiguous(client, connect, canvas):
    parameters = canvas.login_parameters(TEACHER_LAUNCH) | {"client_id": ""}
    assert log_in(client, parameters)["client_id"] == canvas.client_id
    connect(Canvas, "20000002")
    assert "Several" in refusal(client.get(reverse("lti:login"), parameters))


def test_platforms_own_refusal_is_shown(client, db):
    assert "login_required" in refusal(client.post(reverse("lti:launch"), {"error": "login_required"}))
    assert "for an LMS" in refusal(client.get(reverse("lti:launch")))


def test_key_set_is_cached_until_the_platform_rotates(client, canvas):
    for kid in ("first", "first", "second", "second"):
        canvas.kid = kid
        assert launch(client, canvas, "teacher", TEACHER).status_code == 302
    assert [call.path for call in canvas.calls] == [canvas.keys_path] * 2


def test_unreadable_key_set_is_explained(client, canvas):
    canvas.keys_path = "/moved"
    assert "404 when asked for its key set" in refusal(launch(client, canvas, "teacher", TEACHER))


def test_school_cannot_sign_for_another_with_the_same_issuer(client, connect, canvas):
    other = connect(Canvas, "20000002")
    other.kid = "other school"
    assert launch(Client(), other, "teacher", TEACHER).status_code == 302
    assert "not accepted" in refusal(launch(client, canvas, "teacher", TEACHER, other.sign))
