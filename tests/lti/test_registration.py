from contextlib import redirect_stdout
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from lti import configuration, dynamic_registration, keys, services
from lti.models import Context, Registration, ToolKey
from lti.outbound import LmsError
from qgplatform import cli
from qgplatform.operations import checkup
from questions.accounts.models import User
from tests.fakes.lms import CANVAS, Canvas, Moodle
from tests.fakes.platform import ADMIN, ROSTER, SCORE, TEACHER, TOOL, Tool
from tests.lti.driving import launch, refusal, set_up


def add(admin_client, preset, address, **more):
    form = {"name": "College", "preset": preset, "addresses": address, **more}
    return admin_client.post(reverse("admin:lti_registration_add"), form, follow=True)


def act(admin_client, action, row):
    url = reverse(f"admin:lti_{row._meta.model_name}_changelist")
    return admin_client.post(url, {"action": action, "_selected_action": row.pk}, follow=True)


@pytest.fixture
def begin(admin_client, start):
    """Start a platform and add its registration in the admin; return it with the one-time link."""

    def begin(kind, preset=None):
        lms = start(kind)
        page = add(admin_client, preset or lms.preset, lms.origin, allow_private_addresses="on")
        urls = page.context["urls"]
        return lms, next(url for label, url in urls.items() if label.startswith("Dynamic"))

    return begin


@pytest.mark.parametrize(
    ("preset", "address", "issuer", "authorize_url"),
    [
        (
            "canvas",
            "https://college.instructure.com/",
            Canvas.issuer,
            f"https://sso.canvaslms.com{Canvas.authorize_path}",
        ),
        (
            "canvas-beta",
            "https://college.beta.instructure.com",
            "https://canvas.beta.instructure.com",
            f"https://sso.beta.canvaslms.com{Canvas.authorize_path}",
        ),
        (
            "torus",
            "https://oli.example/workspaces",
            "https://oli.example",
            "https://oli.example/lti/authorize_redirect",
        ),
        (
            "moodle",
            "https://lms.example/m/",
            "https://lms.example/m",
            "https://lms.example/m/mod/lti/auth.php",
        ),
        ("other", "https://lms.example", "", ""),
    ],
)
def test_preset_fills_the_second_step(admin_client, preset, address, issuer, authorize_url):
    page, registration = add(admin_client, preset, address), Registration.objects.get()
    assert (registration.issuer, registration.authorize_url) == (issuer, authorize_url)
    assert registration.accepts_new_deployments == (preset != "other")
    assert configuration.key_set_url(registration) in page.text


@pytest.mark.parametrize(
    "address", ["college.instructure.com", "https://*.example", "https://a.example;x", "100%"]
)
def test_address_must_be_a_plain_web_address(admin_client, address):
    assert "is not an address such as" in add(admin_client, "canvas", address).text
    assert not Registration.objects.exists()


def test_manual_form_holds_any_platform_once(admin_client):
    values = {
        "name": "Brightspace",
        "family": "other",
        "addresses": "https://lms.example",
        "client_id": "abc",
        "issuer": "https://lms.example",
        "authorize_url": "https://lms.example/authenticate",
        "token_url": "https://auth.example/token",
        "token_audience": "https://api.example/token",
        "keyset_url": "https://lms.example/jwks",
    }
    inline = {"deployments-TOTAL_FORMS": 1, "deployments-INITIAL_FORMS": 0, "deployments-0-lms_id": "d1"}
    first, second = (
        reverse("admin:lti_registration_change", args=[Registration.objects.create(name=name).pk])
        for name in "ab"
    )
    assert "needs this" in admin_client.post(first, values | inline | {"keyset_url": ""}).text
    assert admin_client.post(first, values | inline).status_code == 302
    assert "has a client ID by now" in admin_client.post(first, values | inline | {"client_id": ""}).text
    assert "Another registration has" in admin_client.post(second, values | inline).text
    assert Registration.objects.get(**values).deployments.get().lms_id == "d1"


def test_canvas_configuration_has_what_canvas_requires(client, canvas):
    config = client.get(reverse("lti:canvas-configuration", args=[canvas.registration.uuid])).json()
    [extension] = config["extensions"]
    assert config["title"]
    assert config["description"]
    assert config["scopes"] == [SCORE, ROSTER]
    assert (config["oidc_initiation_url"], config["target_link_uri"]) == (
        canvas.tool.login_url,
        canvas.tool.launch_url,
    )
    assert extension["platform"] == "canvas.instructure.com"
    assert {each["placement"]: each["message_type"] for each in extension["settings"]["placements"]} == {
        "course_navigation": "LtiResourceLinkRequest",
        "link_selection": "LtiDeepLinkingRequest",
        "assignment_selection": "LtiDeepLinkingRequest",
    }
    [key] = client.get(config["public_jwk_url"]).json()["keys"]
    assert key.keys() == {"kid", "alg", "use", "kty", "n", "e"}


@pytest.mark.parametrize(("kind", "preset"), [(Canvas, None), (Moodle, None), (Moodle, "other")])
def test_dynamic_registration_works_once_and_then_launches(client, begin, kind, preset):
    lms, link = begin(kind, preset)
    assert "is registered" in client.get(link, lms.registration_query()).text
    assert "already been used" in refusal(client.get(link, lms.registration_query()))
    told, known_keys = lms.metadata, client.get(lms.metadata["jwks_uri"]).json()
    lms.tool = Tool(told["initiate_login_uri"], told["redirect_uris"][0], lambda: known_keys)
    assert "installed correctly" in launch(client, lms, "admin", ADMIN).text
    assert services.request_token(Registration.objects.get(), SCORE).access_token in lms.tokens
    assert told[TOOL].get(f"{CANVAS}privacy_level") == ("name_only" if kind is Canvas else None)


