"""Having the model replace an option and propose objectives, while the page waits."""

import pytest
from playwright.sync_api import expect

from questions.bank.api import queue
from tests import factories
from tests.fakes.models import ScriptedWriter, fake_models
from tests.jobs import run_due_work
from tests.qgplatform.web.reading import address
from workers.handlers import proposing, revising


@pytest.fixture
def course(transactional_db, sign_in, monkeypatch):
    replies = {"Right:": "vacuole", "Module: Cells": "Explain how cells make ATP."}
    for handler in (proposing, revising):
        monkeypatch.setattr(
            handler, "models", lambda: fake_models(ScriptedWriter(replies, ["mitochondrion"]))
        )
    made = factories.make_course(content=factories.without_objectives())
    sign_in(factories.instructor_of(made))
    return made


def replace_option(page, text):
    page.get_by_role("button", name=f"Replace {text}").click()
    expect(page.locator(".replacing")).to_have_text("Queued.")
    run_due_work()


def test_a_replaced_option_shows_on_the_card_and_the_undo_key_takes_it_back(page, course):
    entry = factories.make_question(course)
    page.goto(address("review", course))
    replace_option(page, "Ribosome")
    expect(page.locator(".option").first).to_contain_text("Vacuole")
    with page.expect_response("**/undo/"):
        page.keyboard.press("u")
    expect(page.locator(".option").first).to_contain_text("Ribosome")
    assert queue.entry_for(course, entry.id) == entry
    replace_option(page, "Lysosome")
    expect(page.locator(".replacing")).to_contain_text("No new option in place of “Lysosome”")


def test_proposed_objectives_appear_and_can_be_edited_and_removed(page, course):
    page.goto(address("objectives", course))
    page.get_by_role("button", name="Propose objectives").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    run_due_work()
    page.locator("summary", has_text="Edit").click()
    page.get_by_label("Students will be able to").first.fill("Explain respiration.")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#objectives li")).to_contain_text("Explain respiration.")
    page.locator("summary", has_text="Edit").click()
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("heading", name="2 modules have no objectives")).to_be_visible()
