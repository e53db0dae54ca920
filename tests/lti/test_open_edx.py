"""Against Open edX's own platform code (lti-consumer-xblock), which shares no assumptions with our fakes."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from django.urls import reverse

from lti import configuration, keys, services
from lti.models import Context, Registration
from tests.factories import make_quiz
from tests.fakes.platform import SCORE, private_key
from tests.fakes.server import Reply, serving
from tests.lti.driving import log_in, refusal, roles_of


class OpenEdx:
    def __init__(self, client, origin):
        self.client, self.origin = client, origin
        self.registration = Registration.objects.create(
            name="Open edX",
            addresses=origin,
            issuer=origin,
            client_id="edx-client",
            authorize_url=f"{origin}/launch",
            token_url=f"{origin}/token",
            keyset_url=f"{origin}/keys",
            allow_private_addresses=True,
        )
        self.registration.deployments.create(lms_id="1")
        self.tool_key = keys.signing_key(self.registration).public_pem
        self.consumer = self.new_consumer()

    def new_consumer(self):
        from lti_consumer.lti_1p3.consumer import LtiAdvantageConsumer

        pem = private_key("edx").private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
        urls = configuration.login_url(), configuration.launch_url()
        consumer = LtiAdvantageConsumer(
            self.origin, *urls, "edx-client", "1", pem, "edx", [urls[1]], tool_key=self.tool_key
        )
        consumer.set_context_claim("course-v1:X+Bio+1", context_title="Biology")
        consumer.set_resource_link_claim("block-1")
        consumer.enable_ags(f"{self.origin}/items", f"{self.origin}/items/1", True)
        consumer.enable_deep_linking(urls[1], f"{self.origin}/chosen")
        return consumer

    def answer(self, call):
        is_token = call.path == "/token"
        return Reply(self.consumer.access_token(call.form) if is_token else self.consumer.get_public_keyset())

    def form(self, sub, role, message_type="LtiResourceLinkRequest"):
        from lti_consumer.data import Lti1p3LaunchData

        self.consumer.set_user_data(sub, role)
        data = Lti1p3LaunchData(sub, role, "config", "block-1", message_type=message_type)
        parameters = dict(parse_qsl(urlsplit(self.consumer.prepare_preflight_url(data)).query))
        return self.consumer.generate_launch_request(log_in(self.client, parameters))

    def launch(self, *arguments):
        return self.client.post(reverse("lti:launch"), self.form(*arguments))


@pytest.fixture
def edx(db, client, settings):
    settings.PLATFORM_NAME, settings.OPENEDX_TELEMETRY = "Open edX", []
    with serving(lambda call: platform.answer(call)) as origin:
        platform = OpenEdx(client, origin)
        client.post(platform.launch("teacher", "staff").url, {"bank": "new"})
        yield platform


@pytest.mark.parametrize(
    ("role", "expected"),
    [
        ("instructor", "instructor"),
        ("staff", "instructor"),
        ("student", "student"),
        ("Community TA", "student"),
    ],
)
def test_roles(edx, role, expected):
    assert edx.launch("someone", role).status_code == 302
    assert roles_of("someone") == [expected]


def test_replay_is_refused(client, edx):
    form = edx.form("student", "student")
    assert client.post(reverse("lti:launch"), form).status_code == 302
    assert "already been used" in refusal(client.post(reverse("lti:launch"), form))


def test_deep_link_is_accepted_and_opens_its_quiz(client, edx):
    course_class = Context.objects.get().course_class
    quiz = make_quiz(course_class.course, [])
    picker = edx.launch("teacher", "staff", "LtiDeepLinkingRequest").url
    page = client.post(picker, {"quiz": quiz.pk, "grading": "score", "points": 10})
    [item] = edx.consumer.check_and_decode_deep_linking_token(page.context["jwt"])
    edx.consumer.set_dl_content_launch_parameters(item["url"], item["custom"])
    assert edx.launch("student", "student").url == reverse("practice:quiz", args=[course_class.pk, quiz.pk])


def test_our_assertion_earns_a_token_for_scores(edx):
    assert edx.consumer.check_token(services.request_token(edx.registration, SCORE).access_token, [SCORE])
