from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from questions.courses.api import access, content, imports
from questions.jobs import api as jobs
from questions.jobs.models import Queue
from tests import factories
from tests.factories import CELLS, PLANTS
from tests.jobs import run_due_work
from tests.qgplatform.web.reading import address, find, words
from workers.tasks import run_next

pytestmark = pytest.mark.usefixtures("instructor")

NEXT_STEP = "//*[@id='next-step']"


def notes(name, subject):
    sentence = f"{subject} keep every cell of a living thing supplied with what it needs to grow and divide. "
    return SimpleUploadedFile(name, f"# {subject}\n\n{sentence * 6}".encode())


def titles(course):
    return {heading.title for heading in content.headings(course).values()}


def last_order(course):
    return jobs.ORDER.validate_python(course.jobs.latest("created_at").payload)


def test_the_sample_course_is_one_click_from_the_first_page(client):
    home = client.post(address("start-from-sample"), follow=True)
    assert "Your course is ready for questions" in words(home, NEXT_STEP)


def test_several_files_start_a_course_and_the_home_shows_the_import(client, instructor):
    files = [notes("a.md", "Vessels"), notes("b.md", "Enzymes")]
    home = client.post(address("start-from-files"), {"files": files}, follow=True)
    assert "Import" in words(home, "//*[@id='jobs']")
    assert find(home, "//*[@id='refresh']")
    run_due_work()
    course = access.courses_of(instructor).first()
    assert {"Vessels", "Enzymes"} <= titles(course)
    assert not find(client.get(address("course", course)), "//*[@id='refresh']")


def test_an_upload_without_a_file_leaves_no_course(client, instructor):
    assert "Choose a file" in words(client.post(address("start-from-files"), follow=True))
    assert access.courses_of(instructor).count() == 1


def test_a_bad_file_is_named_on_the_home_beside_a_running_job_and_changes_nothing(client, course):
    client.post(address("fill-gap", course), {"section": "cells"})
    client.post(address("upload", course), {"files": SimpleUploadedFile("week1.zip", b"PK\x03\x04cut off")})
    run_next(Queue.IMPORTS, "test")
    assert "week1.zip" in words(client.get(address("course", course)), "//*[contains(@class, 'error')]")
    assert "Cells" in titles(course)


@pytest.mark.parametrize("replacing", ["", "yes"])
def test_an_upload_adds_unless_told_to_replace(client, course, replacing):
    client.post(address("upload", course), {"files": notes("a.md", "Vessels"), "replace": replacing})
    run_due_work()
    assert "Vessels" in titles(course)
    assert ("Cells" in titles(course)) == (not replacing)


def test_the_report_shows_what_changed_and_offers_the_new_text_alone(client, course):
    factories.make_question(course, passage=PLANTS, approved=True)
    rewritten = replace(PLANTS, text="Phloem carries sugar from the leaves to the rest of the plant.")
    imports.store_import(course, factories.plain_course(passages=(CELLS, rewritten)), replace=True)
    report = words(client.get(address("import-report", course)))
    assert "1 section changed Biology / Plants" in report
    assert "1 question comes from text that has changed" in report
    assert "may be out of date" in words(client.get(address("course", course)), NEXT_STEP)

    client.post(address("fill-gap", course), {"new_text": ""})
    assert last_order(course).passages == (rewritten.digest,)


def test_a_switch_takes_a_section_out_and_puts_it_back(client, course):
    switch = "//button[@value='plants']/@aria-checked"
    assert find(client.post(address("switch-section", course), {"off": "plants"}, follow=True), switch) == [
        "false"
    ]
    assert content.current_course(course).passages == (CELLS,)
    assert find(client.post(address("switch-section", course), {"on": "plants"}, follow=True), switch) == [
        "true"
    ]


@pytest.mark.parametrize(("answer", "next_step"), [("yes", "ready for questions"), ("no", "switched off")])
def test_an_unpublished_course_is_asked_about_once(client, course, answer, next_step):
    plain = factories.plain_course()
    sections = tuple(replace(section, left_out=content.UNPUBLISHED) for section in plain.sections)
    imports.store_import(course, replace(plain, sections=sections), replace=True)
    assert "is unpublished" in words(client.get(address("course", course)), NEXT_STEP)
    client.post(address("unpublished", course), {"use": answer})
    assert next_step in words(client.get(address("course", course)), NEXT_STEP)


def test_the_courses_own_questions_come_into_review_to_be_checked(client, course):
    own = factories.plain_question(id="theirs", stem="Which organelle is NOT found in animals?")
    imports.store_import(course, factories.plain_course(questions=(own,)), replace=True)
    client.post(address("check-own", course))
    assert course.jobs.get().kind == jobs.Kind.CHECK
    assert "It asks for what is not so" in words(client.get(address("review", course)))


def test_the_form_orders_questions_for_the_ticked_modules(client, course):
    fields = {"count": 7, "method": "grounded", "kind": "choice", "section": "plants"}
    home = client.post(address("generate", course), fields | {"level": "apply", "hint": "Water"}, follow=True)
    assert (last_order(course).level, last_order(course).hint) == ("apply", "Water")
    assert (last_order(course).count, last_order(course).passages) == (7, (PLANTS.digest,))
    assert "0 of 7" in words(home)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"section": []}, "Tick at least one module"),
        ({"count": "0"}, "between 1 and"),
        ({"count": "x"}, "valid count"),
    ],
)
def test_a_bad_order_is_explained_and_starts_nothing(client, course, change, problem):
    fields = {"count": 7, "method": "grounded", "kind": "choice", "section": "plants"} | change
    assert problem in words(client.post(address("generate", course), fields))
    assert not course.jobs.exists()


def test_each_gap_is_one_click_from_a_job(client, course):
    factories.make_question(course)
    buttons = find(client.get(address("course", course)), "//button[@form='fill-gap']")
    assert [(each.get("name"), each.get("value")) for each in buttons] == [
        ("section", "plants"),
        ("objective", "transport"),
    ]
    client.post(address("fill-gap", course), {"objective": "transport"})
    assert last_order(course).objectives == ("transport",)
