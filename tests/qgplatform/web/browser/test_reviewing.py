"""The review page, by keyboard alone, and when the network, the session or a colleague gets in the way."""

from dataclasses import replace

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from questions.bank.api import editing, queue, review, storing
from questions.bank.models import Decision, Status
from questions.core.order import Order
from questions.courses.models import Role
from questions.jobs import api as jobs
from tests import factories
from tests.qgplatform.web.reading import address


@pytest.fixture
def course(transactional_db, sign_in):
    made = factories.make_course()
    sign_in(factories.instructor_of(made))
    return made


@pytest.fixture
def entries(page, course):
    """Three questions, best first, with the review page open on the first."""
    made = [factories.make_question(course, quality=quality) for quality in (0.9, 0.8, 0.7)]
    page.goto(address("review", course))
    showing(page, made[0])
    return made


def showing(page, entry):
    expect(page.locator(".review-card")).to_have_attribute("data-id", str(entry.id))


def eventually(page, condition):
    """The browser's requests go on only while Playwright is being called."""
    for _ in range(200):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("It never happened.")


def statuses(course):
    return list(queue.find(course).values_list("status", flat=True))


def stem_of(course, entry):
    return queue.entry_for(course, entry.id).question.stem


def type_stem(page, text):
    page.keyboard.press("e")
    expect(page.locator("#stem")).to_be_focused()
    page.keyboard.press("Control+a")
    page.keyboard.type(text)


def reword_as_assistant(course, entry):
    assistant = factories.make_member(course, Role.ASSISTANT)
    theirs = replace(entry.question, stem="What did the assistant write?")
    editing.edit(course, assistant, entry.id, theirs, based_on=entry.version_id)


def test_one_key_each_approves_skips_rejects_and_undoes(page, course, entries):
    page.keyboard.type("asw")
    page.keyboard.type("Too easy\n")
    expect(page.get_by_role("heading", name="Nothing more to review")).to_be_visible()
    eventually(page, lambda: statuses(course) == ["approved", "waiting", "rejected"])
    assert editing.history(course, entries[2].id)[0].events[0].reason == "Too easy"

    page.keyboard.type("uuu")
    showing(page, entries[0])
    eventually(page, lambda: statuses(course) == ["waiting"] * 3)
    page.keyboard.type("rss")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    showing(page, entries[1])


def test_a_long_queue_is_dealt_once_through(page, course):
    storing.store_generated(course, [factories.plain_question() for _ in range(20)])
    page.goto(address("review", course))
    seen = []
    for number in range(20):
        seen.append(page.locator(".review-card").get_attribute("data-id"))
        page.keyboard.press("as"[number % 2])
    assert len(set(seen)) == 20
    expect(page.locator("#left")).to_have_text("0 left, 10 skipped")
    eventually(page, lambda: statuses(course).count(Status.APPROVED) == 10)


def test_questions_appear_while_the_job_runs(page, course):
    jobs.start_generation(course, factories.instructor_of(course), Order(5))
    page.goto(address("review", course))
    expect(page.get_by_text("More questions are being written")).to_be_visible()
    entry = factories.make_question(course)
    expect(page.locator(".review-card")).to_have_attribute("data-id", str(entry.id), timeout=15_000)


def test_an_edit_is_rechecked_as_it_is_typed_and_can_be_undone(page, course, entries):
    type_stem(page, "Which is NOT a store?")
    expect(page.locator(".live-flaws")).to_contain_text("It asks for what is not so")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Discard")).to_be_focused()
    page.keyboard.press("Control+Enter")
    showing(page, entries[1])
    assert (stem_of(course, entries[0]), statuses(course)[0]) == ("Which is NOT a store?", "approved")

    page.keyboard.press("u")
    eventually(page, lambda: stem_of(course, entries[0]) == entries[0].question.stem)
    type_stem(page, "Which makes ATP?")
    page.get_by_role("button", name="Save", exact=True).press("Enter")
    expect(page.locator(".stem")).to_have_text("Which makes ATP?")
    page.keyboard.press("a")
    eventually(page, lambda: statuses(course) == ["approved", "waiting", "waiting"])


