"""A seeded sample, and the blind sheet that raters get of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from questions.core.course import Passage
from questions.core.question import Question, Source
from questions.core.sourcing import PassageFinder

AUTHORS = "authors"
"""The origin of the course's own questions. That of any other is its method."""

Thing = TypeVar("Thing")


def draw(pool: Sequence[Thing], size: int, random: Random) -> list[Thing]:
    """A pool that is too small is taken whole."""
    return random.sample(pool, min(size, len(pool)))


def shuffled(things: Sequence[Thing], random: Random) -> list[Thing]:
    return draw(things, len(things), random)


def comparable(own: Iterable[Question], passages: Sequence[Passage]) -> Iterator[Question]:
    """Those of the authors' questions that can pass for generated ones: with a key, and given a passage."""
    finder = PassageFinder(passages)
    for each in own:
        question = finder.with_source(replace(each, source=replace(each.source, passage="")))
        if question.source.passage and (question.answer or question.pairs):
            yield question


def blind(question: Question, random: Random) -> Question:
    """All that a rater may see. A quote, an objective or the place of the key would betray its origin."""
    return Question(
        id="",
        kind=question.kind,
        stem=question.stem,
        answer=question.answer,
        accepted=question.accepted,
        options=tuple(replace(option, id="") for option in shuffled(question.options, random)),
        pairs=question.pairs,
        explanation=question.explanation,
        source=Source(question.source.path, question.source.passage),
    )
