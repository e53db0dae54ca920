"""Choosing objectives, and being told what was dropped and what cannot be covered."""

from dataclasses import replace

from questions.core.course import Medium
from questions.courses.api import imports
from tests.factories import make_question, plain_course
from tests.jobs import ask_for, run_due_work
from tests.qgplatform.web.reading import address, find, words


def test_ticked_objectives_take_the_place_of_the_modules(client, course, instructor):
    assert find(client.get(address("generate", course)), "//*[@name='objective']/@value") == [
        "organelles",
        "transport",
    ]
    fields = {
        "count": 2,
        "kind": "choice",
        "method": "grounded",
        "section": "cells",
        "objective": "transport",
    }
    client.post(address("generate", course), fields)
    order = course.jobs.get().payload
    assert (order["objectives"], order["passages"]) == (["transport"], [])


def test_a_run_that_delivered_everything_still_says_what_it_dropped(client, db, fake_pipeline):
    job = ask_for(1, "BARREN", "BARREN", "fine")
    run_due_work()
    client.force_login(job.requested_by)
    for page in ("course", "generate"):
        assert "2 drafts were dropped by the checks 2 the key was unclear" in words(
            client.get(address(page, job.course))
        )


def test_an_objective_says_why_it_has_no_questions_until_it_has_one(client, course, instructor):
    sections = tuple(replace(each, media=(Medium.VIDEO,)) for each in plain_course().sections)
    imports.store_import(course, plain_course(sections=sections))
    make_question(course)
    for page in ("course", "objectives"):
        assert words(client.get(address(page, course))).count("It is taught in a video") == 1


def test_a_flaw_that_the_models_found_is_shown_beside_those_of_the_wording(client, course, instructor):
    entry = make_question(course, flaws=("second_right_answer", "long_stem"))
    shown = words(client.get(address("question", course, entry)))
    assert "Another option may be right as well. The question is long" in shown
