"""What the two papers' methods share: the text that they work on, and the questions that they make of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar
from uuid import NAMESPACE_OID, uuid5

from questions.core.course import Course, Objective, Passage
from questions.core.order import Order
from questions.core.question import Kind, Level, Question, Recipe, Source
from questions.core.words import content_roots, words
from workers.concepts.sentences import Sentence, sentences
from workers.generation.drafting import as_explanation
from workers.generation.work import Assignment
from workers.runtime.catalogue import Role
from workers.runtime.models import Models

Work = TypeVar("Work", bound=Assignment)

FEWEST_SENTENCE_WORDS = 5
PROMPTS_VERSION = "1"
"""Of the wording that T5 is given."""


def askable_sentences(passage: str) -> list[Sentence]:
    """Without fragments, such as a list's short items."""
    return [each for each in sentences(passage) if len(words(each.text)) >= FEWEST_SENTENCE_WORDS]


def closest_objective(objectives: Sequence[Objective], text: str) -> Objective:
    used = content_roots(text)
    return max(objectives, key=lambda each: len(content_roots(each.text) & used))


def ordered_passages(course: Course, order: Order) -> list[Passage]:
    """Those that the order asks for and that hold prose, each with only the objectives asked for."""
    chosen, wanted = frozenset(order.passages), frozenset(order.objectives)
    return [
        replace(each, objectives=tuple(key for key in each.objectives if not wanted or key in wanted))
        for each in course.passages
        if (not chosen or each.digest in chosen)
        and (not wanted or wanted.intersection(each.objectives))
        and askable_sentences(each.text)
    ]


def objectives_of(course: Course, *passages: Passage) -> tuple[Objective, ...]:
    served = {key for passage in passages for key in passage.objectives}
    return tuple(each for each in course.objectives if each.id in served)


def spread(assignments: Sequence[Work], known: Sequence[Question], seed: int) -> list[Work]:
    """Text that no question quotes comes first, and the modules take turns."""
    quotes = {each.source.quote for each in known if each.source.quote}
    shuffled = Random(seed).sample(assignments, len(assignments))
    turns: Counter[object] = Counter()

    def place(assignment: Work) -> tuple[bool, int]:
        passage = assignment.passage
        is_quoted = any(quote in passage.text for quote in quotes)
        turns[is_quoted, passage.path[:2]] += 1
        return is_quoted, turns[is_quoted, passage.path[:2]]

    return sorted(shuffled, key=place)


def short_answer(
    stem: str, answer: str, sentence: Sentence, passage: Passage, *, method: str, recipe: Recipe
) -> Question:
    """A question whose answer stands in the sentence, word for word."""
    return Question(
        id=str(uuid5(NAMESPACE_OID, f"{method} {passage.digest} {stem}")),
        kind=Kind.OPEN,
        stem=stem,
        answer=answer,
        explanation=as_explanation(sentence.with_context),
        level=Level.REMEMBER,
        method=method,
        source=Source(passage.path, passage.text, sentence.with_context, passage.section),
        recipe=recipe,
    )


def recipe_for(order: Order, models: Models, *roles: Role) -> Recipe:
    return Recipe(*models.papers.credit(*roles), PROMPTS_VERSION, order.seed, order.paper_mode)
