"""Launches in Chromium. The LMS is on 127.0.0.1 and the tool on localhost, which are different sites."""

import json
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from lti import dynamic_registration
from lti.models import Registration
from lti.presets import PRESETS
from tests.factories import make_quiz
from tests.fakes.lms import Canvas, Torus
from tests.fakes.platform import ADMIN, DESIGNER, STUDENT, TEACHER, Launch
from tests.lti.driving import set_up

BLOCK_THIRD_PARTY = {"cookie_controls_mode": 1}
# As well, the tool gets no cookie of any kind, not even a partitioned one, while inside the LMS.
BLOCK_ALL_IN_FRAME = BLOCK_THIRD_PARTY | {
    "content_settings": {"exceptions": {"cookies": {"http://localhost:*,http://127.0.0.1:*": {"setting": 2}}}}
}


@pytest.fixture(autouse=True)
def _live_site(live_server, settings):
    settings.BASE_URL = live_server.url


@pytest.fixture(scope="module")
def browsers(chromium_path, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        expect.set_options(timeout=15_000)

        def with_preferences(preferences):
            profile = tmp_path_factory.mktemp("profile")
            (profile / "Default").mkdir()
            (profile / "Default" / "Preferences").write_text(json.dumps({"profile": preferences}))
            return playwright.chromium.launch_persistent_context(profile, executable_path=chromium_path)

        yield with_preferences(BLOCK_THIRD_PARTY), with_preferences(BLOCK_ALL_IN_FRAME)


def used_once(browser):
    yield browser
    for page in browser.pages[1:]:
        page.close()
    browser.clear_cookies()


@pytest.fixture
def browser(browsers):
    yield from used_once(browsers[0])


@pytest.fixture
def cookieless_browser(browsers):
    yield from used_once(browsers[1])


def visit(browser, url):
    page = browser.new_page()
    page.goto(url)
    return page, page.frame_locator("[name=tool]")


def heading(frame):
    return expect(frame.get_by_role("heading", level=1))


def test_first_launch_works_in_the_frame_with_third_party_cookies_blocked(browser, canvas):
    page, frame = visit(browser, canvas.page_url(Launch("teacher", TEACHER)))
    frame.get_by_role("button", name="Continue").click()
    page.frame("tool").wait_for_url("**/courses/*/")
    expect(frame.locator("body")).to_contain_text("Biology")
    ordinary_cookie = "document.cookie = 'plain=1; Secure; SameSite=None'; document.cookie"
    assert "plain" not in page.frame("tool").evaluate(ordinary_cookie)
    assert len(page.evaluate("stored")) == 1


@pytest.mark.parametrize("storage", ["silent", None])
def test_partitioned_cookie_serves_where_the_lms_stores_nothing(browser, canvas, storage):
    canvas.storage = storage
    _, frame = visit(browser, canvas.page_url(Launch("teacher", TEACHER)))
    heading(frame).to_contain_text("Biology")


@pytest.mark.parametrize(
    ("storage", "control"), [("works", "button"), ("parent", "button"), ("silent", "link"), (None, "link")]
)
def test_frame_without_any_cookies_goes_on_in_a_new_window(cookieless_browser, canvas, storage, control):
    canvas.storage = storage
    _, frame = visit(cookieless_browser, canvas.page_url(Launch("teacher", TEACHER)))
    with cookieless_browser.expect_page() as opened:
        frame.get_by_role(control, name="Open in a new window").click()
    opened.value.get_by_role("button", name="Continue").click()
    opened.value.wait_for_url("**/courses/*/")
    assert [call.path for call in canvas.calls].count(canvas.authorize_path) == 1


def test_two_courses_of_one_deployment_and_one_of_another_lms_in_three_tabs(browser, canvas, connect):
    tabs = {}
    for course, lms in [("Art", canvas), ("Law", canvas), ("Music", connect(Torus))]:
        tabs[course] = visit(browser, lms.page_url(Launch("teacher", TEACHER, course, name=lms.preset)))
        heading(tabs[course][1]).to_contain_text(course)
    for course, (page, frame) in tabs.items():
        frame.get_by_role("button", name="Continue").click()
        page.frame("tool").wait_for_url("**/courses/*/")
        expect(frame.locator("body")).to_contain_text(course)
    for course, listed, name in [("Art", ["Law", "Art"], "canvas-own"), ("Music", ["Music"], "torus")]:
        frame = tabs[course][1]
        frame.get_by_role("link", name="Courses", exact=True).click()
        expect(frame.locator(".title-link")).to_have_text(listed)
        frame.get_by_role("link", name="Account").click()
        expect(frame.locator("#name")).to_have_value(name)


@pytest.mark.parametrize("kind", [Canvas, Torus])
def test_deep_link_is_placed_and_a_student_answers_in_the_frame(browser, connect, kind):
    lms = connect(kind)
    quiz = make_quiz(set_up(Client(), lms, "author-1", DESIGNER).course_class.course)
    _, frame = visit(browser, lms.page_url(Launch("author-1", DESIGNER, choosing=True)))
    frame.get_by_label(quiz.title).check()
    frame.get_by_role("button", name="Add the link").click()
    heading(frame).to_have_text("Link added")
    _, frame = visit(browser, lms.page_url(Launch("student", STUDENT, link=lms.links[0])))
    expect(frame.locator("body")).to_contain_text(quiz.title)
    frame.get_by_label("Mitochondrion").check()
    frame.get_by_role("button", name="Check").click()
    expect(frame.locator("#verdict")).to_contain_text("Right.")


def test_failure_is_readable_inside_an_lms_that_is_not_registered(browser, canvas):
    url = canvas.page_url(Launch("teacher", TEACHER))
    Registration.objects.all().delete()
    expect(visit(browser, url)[1].locator("main")).to_contain_text("No registration has the issuer")


def test_unlisted_address_of_the_lms_is_named_and_a_window_offered(browser, start, canvas):
    vanity = start(Canvas)
    _, frame = visit(browser, canvas.page_url(Launch("admin", ADMIN), origin=vanity.origin))
    expect(frame.locator("main")).to_contain_text(f"should add {vanity.origin}")
    with browser.expect_page() as opened:
        frame.get_by_role("link", name="Open in its own window").click()
    heading(opened.value).to_contain_text("installed correctly")


def test_dynamic_registration_tells_the_lms_to_close(browser, start):
    lms = start(Canvas)
    registration = Registration(name="College", addresses=lms.origin, allow_private_addresses=True)
    PRESETS[lms.preset].fill(registration)
    registration.save()
    url = f"{dynamic_registration.link(registration)}?{urlencode(lms.registration_query())}"
    page, _ = visit(browser, lms.framing(url))
    page.wait_for_function("messages.some(message => message.subject === 'org.imsglobal.lti.close')")
    assert Registration.objects.get().client_id == lms.client_id


def test_pages_are_accessible(browser, canvas):
    course = set_up(Client(), canvas).course_class.course
    make_quiz(course, [])
    page = browser.new_page()
    for who, title in [
        (Launch("teacher", TEACHER, "art"), "Where should"),
        (Launch("teacher", TEACHER, choosing=True), "Add practice"),
        (Launch("admin", ADMIN), "installed correctly"),
        (Launch("nobody", []), "could not be opened"),
    ]:
        page.goto(f"{canvas.tool.login_url}?{urlencode(canvas.login_parameters(who))}")
        heading(page).to_contain_text(title)
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
