"""Every page, filled with hostile text: accessible, inside its window, and with the text still text."""

from urllib.parse import urlencode

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from questions.core.order import Order
from questions.core.question import Kind
from questions.jobs import api as jobs
from tests import factories
from tests.qgplatform.web.pages import ANYONE, FRAGMENTS, HOSTILE, PAGES, Scene


def faults_of(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    faults = [
        f"{violation['id']}: {node['html'][:200]}"
        for violation in Axe().run(page).response["violations"]
        for node in violation["nodes"]
    ]
    if page.evaluate("window.attacked") or page.locator("[onerror], [hx-get='/x'], body script").count():
        faults.append("text became markup")
    for width in (375, 700):
        page.set_viewport_size({"width": width, "height": 800})
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"wider than {width} px")
    return [f"{page.url}: {fault}" for fault in faults]


def visit(page, scene, names):
    faults = []
    for name in names:
        assert page.goto(f"{scene.address(name)}?{urlencode(PAGES[name].query)}").ok
        faults += faults_of(page)
    return faults


SHOWN = [name for name, page in PAGES.items() if page.get and name not in FRAGMENTS]


def test_every_page_of_a_course_in_use(page, sign_in):
    scene = Scene(HOSTILE)
    jobs.start_generation(scene.course, scene.instructor, Order(9))
    faults = visit(page, scene, [name for name in SHOWN if PAGES[name].who == ANYONE])
    sign_in(scene.instructor)
    faults += visit(page, scene, [name for name in SHOWN if PAGES[name].who != ANYONE])
    assert faults == []


def test_every_kind_of_card_and_editor(page, sign_in):
    scene = Scene(HOSTILE)
    sign_in(scene.instructor)
    page.goto(scene.address("review") + "?search=text")
    page.keyboard.press("s")
    faults = []
    for _ in Kind:
        expect(page.locator(".review-card .stem")).to_contain_text("<script>window.attacked=1</script>")
        faults += faults_of(page)
        page.keyboard.press("e")
        expect(page.locator("#stem")).to_be_focused()
        faults += faults_of(page)
        page.keyboard.press("Escape")
        page.keyboard.press("s")
    assert faults + faults_of(page) == []


def test_the_pages_of_an_empty_course(page, sign_in):
    course = factories.make_course(empty=True)
    sign_in(factories.instructor_of(course))
    faults = []
    for path in ("", "generate/", "review/", "questions/", "quizzes/", "content/", "missing/"):
        page.goto(f"/courses/{course.pk}/{path}")
        faults += faults_of(page)
    assert faults == []
