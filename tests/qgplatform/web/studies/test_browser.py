"""A study in Chromium: accessible, inside a phone's width, and with hostile text still text."""

from django.urls import reverse
from playwright.sync_api import expect

from questions.core.rating.designs import Design
from tests import factories, studying
from tests.qgplatform.web.browser.test_every_page import faults_of
from tests.qgplatform.web.pages import HOSTILE


def test_an_instructor_runs_a_study_and_rates_in_it(page, sign_in):
    course = studying.make_course(HOSTILE)
    sign_in(factories.instructor_of(course))
    faults = []

    def press(name, role="button"):
        page.get_by_role(role, name=name).click()

    page.goto(reverse("web:course", args=[course.pk]))
    press("Studies", "link")
    faults += faults_of(page)
    press("Start Usable questions", "link")
    page.get_by_label("T5").uncheck()
    page.get_by_label("How many of each").fill("1")
    faults += faults_of(page)
    press("Draw the sample")
    page.get_by_label("Name of a new rater").fill(HOSTILE)
    press("Make their link")
    faults += faults_of(page)
    press("Rate it yourself")
    faults += faults_of(page)
    press("Begin", "link")
    expect(page.locator(".explanation")).to_be_hidden()
    faults += faults_of(page)
    page.get_by_label("Wrong key").check()
    page.get_by_label("Remember").press("Space")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("You have rated every item")
    press("Back to the study", "link")
    page.get_by_label("Close it anyway").check()
    press("Close the rating")
    press("Read the report", "link")
    expect(page.get_by_role("group", name="Usable and flawless")).to_contain_text("100% (1)")
    assert faults == []


def test_the_settling_and_the_report_of_each_design(page, sign_in):
    course = studying.make_course(HOSTILE)
    sign_in(factories.instructor_of(course))
    faults = []
    for design in Design:
        study, ann, _ = studying.rated_study(course, design, mark=HOSTILE)
        for address in (
            reverse("studies:settle", args=[ann.token, 1]),
            reverse("studies:report", args=[course.pk, study.pk]),
        ):
            assert page.goto(address).ok
            faults += faults_of(page)
    assert faults == []
