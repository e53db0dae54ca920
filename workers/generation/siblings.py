"""Finds, for a term, the other terms of the course that a student might confuse it with."""

import numpy as np

from questions.core.course import Passage
from questions.core.words import roots
from workers.concepts.definitions import Definition, glossary_entry
from workers.concepts.names import is_plural, nested
from workers.concepts.vocabulary import Vocabulary
from workers.generation.work import Sibling
from workers.runtime.requests import Embedder

OFFERED = 24
SHORTLIST = 80


class Siblings:
    def __init__(self, vocabulary: Vocabulary, embedder: Embedder) -> None:
        self._vocabulary, self._embedder = vocabulary, embedder
        self._names = [(key, name) for key, name in vocabulary.names.items() if name.uses]
        self._vectors = embedder.embed([name.text for _, name in self._names])

    def of(self, term: str, passage: Passage) -> tuple[Sibling, ...]:
        own_key = roots(term)
        own = self._vocabulary.name(term)
        [vector] = self._embedder.embed([term])
        near = np.array([passage.section in name.uses for _, name in self._names])
        likeness = self._vectors @ vector + 0.2 * near

        def closeness(at: int) -> float:
            key, name = self._names[at]
            return float(
                likeness[at]
                + 0.3 * (key in own.listed_with)
                + 0.15 * (len(key) > 1 and (key[-1] == own_key[-1] or key[:2] == own_key[:2]))
                + 0.15 * (name.is_marked or name.definition is not None)
                + 0.15 * (name.is_proper == own.is_proper)
            )

        shortlist = np.argsort(-likeness, kind="stable")[:SHORTLIST]
        found = (self._names[at][1] for at in sorted(shortlist, key=closeness, reverse=True))
        terms = [
            Sibling(
                self._vocabulary.as_written(name.text, plural=is_plural(term)),
                _meaning(name.definition),
                name.remark,
            )
            for name in found
            if not nested(term, name.text)
        ]
        return tuple(terms[:OFFERED])


def _meaning(definition: Definition | None) -> str:
    """The author's words for it, if they can be read away from their page."""
    if not definition:
        return ""
    if definition.gloss:
        return glossary_entry(definition.term, definition.gloss)
    return definition.sentence.text if definition.strength >= 0.8 and definition.sentence.stands_alone else ""
