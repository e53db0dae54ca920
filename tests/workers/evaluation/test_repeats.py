import pytest

from questions.core.question import Kind, Question
from tests.fakes.models import WordEmbedder
from workers.evaluation.repeats import Asked


@pytest.mark.parametrize(
    ("stem", "answer", "is_new"),
    [
        ("Which statement ends a function and sends back its result?", "Return", False),
        ("Which keyword ends a function and sends back a result?", "return keyword", False),
        ("Which statement ends a loop and sends back nothing?", "break", True),
        ("What do investors expect from a risky bond?", "return", True),
    ],
)
def test_only_the_same_fact_asked_again_is_a_repeat(stem, answer, is_new):
    known = Question("a", Kind.OPEN, "Which statement ends a function and sends back its result?", "return")
    assert Asked([known], WordEmbedder()).add_if_new(Question("b", Kind.OPEN, stem, answer)) is is_new
