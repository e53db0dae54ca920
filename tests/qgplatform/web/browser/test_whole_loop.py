"""An instructor's whole job in an LMS's frame, through a real server and workers and a small real model."""

import shutil
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from lti import configuration, keys
from lti.models import Registration
from lti.presets import PRESETS
from questions.courses.api.uploads import SAMPLE
from tests.fakes.canvas import FakeCanvas
from tests.fakes.canvas.setup import register
from tests.fakes.lms import Canvas
from tests.fakes.platform import TEACHER, Launch, Tool
from tests.fakes.server import serving

MINUTE = 60_000
OWN_WORDS = "Think back to the lecture."


@pytest.fixture
def lms(real_site, django_db_blocker, settings):
    """Canvas as an LTI platform and, under ``api``, as a REST API, both registered with the site."""
    settings.BASE_URL = real_site.url
    platform = Canvas()
    with serving(platform.answer) as platform.origin, FakeCanvas() as platform.api:
        with django_db_blocker.unblock(), real_site.shared_with_this_process():
            registration = Registration(
                name="Canvas", addresses=platform.origin, allow_private_addresses=True
            )
            PRESETS[platform.preset].fill(registration)
            registration.client_id = platform.client_id
            registration.save()
            register(platform.api, registration=registration)
            key_set = keys.key_set(registration)
        platform.tool = Tool(configuration.login_url(), configuration.launch_url(), lambda: key_set)
        yield platform


@pytest.mark.timeout(1500)
def test_launch_upload_generate_review_push_and_download(chromium, lms, tmp_path):
    remote = lms.api.add_course("Science")
    page = chromium.new_page()
    page.set_default_timeout(2 * MINUTE)
    page.goto(lms.page_url(Launch("teacher", TEACHER)))
    tool = page.frame_locator("[name=tool]")

    def click(role, name):
        tool.get_by_role(role, name=name).first.click()

    click("button", "Continue")
    tool.locator("[type=file]").set_input_files(shutil.make_archive(tmp_path / "sample", "zip", SAMPLE))
    click("button", "Upload")
    click("link", "Generate questions")
    tool.get_by_label("How many").fill("2")
    # A model this small seldom gets the other kinds past the key check.
    for kind in ("Multiple choice", "Matching", "Open answer"):
        tool.get_by_label(kind).uncheck()
    click("button", "Generate")
    expect(tool.locator("#jobs")).to_contain_text("of 2", timeout=MINUTE)
    expect(tool.get_by_role("progressbar")).to_be_hidden(timeout=15 * MINUTE)
    expect(tool.locator("#jobs")).to_contain_text("Write questions: done")

    click("link", "Start reviewing")
    expect(tool.locator("#left")).to_have_text("2 left")
    expect(tool.locator(".passage")).not_to_be_empty()
    expect(tool.locator(".checks")).to_contain_text("Information")
    page.keyboard.type("ae")
    tool.locator("#stem").fill(f"{OWN_WORDS} {tool.locator('#stem').input_value()}")
    page.keyboard.press("Control+Enter")
    click("link", "See the next step")

    click("link", "Quizzes")
    tool.get_by_label("Build a quiz by hand").fill("Week 1")
    click("button", "Choose its questions")
    tool.get_by_label("All 2 questions").check()
    click("button", "Add to the quiz")
    click("link", "Send to my course")

    with page.expect_download() as download:
        click("button", "Download Canvas")
    with ZipFile(download.value.path()) as archive:
        assert any(OWN_WORDS.encode() in archive.read(name) for name in archive.namelist())

    with page.context.expect_page() as opened:
        click("link", "Connect to")
    opened.value.get_by_role("link", name="Authorize").click(no_wait_after=True)
    click("link", "Choose your course")
    click("button", "Choose Science")
    click("link", "Preview and send")
    click("button", "Send to Canvas")
    expect(tool.get_by_text("is in Science, unpublished.")).to_be_visible(timeout=2 * MINUTE)
    quiz = remote.only_quiz()
    assert sorted(OWN_WORDS in stem for stem in quiz.stems()) == [False, True]
    assert not quiz.published
    assert not quiz.graded
