"""Whether a question is pedagogically sound, from its stem alone: by a local classifier or a remote judge."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import BinaryIO, Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from questions.core.errors import UserError
from questions.core.question import Question
from workers.evaluation.soundness_judge import judged
from workers.runtime.models import Models
from workers.runtime.requests import Embedder, Span

Array = NDArray[np.float32]

SETTING = "QG_SOUNDNESS_MODEL"
FILE = "soundness.npz"


def with_soundness(questions: Sequence[Question], models: Models) -> list[Question]:
    stems = [question.stem for question in questions]
    if judge := models.judge:
        chances = judged(stems, judge)
    else:
        chances = chosen_classifier().chances(read_stems(stems, models.embedder)).tolist()
    return [
        replace(question, scores=replace(question.scores, soundness=chance))
        for question, chance in zip(questions, chances, strict=True)
    ]


def read_stems(stems: Sequence[str], embedder: Embedder) -> Array:
    """For each stem, the vector of all of it and that of its first word, side by side."""
    spans = []
    for stem in stems:
        text = re.sub(r"_{3,}", "_____", " ".join(stem.replace("*", "").split()))
        spans += [Span(text, 0, len(text)), Span(text, 0, len(text.partition(" ")[0]))]
    vectors = embedder.embed_spans(spans)
    return np.hstack([vectors[::2], vectors[1::2]])


@dataclass(frozen=True, slots=True)
class Basis:
    """Turns stems' vectors into features: themselves, and their likeness to some typical stems."""

    mean: Array
    spread: Array
    centres: Array
    """Of whole stems' vectors, without the first word's."""

    def features(self, vectors: Array) -> tuple[Array, Array]:
        standard = (vectors - self.mean) / self.spread
        return standard, likeness(standard[:, : self.centres.shape[1]], self.centres)


def likeness(points: Array, centres: Array) -> Array:
    squared = (points**2).sum(1)[:, None] + (centres**2).sum(1) - 2 * points @ centres.T
    return np.asarray(np.exp(-squared / centres.shape[1]))


@dataclass(frozen=True, slots=True)
class Classifier:
    basis: Basis
    weights: Array
    """One for each feature, then the intercept."""

    def chances(self, vectors: Array) -> Array:
        return np.asarray(
            expit(np.hstack(self.basis.features(vectors)) @ self.weights[:-1] + self.weights[-1])
        )

    def save(self, file: BinaryIO) -> None:
        mean, spread, centres = self.basis.mean, self.basis.spread, self.basis.centres.astype(np.float16)
        np.savez_compressed(file, mean=mean, spread=spread, centres=centres, weights=self.weights)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            basis = Basis(saved["mean"], saved["spread"], saved["centres"].astype(np.float32))
            return cls(basis, saved["weights"])


def chosen_classifier() -> Classifier:
    return _classifier_in(Path(os.environ.get(SETTING) or Path(__file__).parent).expanduser())


@cache
def _classifier_in(folder: Path) -> Classifier:
    try:
        return Classifier.load(folder / FILE)
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        raise UserError(
            f"{SETTING} names {folder}, which holds no classifier; “qgplatform train soundness” saves one."
        ) from error
