import pytest
from django.http import HttpResponse
from django.template.loader import render_to_string

from lti.models import Registration
from qgplatform.web.middleware import content_security_policy, framed_cookies
from tests.qgplatform.web.reading import address, words


def cookies_set(request):
    def view(request):
        response = HttpResponse()
        response.set_cookie("session", "1", samesite="Lax", httponly=True)
        return response

    return [cookie.OutputString() for cookie in framed_cookies(view)(request).cookies.values()]


def policy(response):
    return dict(part.split(" ", 1) for part in response["Content-Security-Policy"].split("; "))


FRAMED = "session=1; HttpOnly; Path=/; SameSite=None; Partitioned; Secure"


def test_over_https_every_cookie_works_in_a_frame(rf):
    assert cookies_set(rf.get("/", secure=True)) == [FRAMED]


def test_over_http_a_browser_that_drops_secure_cookies_still_gets_one(rf):
    assert cookies_set(rf.get("/")) == [FRAMED, "session=1; HttpOnly; Path=/; SameSite=Lax"]


@pytest.mark.django_db
def test_only_our_own_scripts_run_and_only_active_platforms_may_frame_us(client):
    Registration.objects.create(name="On", addresses="https://canvas.example.edu")
    Registration.objects.create(name="Off", addresses="https://old.example.edu", is_active=False)
    response = client.get(address("sign-in"))
    assert policy(response)["default-src"] == "'self'"
    assert policy(response)["frame-ancestors"] == "'self' https://canvas.example.edu"
    assert "unsafe" not in response["Content-Security-Policy"]
    assert "X-Frame-Options" not in response


def test_what_a_script_fetches_needs_no_list_of_platforms(rf):
    # With no access to the database, a query would fail this test.
    response = content_security_policy(lambda request: HttpResponse())(
        rf.get("/", headers={"HX-Request": "true"})
    )
    assert policy(response)["frame-ancestors"] == "'self'"


def test_a_view_can_widen_its_own_policy(rf):
    def view(request):
        response = HttpResponse()
        response.frame_ancestors, response.form_action = ["*"], ["https://lms.example"]
        return response

    widened = policy(content_security_policy(view)(rf.get("/")))
    assert (widened["frame-ancestors"], widened["form-action"]) == ("'self' *", "'self' https://lms.example")


@pytest.mark.django_db
def test_error_pages_say_what_to_do(client):
    assert "open the link there again" in words(client.get("/nowhere/"))
    client.handler.enforce_csrf_checks = True
    assert "reload the page and try again" in words(client.post(address("sign-in")))
    assert "Try again in a moment" in render_to_string("500.html")
