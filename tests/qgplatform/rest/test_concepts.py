from questions.core.concepts import Extraction
from questions.core.course import Concept
from questions.courses.api import concepts
from tests.factories import instructor_of, make_course


def test_concepts_are_added_merged_and_removed(client_for):
    course = make_course()
    concepts.store(course, Extraction("", (Concept("energy", 0.5), Concept("way", 0.2))))
    client, url = client_for(instructor_of(course)), f"/api/courses/{course.pk}/concepts/"
    added = {"text": "ATP", "score": 1, "sections": ["cells"], "home": "cells", "aliases": []}
    assert client.post(url, {"name": "ATP"}, format="json").json() == added
    assert client.post(f"{url}merge/", {"names": ["energy", "atp"]}, format="json").status_code == 204
    assert client.post(f"{url}remove/", {"names": ["ways"]}, format="json").status_code == 204
    assert client.get(url).json()["results"] == [added | {"aliases": ["energy"]}]
    again = client.post(f"{url}remove/", {"names": ["way"]}, format="json")
    assert (again.status_code, again.json()["detail"]) == (400, "“way” is not one of this course’s concepts.")