def test_keys_pressed_while_the_editor_opens_decide_nothing(page, course, entries):
    held = []
    page.route("**/edit/", lambda route: held.append(route), times=1)
    page.keyboard.type("ear")
    eventually(page, lambda: held)
    held[0].continue_()
    expect(page.locator("#stem")).to_be_focused()
    showing(page, entries[0])


def test_the_shortcuts_can_be_switched_off(page, entries):
    page.get_by_label("Use single-key shortcuts").uncheck()
    page.reload()
    page.keyboard.press("a")
    showing(page, entries[0])


def test_typed_text_survives_a_failed_request_an_expired_session_and_a_reload(page, course, entries, sign_in):
    type_stem(page, "My own words?")
    expect(page.locator(".live-flaws")).to_be_visible()
    page.context.set_offline(True)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#trouble")).to_contain_text("could not be reached")
    page.context.set_offline(False)

    Session.objects.all().delete()
    page.keyboard.press("Control+Enter")
    expect(page.locator("#trouble")).to_contain_text("You were signed out")
    expect(page.locator("#stem")).to_have_value("My own words?")

    sign_in(factories.instructor_of(course))
    page.reload()
    expect(page.locator("#stem")).to_have_value("My own words?")
    page.keyboard.press("Control+Enter")
    showing(page, entries[1])
    assert stem_of(course, entries[0]) == "My own words?"
    assert page.evaluate("localStorage.length") == 0


def test_a_decision_that_was_not_saved_comes_back(page, course, entries):
    page.route("**/decide/", lambda route: route.abort(), times=1)
    page.keyboard.type("wUnclear\n")
    expect(page.locator("#trouble")).to_contain_text("One decision was not saved")
    showing(page, entries[1])
    page.keyboard.press("r")
    showing(page, entries[0])
    expect(page.get_by_label("Why is it rejected?")).to_have_value("Unclear")
    page.keyboard.press("a")
    expect(page.locator("#trouble")).to_be_empty()
    eventually(page, lambda: statuses(course) == ["approved", "rejected", "waiting"])


def test_a_wording_that_was_not_seen_is_never_approved(page, course, entries):
    reword_as_assistant(course, entries[0])
    page.keyboard.press("a")
    expect(page.locator("#trouble")).to_contain_text("Grace Hopper changed this question")
    page.keyboard.press("s")
    expect(page.locator(".stem")).to_have_text("What did the assistant write?")
    assert statuses(course)[0] == "waiting"


def test_a_colleagues_rejection_is_not_overruled_unseen(page, course, entries):
    assistant = factories.make_member(course, Role.ASSISTANT)
    review.decide(course, assistant, [entries[0].version_id], Decision.REJECT)
    page.keyboard.press("a")
    expect(page.locator("#trouble")).to_contain_text("marked this question as rejected")
    assert statuses(course)[0] == "rejected"
    page.keyboard.type("sa")
    eventually(page, lambda: statuses(course)[0] == "approved")


def test_discarding_after_a_conflict_shows_the_colleagues_wording(page, course, entries):
    type_stem(page, "My own words?")
    reword_as_assistant(course, entries[0])
    page.keyboard.press("Control+Enter")
    expect(page.locator(".editor [role=alert]")).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")
    expect(page.locator(".shown .stem")).to_have_text("What did the assistant write?")


def test_a_draft_from_before_a_colleagues_edit_still_meets_the_conflict(page, course, entries):
    type_stem(page, "My own words?")
    reword_as_assistant(course, entries[0])
    page.reload()
    expect(page.locator("#stem")).to_have_value("My own words?")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".editor [role=alert]")).to_contain_text("What did the assistant write?")
    expect(page.locator(".editor [role=alert]")).to_be_focused()
    page.keyboard.press("Control+Enter")
    showing(page, entries[1])
    assert [each.question.stem for each in editing.history(course, entries[0].id)[:2]] == [
        "My own words?",
        "What did the assistant write?",
    ]
