import pytest
from django.contrib.auth.models import Permission

from lti import doctor
from lti.canvas.models import ApiKey
from lti.models import Registration
from tests import factories
from tests.fakes.canvas import fixtures
from tests.fakes.canvas.setup import register

canvas = fixtures.canvas

ADD = "/admin/canvas/apikey/add/"
FIELDS = {
    "name": "College",
    "url": "https://college.example/courses/1",
    "client_id": "17",
    "secret": "hush-hush",
}


@pytest.fixture
def administrator(db, client):
    user = factories.make_user()
    user.is_staff = user.is_superuser = True
    user.save()
    client.force_login(user)
    return user


def test_the_form_lists_what_to_enter_in_canvas(client, administrator, settings):
    page = client.get(ADD).text

    assert f"{settings.BASE_URL}/canvas/callback/" in page
    assert "url:POST|/api/v1/courses/:course_id/quizzes/:id/reorder" in page


def test_the_secret_is_kept_but_never_shown_and_the_address_is_fixed(client, administrator):
    client.post(ADD, FIELDS)
    change = f"/admin/canvas/apikey/{ApiKey.objects.get().pk}/change/"
    client.post(change, FIELDS | {"name": "Renamed", "secret": "", "url": "https://elsewhere.example"})

    key = ApiKey.objects.get()
    assert (key.name, key.url, key.secret) == ("Renamed", "https://college.example", "hush-hush")
    assert "hush-hush" not in client.get(change).text

    administrator.is_superuser = False
    administrator.save()
    administrator.user_permissions.add(Permission.objects.get(codename="view_apikey"))
    assert client.get(change).status_code == 403


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"url": "college.example"}, "address in full"),
        ({"url": "http://college.example"}, "without HTTPS"),
        ({"secret": ""}, "Enter the key"),
    ],
)
def test_a_bad_key_is_refused_with_its_cause(client, administrator, fields, complaint):
    assert complaint in client.post(ADD, FIELDS | fields).text
    assert not ApiKey.objects.exists()


def test_a_key_must_be_for_its_registration_s_canvas(client, administrator):
    registration = Registration.objects.create(name="Other", addresses="https://other.example")

    assert "not among the addresses" in client.post(ADD, FIELDS | {"registration": registration.pk}).text


def test_the_doctor_tells_a_good_key_from_a_bad_one(db, canvas):
    register(canvas, name="Good")
    register(canvas, name="Bad", secret="mistyped")

    findings = {finding.text: finding.status for finding in doctor.check_site()}

    assert findings["Good accepts its API key."] == doctor.Status.OK
    assert [status for text, status in findings.items() if "Bad" in text and "secret" in text] == [
        doctor.Status.FAIL
    ]
