"""Concept hierarchy extraction after MOOCCubeX: find phrases, rank them, and place each in the outline."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from hashlib import sha256

import numpy as np
from scipy.special import expit

from questions.core.concepts import NAME_LENGTH, concept_key, home_of, without_abbreviation
from questions.core.course import Concept, Course, Passage
from workers.concepts.candidates import Candidate, find_candidates
from workers.concepts.ranking import Ranker, fitted_ranker, shortlist, wording_table
from workers.concepts.sentences import plain, sentences
from workers.runtime.catalogue import EMBEDDER
from workers.runtime.requests import Embedder

# What the author's own signs add to a phrase's log odds. The ranker is fitted with both hidden.
MARKED, STRESSED = 5.0, 2.0
UNRANKED = -4.0
LEAST_SCORE = 0.15


def extract_concepts(course: Course, embedder: Embedder, ranker: Ranker | None = None) -> tuple[Concept, ...]:
    """The course's concepts, best first. A score is the chance that an author would mark it as a term."""
    candidates = find_candidates(course.passages)
    log_odds = _ranked(course, candidates, embedder, ranker or fitted_ranker()) if candidates else {}
    names = {key: candidates[key].typical.text for key in log_odds}
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, candidate in candidates.items():
        uses[key].update(course.passages[each.passage].section for each in candidate.mentions)
    for key, (name, section) in _marked_terms(course.passages).items():
        log_odds[key] = max(log_odds.get(key, UNRANKED), UNRANKED) + MARKED
        names.setdefault(key, name)
        uses[key][section] += 1
    parents = {section.key: section.parent for section in course.sections}
    return tuple(
        Concept(
            names[key],
            score,
            tuple(section for section, _ in uses[key].most_common()),
            home_of(uses[key], parents),
        )
        for key in sorted(log_odds, key=lambda key: -log_odds[key])
        if (score := round(float(expit(log_odds[key])), 4)) >= LEAST_SCORE and len(names[key]) <= NAME_LENGTH
    )


def fingerprint(course: Course, embedder: Embedder) -> str:
    """Changes with anything that the concepts are made from."""
    outline = [(section.key, section.parent) for section in course.sections]
    parts = (EMBEDDER, embedder.commit, fitted_ranker(), outline, course.passages, course.objectives)
    return sha256(repr(parts).encode()).hexdigest()


def _ranked(
    course: Course, candidates: Mapping[str, Candidate], embedder: Embedder, ranker: Ranker
) -> dict[str, float]:
    stressed = {
        concept_key(phrase)
        for passage in course.passages
        for sentence in sentences(passage.text)
        for phrase in sentence.stressed
    }
    by_wording = ranker.wording.log_odds(wording_table(course, candidates))
    by_wording += STRESSED * np.array([key in stressed for key in candidates])
    likeliest = shortlist(course, candidates, by_wording, embedder)
    log_odds = ranker.final.log_odds(likeliest.table(ranker.introduction))
    return dict(zip(likeliest.keys, log_odds.tolist(), strict=True))


def _marked_terms(passages: Sequence[Passage]) -> dict[str, tuple[str, str]]:
    """By key, each term's name and the section that first marks it."""
    marked = ((plain(term.text), each.section) for each in reversed(passages) for term in each.terms)
    return {
        key: (without_abbreviation(name), section) for name, section in marked if (key := concept_key(name))
    }
