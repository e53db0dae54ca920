from collections import Counter

import numpy as np
import pytest

from questions.core.concepts import concept_key, home_of
from questions.core.course import Course, Passage, Section, Term, Tier
from tests.fakes.models import WordEmbedder
from workers.concepts.candidates import find_candidates
from workers.concepts.extraction import extract_concepts
from workers.concepts.features import propagate
from workers.runtime.models import Models

GLACIERS = (
    "A glacier is a mass of ice that moves under its own weight. One way to see this is to wait around "
    "45 days, as the figure shows. The rock that a glacier leaves at its end is called a terminal moraine. "
    "People make use of a terminal moraine in many ways. Classifying them takes time, and the use of a map "
    "is a good way to begin. Basal sliding refers to the movement of a glacier over its bed."
)


def course_of(*passages):
    sections = (
        Section("earth", ("Earth",), Tier.UNIT),
        Section("ice", ("Earth", "Ice"), Tier.MODULE, "earth"),
        Section("glaciers", ("Earth", "Ice", "Glaciers"), Tier.TOPIC, "ice"),
    )
    return Course("Earth", "text", sections, passages)


def test_the_terms_of_unmarked_prose_are_found_and_everyday_words_are_not():
    course = course_of(Passage("glaciers", ("Earth", "Ice", "Glaciers"), GLACIERS))
    found = extract_concepts(course, Models("").embedder)
    keys = [concept_key(each.text) for each in found]
    assert set(keys[:3]) == {"glacier", "terminal moraine", "basal sliding"}
    assert not {"use", "way", "time", "people", "day"} & set(keys)
    assert {(each.sections, each.home) for each in found} == {(("glaciers",), "glaciers")}


def test_prepositions_generic_verbs_and_numbers_are_never_candidates():
    text = f"{GLACIERS} Types of ice form by a process called firnification, using `snow_code`."
    keys = set(find_candidates([Passage("s", (), text)]))
    assert {"terminal moraine", "mass of ice", "basal sliding", "firnification"} <= keys
    assert not {"around", "45", "classifying", "figure", "type of ice", "called firnification", "snow"} & keys


def test_a_term_that_the_author_marked_is_a_concept_whatever_its_form():
    terms = (Term("in situ"), Term("equilibrium line altitude (ELA)", "where gains equal losses"))
    found = extract_concepts(course_of(Passage("glaciers", (), GLACIERS, terms=terms)), WordEmbedder())
    assert {"in situ", "equilibrium line altitude"} <= {each.text for each in found if each.score > 0.5}


@pytest.mark.parametrize("text", ["", "1 + 1 = 2", "```\nglacier = ice\n```", "Ice."])
def test_a_course_with_next_to_no_prose_is_no_error(text):
    found = extract_concepts(course_of(Passage("glaciers", (), text)), WordEmbedder())
    assert {each.text for each in found} <= {"Ice"}


def test_a_seed_passes_its_score_to_similar_phrases_only():
    vectors = np.array([[1, 0], [0.8, 0.6], [0, -1]], dtype=np.float32)
    seed, neighbour, stranger = propagate(vectors, np.array([1, 0, 0], dtype=np.float32))
    assert seed == pytest.approx(1 + sum(0.8**round_number for round_number in range(1, 11)))
    assert 3 < neighbour < seed
    assert stranger == 0


@pytest.mark.parametrize(
    ("uses", "home"),
    [
        ({"a1": 5, "a2": 1}, "a1"),
        ({"a1": 2, "a2": 2, "b1": 1}, "a"),
        ({"a1": 2, "b1": 2}, "unit"),
        ({"a1": 2, "elsewhere": 2}, ""),
        ({}, ""),
    ],
)
def test_a_concept_belongs_to_the_narrowest_section_with_most_of_its_uses(uses, home):
    parents = {"a1": "a", "a2": "a", "b1": "b", "a": "unit", "b": "unit"}
    assert home_of(Counter(uses), parents) == home


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Decision Trees", "decision-tree", True),
        ("hypotheses", "hypothesis", True),
        ("viruses", "virus", True),
        ("biases", "bias", True),
        ("token economies", "token economy", True),
        ("short-term memory (STM)", "short term memory", True),
        ("conditioning", "condition", False),
        ("organism", "organ", False),
    ],
)
def test_names_are_one_concept_in_any_case_or_number(one, other, same):
    assert (concept_key(one) == concept_key(other)) is same
