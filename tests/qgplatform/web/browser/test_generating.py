from playwright.sync_api import expect

from questions.jobs import api as jobs
from tests import factories
from tests.qgplatform.web.reading import address


def test_a_papers_method_shows_its_own_fields_and_sends_no_others(transactional_db, sign_in, page):
    course = factories.make_course()
    sign_in(factories.instructor_of(course))
    page.goto(address("generate", course))
    expect(page.get_by_label("Paper mode")).to_be_hidden()
    page.get_by_label("What to focus on").fill("Water")
    page.get_by_label("Method").select_option("t5")
    expect(page.get_by_label("What to focus on")).to_be_hidden()
    page.get_by_label("Paper mode").check()
    page.get_by_role("button", name="Generate").click()
    page.wait_for_url(f"**{address('course', course)}")
    order = jobs.ORDER.validate_python(course.jobs.get().payload)
    assert (order.method, order.paper_mode, order.kinds, order.hint) == ("t5", True, ("open",), "")
