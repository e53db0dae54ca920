"""The languages that questions are written in."""

from collections.abc import Sequence

from py3langid import rank

from questions.core.course import Passage

NAMES = {
    "en": "English",
    "es": "Spanish",
    "fr": "French",
    "de": "German",
    "it": "Italian",
    "pt": "Portuguese",
}
MATCHING_STEMS = {
    "en": "Match each term with its meaning.",
    "es": "Relaciona cada término con su significado.",
    "fr": "Associez chaque terme à sa signification.",
    "de": "Ordnen Sie jedem Begriff seine Bedeutung zu.",
    "it": "Abbina ogni termine al suo significato.",
    "pt": "Associe cada termo ao seu significado.",
}


def language_of(passages: Sequence[Passage]) -> str:
    """The closest of the languages that the default model writes."""
    sample = " ".join(passage.text[:400] for passage in passages[:: len(passages) // 20 + 1])
    return str(next(code for code, _ in rank(sample) if code in NAMES))
