"""The T5 pipeline paper's information score: the share of a question's tokens that belong to a concept."""

from collections.abc import Iterable

from questions.core.course import Concept
from questions.core.words import FUNCTION_WORDS, words


def concept_tokens(concepts: Iterable[Concept]) -> frozenset[str]:
    """Each token of a concept counts, as the paper's examples show."""
    return frozenset(token for concept in concepts for token in words(concept.text)) - FUNCTION_WORDS


def information_score(stem: str, tokens: frozenset[str]) -> float | None:
    asked = words(stem)
    return sum(token in tokens for token in asked) / len(asked) if asked and tokens else None
