from dataclasses import replace

import pytest

from questions.core.course import Course, Passage
from questions.core.question import Kind, Option, Question, Source
from tests.fakes.models import ScriptedWriter, fake_models
from workers import pipeline

TEXT = "Osmosis is the movement of water across a membrane. Filtration needs pressure."
COURSE = Course(
    "Cells", "text", (), (Passage("a", ("Rocks",), "Basalt is dark."), Passage("b", ("Water",), TEXT))
)
QUESTION = Question(
    "q",
    Kind.CHOICE,
    "What is the movement of water across a membrane?",
    options=(Option("Osmosis", correct=True), Option("Filtration"), Option("Exocytosis")),
)


def scored(question, right=("osmosis",), course=COURSE):
    return next(pipeline.score([question], course, (), fake_models(ScriptedWriter({}, right))))


def test_a_question_without_a_source_is_checked_against_the_passage_that_it_is_about():
    question = scored(QUESTION)
    assert (question.source.passage, question.flaws) == (TEXT, ())
    assert question.scores.key > 0.9


@pytest.mark.parametrize(
    ("right", "flaw"), [(("filtration",), "key_doubtful"), (("osmosis", "filtration"), "second_right_answer")]
)
def test_a_wrong_key_or_a_second_right_answer_is_named_and_lowers_the_scores(right, flaw):
    faulty, sound = scored(QUESTION, right), scored(QUESTION)
    assert flaw in faulty.flaws
    assert faulty.scores.key < sound.scores.key
    assert faulty.scores.quality < sound.scores.quality


def test_what_cannot_be_computed_is_none():
    scores = scored(replace(QUESTION, kind=Kind.OPEN, options=()), course=None).scores
    assert (scores.key, scores.information) == (None, None)
    assert 0 < scores.soundness < 1
    assert 0 < scores.quality < 1


def test_a_comparison_is_trusted_more_than_another_open_question():
    def key(stem):
        return scored(Question("q", Kind.OPEN, stem, "osmosis", source=Source(passage=TEXT))).scores.key

    assert key("How does water differ across a membrane?") > key("What different water crosses a membrane?")
