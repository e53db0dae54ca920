"""Connecting from a frame on another site, and from a window of our own, in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lti.models import Registration
from questions.accounts import api as accounts
from tests import factories
from tests.fakes.canvas.setup import register
from tests.fakes.server import Reply, serving
from tests.jobs import run_due_work
from tests.lti.canvas import edits
from tests.qgplatform.web.reading import address


@pytest.fixture
def page(chromium, live_server, settings, canvas):
    settings.BASE_URL = live_server.url
    register(canvas)
    with chromium.new_context(viewport={"width": 740, "height": 900}) as context:
        yield context.new_page()


def sign_in_link(live_server, user):
    return live_server.url + address("link", accounts.make_sign_in_link(user))


@pytest.mark.parametrize("windows_cut_apart", [False, True])
def test_connecting_from_a_frame(page, live_server, canvas, windows_cut_apart):
    course = factories.make_course(empty=True)
    canvas.add_course("Botany")
    link = sign_in_link(live_server, factories.instructor_of(course))
    frame_html = f'<iframe name="tool" width="700" height="800" src="{link}">'
    headers = {"Cross-Origin-Opener-Policy": "same-origin"} if windows_cut_apart else {}
    with serving(lambda call: Reply(frame_html, headers=headers)) as lms:
        Registration.objects.create(name="LMS", addresses=lms, client_id="1")
        page.goto(lms)
    frame = page.frame("tool")
    frame.get_by_role("button").click()
    frame.get_by_role("link", name="Untitled course").click()

    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Connect to Example College Canvas").click()
    opened.value.get_by_role("link", name="Authorize").click(no_wait_after=True)
    if windows_cut_apart:
        frame.get_by_label("paste it here").fill(opened.value.get_by_label("Code").input_value())
        frame.get_by_role("button", name="Finish connecting").click()

    frame.get_by_role("link", name="Choose your course").click()
    expect(frame.get_by_role("button", name="Choose Botany")).to_be_visible()
    assert opened.value.is_closed() != windows_cut_apart


def test_connecting_and_sending_in_a_window_of_our_own(page, live_server, canvas):
    def is_accessible():
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()

    course, remote = factories.make_course(), canvas.add_course("Botany", modules=["Cells"])
    quiz = edits.choice_quiz(course)
    page.goto(sign_in_link(live_server, factories.instructor_of(course)))
    page.get_by_role("button").click()
    page.goto(live_server.url + address("send", course, quiz))

    page.get_by_role("link", name="Connect to").click()
    page.get_by_role("link", name="Authorize").click()
    page.get_by_role("link", name="Choose your course").click()
    page.get_by_role("button", name="Choose Botany").click()
    page.get_by_role("link", name="Preview and send").click()
    page.get_by_role("button", name="Send to Canvas").wait_for()
    is_accessible()
    page.get_by_role("button", name="Send to Canvas").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    run_due_work()

    expect(page.get_by_text("is in Botany, unpublished.")).to_be_visible()
    is_accessible()
    assert remote.only_quiz().stems() == edits.stems(quiz)

    remote.only_quiz().edit_stem(0, "<p>The teacher's words</p>")
    edits.reword(quiz, 1, "Which one makes ATP?")
    page.get_by_role("link", name="Compare with Canvas").click()
    expect(page.get_by_text("The teacher's words")).to_be_visible()
    is_accessible()
