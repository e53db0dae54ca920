"""Finds, for a term, the other terms of the course that a student might confuse it with."""

from collections.abc import Sequence

import numpy as np

from questions.core.course import Passage, Term
from questions.core.words import roots
from workers.concepts.definitions import DEFINING, Definition, definitions
from workers.concepts.names import nested
from workers.concepts.sentences import plain
from workers.runtime.requests import Embedder

OFFERED = 6


class Glossary:
    """Every term that the course defines, with its surest definition."""

    def __init__(self, passages: Sequence[Passage], embedder: Embedder) -> None:
        best: dict[tuple[str, ...], tuple[Definition, Passage]] = {}
        for passage in passages:
            for each in definitions(passage):
                key = roots(each.term)
                if each.strength >= DEFINING and (key not in best or each.strength > best[key][0].strength):
                    best[key] = each, passage
        self._entries = list(best.values())
        self._embedder = embedder
        self._vectors = embedder.embed([each.term for each, _ in self._entries])
        self._meanings = embedder.embed([each.sentence.text for each, _ in self._entries])
        self._heads = np.array([key[-1] for key in best])
        self._sections = np.array([passage.section for _, passage in self._entries])
        self._sureness = np.array([min(each.strength, 1.2) for each, _ in self._entries])

    def siblings(self, term: str, quote: str, passage: Passage) -> tuple[Term, ...]:
        if not self._entries:
            return ()
        name, meaning = self._embedder.embed([term, plain(quote)])
        closeness = (
            # Names alone would bring up words that are only spelt alike.
            0.6 * self._vectors @ name
            + 0.6 * self._meanings @ meaning
            + 0.2 * (self._sections == passage.section)
            + 0.15 * np.array([other == passage for _, other in self._entries])
            + 0.1 * (self._heads == roots(term)[-1])
            + 0.3 * self._sureness
        )
        found = (self._entries[at][0] for at in np.argsort(-closeness, kind="stable")[: 4 * OFFERED])
        return tuple(Term(each.term, _meaning(each)) for each in found if not nested(term, each.term))[
            :OFFERED
        ]


def _meaning(definition: Definition) -> str:
    """The author's words for it, if they can be read away from their page."""
    if definition.gloss:
        return f"{definition.term[0].upper()}{definition.term[1:]}: {definition.gloss.rstrip('.')}."
    return definition.sentence.text if definition.strength >= 0.8 and definition.sentence.stands_alone else ""
