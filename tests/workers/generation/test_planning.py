from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from questions.core.errors import UserError
from questions.core.order import Order
from questions.core.question import Kind, Level, Question, Source
from questions.formats.reading import read_course
from tests.fakes.models import fake_models
from workers import pipeline
from workers.concepts.names import nested
from workers.generation.planning import FORMS, LAST_RESORTS


@pytest.fixture(scope="module")
def course():
    return read_course(Path("questions/courses/sample")).in_use()


@cache
def concepts_of(course):
    return pipeline.find_concepts(course, fake_models()).concepts


def planned(course, known=(), **order):
    plan = pipeline.plan(course, Order(**{"count": 12} | order), concepts_of(course), known, fake_models())
    return [(each.passage, target) for each in plan for target in each.targets]


def test_the_first_round_reaches_every_module_and_nearly_every_objective(course):
    first = planned(course)[:24]
    assert {passage.path[:2] for passage, _ in first} == {passage.path[:2] for passage in course.passages}
    assert len({target.objective for _, target in first}) >= 0.9 * len(course.objectives)
    assert Counter(FORMS[target.form].kind for _, target in first)[Kind.CHOICE] >= 12


def test_every_quote_is_really_in_its_passage(course):
    assert all(target.quote in passage.text for passage, target in planned(course, count=100))


def test_the_orders_limits_hold(course):
    assert {FORMS[target.form].kind for _, target in planned(course, kinds=(Kind.CLOZE,))} == {Kind.CLOZE}
    assert {FORMS[target.form].level for _, target in planned(course, level=Level.APPLY)} == {Level.APPLY}
    chosen = course.passages[2]
    assert {passage for passage, _ in planned(course, passages=(chosen.digest,))} == {chosen}
    objective = course.objectives[1].id
    assert {target.objective for _, target in planned(course, objectives=(objective,))} == {objective}


def test_the_least_reliable_forms_are_planned_only_when_asked_for(course):
    assert LAST_RESORTS.isdisjoint(target.form for _, target in planned(course, count=100))
    asked = planned(course, kinds=(Kind.CHOICE,), level=Level.UNDERSTAND)
    assert asked
    assert {target.form for _, target in asked} <= LAST_RESORTS


def test_a_hint_brings_its_subject_forward(course):
    assert all("isotop" in target.quote.lower() for _, target in planned(course, hint="isotopes")[:1])


def test_a_second_run_starts_with_what_the_first_left(course):
    first = planned(course)[:8]
    known = [
        Question("q", Kind.OPEN, "?", target.answer, source=Source(quote=target.quote)) for _, target in first
    ]
    assert {target.quote for _, target in planned(course, known)[:8]}.isdisjoint(
        each.source.quote for each in known
    )


def test_a_course_with_nothing_switched_on_says_so(course):
    with pytest.raises(UserError, match="no text to draw questions from"):
        planned(type(course)(course.title, course.format, course.sections, ()))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("amnesia", "retrograde amnesia", True),
        ("PCA", "principal component analysis", True),
        ("type I error", "type II error", False),
        ("fixed ratio", "fixed interval", False),
    ],
)
def test_a_kind_or_an_abbreviation_is_no_sibling(first, second, expected):
    assert nested(first, second) is expected


def test_batches_start_small_and_shrink_near_the_end():
    assert pipeline.batch_length([1] * 100, missing=50, first=True) == pipeline.FIRST_BATCH
    assert pipeline.batch_length([2] * 100, missing=50, first=False) == pipeline.FULL_BATCH // 2
    assert pipeline.batch_length([1] * 100, missing=1, first=False) == 5
    assert pipeline.batch_length([1], missing=50, first=False) == 1
