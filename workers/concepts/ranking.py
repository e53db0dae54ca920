"""Ranks candidates in two passes, with weights that ``python -m benchmarks concepts --write`` fits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter
from scipy.special import expit

from questions.core.course import Course
from workers.concepts.candidates import Candidate, Mention
from workers.concepts.features import Vectors, Wording, meaning_features
from workers.runtime.requests import Embedder

COEFFICIENTS = Path(__file__).with_name("coefficients.json")
WORDS_PER_SHORTLISTED = 40
FEWEST_SHORTLISTED, MOST_SHORTLISTED = 200, 3000
MENTIONS_READ = 6

Table = Mapping[str, NDArray[Any]]
"""A column for each feature, with a row for each candidate."""


@dataclass(frozen=True, slots=True)
class Linear:
    intercept: float
    weights: dict[str, float]

    def log_odds(self, table: Table) -> Vectors:
        parts = [weight * table[name] for name, weight in self.weights.items()]
        return np.asarray(self.intercept + np.sum(parts, axis=0), dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Ranker:
    wording: Linear
    """Cheap enough for every candidate. It picks the shortlist."""
    introduction: list[float]
    """The direction, among spans' vectors, of a mention that introduces a term."""
    final: Linear


RANKER = TypeAdapter(Ranker)


@cache
def fitted_ranker() -> Ranker:
    return RANKER.validate_json(COEFFICIENTS.read_bytes())


def wording_table(course: Course, candidates: Mapping[str, Candidate]) -> Table:
    wording = Wording(course, candidates)
    rows = [wording.measure(key, each) for key, each in candidates.items()]
    return {name: np.array([row[name] for row in rows], dtype=np.float32) for name in rows[0]}


@dataclass(frozen=True, slots=True)
class Shortlist:
    keys: list[str]
    features: Table
    mentions: list[tuple[int, Mention]]
    """Each with its candidate's row."""
    contexts: Vectors
    """A vector for each mention."""

    def table(self, introduction: Sequence[float]) -> Table:
        best = np.zeros(len(self.keys), dtype=np.float32)
        np.maximum.at(best, [row for row, _ in self.mentions], self.contexts @ np.array(introduction))
        return {**self.features, "introduced": best}


def shortlist(
    course: Course, candidates: Mapping[str, Candidate], log_odds: Vectors, embedder: Embedder
) -> Shortlist:
    """The candidates that are likeliest by their wording, and what the embedder makes of them."""
    words = sum(len(passage.text.split()) for passage in course.passages)
    length = np.clip(words // WORDS_PER_SHORTLISTED, FEWEST_SHORTLISTED, MOST_SHORTLISTED)
    best, every_key = np.argsort(-log_odds, kind="stable")[:length], list(candidates)
    keys = [every_key[at] for at in best]
    vectors = embedder.embed([candidates[key].typical.text for key in keys])
    features = {"wording": log_odds[best], **meaning_features(keys, vectors, expit(log_odds[best]))}
    mentions = [(row, each) for row, key in enumerate(keys) for each in candidates[key].whole[:MENTIONS_READ]]
    return Shortlist(keys, features, mentions, embedder.embed_spans([each.span for _, each in mentions]))
