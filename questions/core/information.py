"""The T5 pipeline paper's information score: the share of a question's tokens that belong to a concept."""

from collections.abc import Iterable

from questions.core.concepts import singular_words
from questions.core.course import Concept
from questions.core.words import FUNCTION_WORDS


def concept_tokens(concepts: Iterable[Concept]) -> frozenset[str]:
    """Each token of a longer name counts, as the paper's Table 1 shows, but for the likes of "of"."""
    names = (singular_words(name) for concept in concepts for name in (concept.text, *concept.aliases))
    return frozenset(
        token for tokens in names for token in tokens if len(tokens) == 1 or token not in FUNCTION_WORDS
    )


def information_score(stem: str, tokens: frozenset[str]) -> float | None:
    asked = singular_words(stem)
    return sum(token in tokens for token in asked) / len(asked) if asked and tokens else None