def test_admin_who_may_only_look_gets_no_registration_link(client, begin):
    begin(Canvas)
    viewer = User.objects.create(is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_registration"))
    client.force_login(viewer)
    page = client.get(reverse("admin:lti_registration_change", args=[Registration.objects.get().pk]))
    assert page.status_code == 200
    assert "/lti/register/" not in page.text


def test_forged_or_old_registration_link_calls_nobody(client, begin, monkeypatch):
    lms, link = begin(Canvas)
    refusal(client.get(link.replace("/register/", "/register/x"), lms.registration_query()))
    monkeypatch.setattr(dynamic_registration, "LINK_LIFETIME", timedelta(seconds=-1))
    refusal(client.get(link, lms.registration_query()))
    assert lms.calls == []


def test_failed_registration_says_why_and_keeps_the_link(client, begin, start):
    (lms, link), stranger = begin(Canvas), start(Canvas)
    assert "for the LMS to open" in refusal(client.get(link))
    assert "registered addresses" in refusal(client.get(link, stranger.registration_query()))
    assert "401" in refusal(client.get(link, lms.registration_query() | {"registration_token": "stale"}))
    lms.issuer = "https://other.example"
    assert "calls itself" in refusal(client.get(link, lms.registration_query()))
    del lms.issuer
    assert client.get(link, lms.registration_query()).status_code == 200
    assert stranger.calls == []


def test_registration_cannot_take_over_anothers_client_id(client, canvas, begin):
    lms, link = begin(Canvas)
    assert "Another registration" in refusal(client.get(link, lms.registration_query()))


def test_rotation_suits_a_platform_that_caches_our_keys(admin_client, canvas):
    def after(days):
        """Time passes. The platform checks us against the keys that it has, and only then reads again."""
        ToolKey.objects.update(signs_from=F("signs_from") - timedelta(days=days))
        services.request_token(canvas.registration, SCORE)
        canvas.known_keys = keys.key_set(canvas.registration)
        return keys.signing_key(canvas.registration), len(canvas.known_keys["keys"])

    old = keys.signing_key(canvas.registration)
    act(admin_client, "rotate_keys", canvas.registration)
    new = ToolKey.objects.latest()
    assert [after(1), after(1.5), after(2)] == [(old, 2), (new, 2), (new, 1)]


def test_what_we_sign_for_one_registration_is_worthless_at_another(connect, canvas):
    other = connect(Canvas, "20000002")
    other.registration.client_id, other.registration.token_url = canvas.client_id, canvas.audience
    with pytest.raises(LmsError, match="400"):
        services.request_token(other.registration, SCORE)


def test_token_audience_may_differ_from_the_token_url(canvas, monkeypatch):
    monkeypatch.setattr(Canvas, "audience", "https://api.example/token")
    canvas.registration.token_audience = canvas.audience
    assert services.request_token(canvas.registration, SCORE).access_token in canvas.tokens


def test_private_key_is_encrypted_and_never_shown(admin_client, client, canvas):
    context = set_up(client, canvas)
    with connection.cursor() as cursor:
        cursor.execute("SELECT private_pem FROM lti_toolkey")
        assert "PRIVATE" not in cursor.fetchone()[0]
    for name, arguments in [
        ("registration_changelist", []),
        ("registration_change", [canvas.registration.pk]),
        ("registration_delete", [canvas.registration.pk]),
        ("context_changelist", []),
        ("context_change", [context.pk]),
        ("grade_changelist", []),
    ]:
        page = admin_client.get(reverse(f"admin:lti_{name}", args=arguments))
        assert page.status_code == 200
        assert "PRIVATE" not in page.text


def test_admin_detaches_a_course(admin_client, client, canvas):
    act(admin_client, "detach", set_up(client, canvas))
    assert Context.objects.get().course_class is None


def doctor(*arguments):
    """The command's status and report, without its checks of the server."""
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(StringIO()) as output:
        patch.setattr(checkup, "check_server", list)
        try:
            return cli.main(["doctor", *arguments]), output.getvalue()
        except SystemExit:
            return 1, output.getvalue()


def test_doctor_passes_a_working_registration(admin_client, client, canvas):
    launch(client, canvas, "teacher", TEACHER)
    status, report = doctor()
    assert status == 0
    assert "accepts our signature" in report
    assert "last launch" in report
    assert "accepts our signature" in act(admin_client, "run_checks", canvas.registration).text
    assert doctor("no such name")[0] == 2


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda lms: Registration.objects.update(client_id=""), "no client ID"),
        (lambda lms: Registration.objects.update(client_id="mistyped"), "on in the LMS with this client ID"),
        (
            lambda lms: Registration.objects.update(keyset_url=f"{lms.origin}/wrong"),
            "404 when asked for its key set",
        ),
        (lambda lms: Registration.objects.update(allow_private_addresses=False), "Allow private addresses"),
        (lambda lms: Context.objects.update(api_host="college.instructure.com"), "add it to the addresses"),
    ],
)
def test_doctor_says_what_to_mend(client, canvas, spoil, advice):
    launch(client, canvas, "teacher", TEACHER)
    spoil(canvas)
    status, report = doctor()
    assert status == 1
    assert advice in report


def test_doctor_passes_an_lms_that_withholds_the_optional_scopes(canvas):
    canvas.scopes.clear()
    status, report = doctor()
    assert status == 0
    assert "no link can be graded" in report


def test_doctor_notices_a_wrong_clock(canvas, monkeypatch):
    ahead = timezone.now() + timedelta(minutes=5)
    monkeypatch.setattr(timezone, "now", lambda: ahead)
    assert "set it by NTP" in doctor()[1]
