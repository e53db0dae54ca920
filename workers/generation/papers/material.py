"""The parts of a course that the papers' methods work on."""

from collections.abc import Sequence

from questions.core.course import Objective
from questions.core.words import content_roots, words
from workers.concepts.sentences import Sentence, sentences

FEWEST_SENTENCE_WORDS = 5


def askable_sentences(passage: str) -> list[Sentence]:
    """Without fragments, such as a list's short items."""
    return [each for each in sentences(passage) if len(words(each.text)) >= FEWEST_SENTENCE_WORDS]


def closest_objective(objectives: Sequence[Objective], text: str) -> Objective:
    used = content_roots(text)
    return max(objectives, key=lambda each: len(content_roots(each.text) & used))
