"""The concepts page."""

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from questions.core.concepts import Extraction
from questions.core.course import Concept
from questions.courses.api import concepts
from tests.factories import instructor_of, make_course

pytestmark = pytest.mark.django_db

FOUND = (
    Concept("cell", 0.9, ("cells", "plants"), "biology"),
    Concept("ATP", 0.8, ("cells",), "cells"),
    Concept("<b>energy</b>", 0.5, ("cells",), "cells"),
    Concept("way", 0.2, ("gone",), "gone"),
)


@pytest.fixture
def course(client):
    course = make_course()
    concepts.store(course, Extraction("", FOUND))
    client.force_login(instructor_of(course))
    return course


def outline(response):
    sections = BeautifulSoup(response.content, "lxml").select(".concepts section")
    return {each.select_one("h2, h3").text: [box["value"] for box in each("input")] for each in sections}


def test_concepts_stand_in_the_outline_and_can_be_changed_there(client, course):
    def after(**fields):
        return outline(client.post(reverse("web:change-concepts", args=[course.pk]), fields, follow=True))

    assert outline(client.get(reverse("web:concepts", args=[course.pk]))) == {
        "Across the course": ["way"],
        "Biology": ["cell"],
        "Cells": ["ATP", "<b>energy</b>"],
    }
    assert "Across the course" not in after(remove="", concept="way")
    assert after(merge="", concept=["<b>energy</b>", "ATP"])["Cells"] == ["ATP"]
    assert after(name="mitochondria")["Cells"] == ["ATP", "mitochondria"]
