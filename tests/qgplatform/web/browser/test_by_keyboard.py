"""The other pages, worked with Tab, Enter and Space alone."""

import pytest
from playwright.sync_api import expect

from questions.accounts import api as accounts
from questions.bank.api import queue, quizzes, storing
from questions.bank.models import Status
from questions.jobs import api as jobs
from tests import factories
from tests.qgplatform.web.reading import address


def tab_to(page, target):
    target.wait_for()
    for _ in range(120):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {target}.")


def press(page, role, name, key="Enter"):
    tab_to(page, page.get_by_role(role, name=name).first)
    page.keyboard.press(key)


def test_from_a_sign_in_link_to_a_running_job_and_its_cancel(page):
    page.goto(address("link", accounts.make_sign_in_link(accounts.site_owner())))
    press(page, "button", "Sign in")
    press(page, "button", "Open the sample course")
    press(page, "link", "Generate questions")
    expect(page.get_by_label("How many")).not_to_have_value("")
    whole = int(page.get_by_label("How many").input_value())
    press(page, "checkbox", "words", "Space")
    count = int(page.get_by_label("How many").input_value())
    assert 0 < count < whole
    press(page, "button", "Generate")

    progress = page.locator("#jobs[role=status]")
    expect(progress).to_contain_text(f"0 of {count}")
    tab_to(page, page.get_by_role("button", name="Cancel"))
    jobs.Job.objects.update(done=2)
    expect(progress).to_contain_text(f"2 of {count}", timeout=15_000)
    page.keyboard.press("Enter")
    expect(progress).to_contain_text("cancelled")


def test_a_question_is_written_put_in_order_and_downloaded(page, scene):
    page.goto(scene.address("write"))
    expect(page.locator("#stem")).to_be_focused()
    page.keyboard.type("What carries sugar?")
    for number, text in enumerate(["Xylem", "Phloem"], 1):
        tab_to(page, page.get_by_role("textbox", name=f"Option {number}", exact=True))
        page.keyboard.type(text)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".editor [role=alert]")).to_have_text("Mark exactly one option as correct.")
    press(page, "radio", "Option 1 is right", "ArrowDown")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".option.correct")).to_contain_text("Phloem")

    page.goto(scene.address("quiz"))
    press(page, "link", "Add questions")
    press(page, "checkbox", "All 2 questions", "Space")
    press(page, "button", "Add to the quiz")
    press(page, "button", "Move question 6 up")
    expect(page.get_by_role("button", name="Move question 5 up")).to_be_focused()
    assert quizzes.items(scene.course.quizzes.get())[4].question.stem == "What carries sugar?"

    press(page, "link", "Send to my course")
    with page.expect_download() as download:
        press(page, "button", "Download Spreadsheet")
    assert "What carries sugar?" in download.value.path().read_text()
    expect(page.get_by_text("Your last download is current")).to_be_visible()


def test_a_switch_keeps_the_focus(page, scene):
    page.goto(scene.address("content"))
    switch = page.get_by_role("switch", name="Plants")
    press(page, "switch", "Plants", "Space")
    expect(switch).not_to_be_checked()
    page.keyboard.press("Space")
    expect(switch).to_be_checked()


def test_search_follows_typing_and_unticking_one_row_ends_all_that_match(page, scene):
    storing.store_generated(scene.course, [factories.plain_question(stem=f"Xylem {n}?") for n in range(30)])
    page.goto(scene.address("questions"))
    tab_to(page, page.get_by_role("searchbox"))
    page.keyboard.type("xylem")
    expect(page.locator("#found-count")).to_have_text("30 questions found")
    press(page, "checkbox", "All 30 questions", "Space")
    press(page, "checkbox", "Select question 1", "Space")
    press(page, "button", "Reject")
    expect(page.locator("#messages")).to_contain_text("Rejected: 24 questions.")
    expect(page.get_by_role("searchbox")).to_have_value("xylem")
    press(page, "button", "Undo")
    expect(page.locator("#messages")).to_contain_text("Undone")
    assert not queue.find(scene.course, queue.Filters(status=Status.REJECTED)).exists()
