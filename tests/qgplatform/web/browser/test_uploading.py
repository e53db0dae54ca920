from playwright.sync_api import expect

from tests import factories
from tests.qgplatform.web.reading import address


def test_an_upload_after_the_session_ended_sends_nothing_and_keeps_the_file(page, sign_in):
    course = factories.make_course()
    instructor = factories.instructor_of(course)
    sign_in(instructor)
    page.goto(address("upload", course))
    page.set_input_files("[type=file]", {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"Cells."})
    methods = []
    page.on("request", lambda request: methods.append(request.method))

    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("alert")).to_contain_text("You were signed out")
    assert "POST" not in methods

    sign_in(instructor)
    page.get_by_role("button", name="Upload").click()
    page.wait_for_url(f"**{address('course', course)}")
    assert course.uploads.get().name == "notes.txt"
