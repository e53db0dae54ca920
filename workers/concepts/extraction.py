"""Concept extraction after MOOCCubeX: seed terms pass their score along a graph of similar phrases."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from questions.core.course import Concept, Course
from questions.core.words import roots
from workers.concepts.phrases import noun_phrases
from workers.runtime.requests import Embedder

SIMILAR = 0.7
ROUNDS = 10
DECAY = 0.8
MOST_CANDIDATES = 4000
WORDS_PER_CONCEPT = 80


@dataclass(slots=True)
class _Candidate:
    spellings: Counter[str] = field(default_factory=Counter)
    sections: Counter[str] = field(default_factory=Counter)

    def note(self, spelling: str, section: str) -> None:
        self.spellings[spelling] += 1
        self.sections[section] += 1

    @property
    def text(self) -> str:
        """The commonest spelling, in lower case if it was ever written so."""
        commonest = self.spellings.most_common(1)[0][0]
        return commonest.lower() if any(map(str.islower, self.spellings)) else commonest


def extract_concepts(course: Course, embedder: Embedder) -> tuple[Concept, ...]:
    """The course's concepts, best first, each with the sections that use it most."""
    found: defaultdict[tuple[str, ...], _Candidate] = defaultdict(_Candidate)
    for passage in course.passages:
        for phrase in [*noun_phrases(passage.text), *(term.text for term in passage.terms)]:
            found[roots(phrase)].note(phrase, passage.section)
    # A phrase met once would be reranked to ln(1) = 0.
    keys = [key for key, candidate in found.items() if key and candidate.sections.total() > 1]
    keys = sorted(keys, key=lambda key: -found[key].sections.total())[:MOST_CANDIDATES]
    if not keys:
        return ()
    seeds = set(map(roots, _seed_terms(course)))
    start = np.array([key in seeds for key in keys], dtype=np.float32)
    vectors = embedder.embed([found[key].text for key in keys])
    scores = propagate(vectors, start if start.any() else np.ones_like(start))
    scores *= np.log([found[key].sections.total() for key in keys])
    wanted = max(20, sum(len(passage.text.split()) for passage in course.passages) // WORDS_PER_CONCEPT)
    return tuple(
        Concept(
            found[keys[at]].text,
            round(float(scores[at] / scores.max()), 4),
            tuple(section for section, _ in found[keys[at]].sections.most_common()),
        )
        for at in np.argsort(-scores, kind="stable")[:wanted]
        if scores[at] > 0
    )


def propagate(vectors: NDArray[np.float32], seeds: NDArray[np.float32]) -> NDArray[np.float32]:
    similarity = vectors @ vectors.T
    edges = np.where(similarity > SIMILAR, similarity, np.float32(0))
    current, total = seeds, seeds.copy()
    for round_number in range(1, ROUNDS + 1):
        current = edges @ current
        current /= current.max()
        total += DECAY**round_number * current
    return total


def _seed_terms(course: Course) -> Iterator[str]:
    for passage in course.passages:
        yield from (term.text for term in passage.terms)
    for text in {*(title for passage in course.passages for title in passage.path)}:
        yield from noun_phrases(text.lower())
    for objective in course.objectives:
        yield from noun_phrases(objective.text[:1].lower() + objective.text[1:])
