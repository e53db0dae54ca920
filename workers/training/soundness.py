"""Fits the soundness classifier, or writes the file that fine-tunes an OpenAI model for the same job."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import cohen_kappa_score
from tqdm import tqdm

from questions.core.errors import UserError
from questions.core.labelled import Labelled
from questions.core.rating.soundness import SOUND_FROM
from questions.formats import jsonl, output
from workers.evaluation.soundness import (
    FILE,
    Basis,
    Classifier,
    chosen_classifier,
    likeness,
    read_stems,
)
from workers.evaluation.soundness_judge import question_for_judge
from workers.runtime.requests import Embedder
from workers.training.labels import read_labels

# Model-labelled. The public sets hold no blanks, and no vague questions or ones about the course itself.
EXAMPLES = Path(__file__).with_name("soundness_examples.csv")
FEWEST_OF_EACH, FOLDS, CENTRES = 10, 5, 256
GROUP_WORTH, MOST_WEIGHT = 150, 3
# At 1, sound and unsound questions would weigh the same in all; at 0, as they come.
BALANCE = 0.7
LOOSENESS, DIRECT_SHARE = 3.0, 0.012

LabelSets = Mapping[str, Sequence[Labelled]]


@dataclass(frozen=True, slots=True)
class Result:
    """On one set of labels, with each question scored by a fit that has seen nothing of its group."""

    labels: int
    majority: float
    """The accuracy of always giving the commoner label, whose kappa is 0."""
    accuracy: float
    kappa: float
    kappa_before: float
    """Of the classifier now in use."""


def train_soundness(sets: LabelSets, out: Path, embedder: Embedder, *, seed: int) -> dict[str, Result]:
    _require_enough(sets)
    with output.replacing(_made(out) / FILE) as file:
        labels = _Labels([*sets.values(), read_labels(EXAMPLES)], embedder)
        unseen = np.zeros(len(labels.sound), dtype=bool)
        for fold in tqdm(sorted(set(labels.folds)), desc="Fitting", unit="fold"):
            held = labels.folds == fold
            unseen[held] = labels.fit(~held, seed).chances(labels.vectors[held]) >= SOUND_FROM
        before = chosen_classifier().chances(labels.vectors) >= SOUND_FROM
        labels.fit(labels.folds >= 0, seed).save(file)
    return {
        name: _result(*(each[labels.sets == number] for each in (labels.sound, unseen, before)))
        for number, name in enumerate(sets)
    }


def write_fine_tuning_files(sets: LabelSets, out: Path) -> list[Path]:
    """Chats in OpenAI's format, worded as the judge is asked. A fifth of the groups is for validation."""
    from workers.runtime.remote import answered_chat

    _require_enough(sets)
    dealt = [(each, fold) for own in sets.values() for each, fold in zip(own, _folds(own), strict=True)]
    paths = [_made(out) / "training.jsonl", out / "validation.jsonl"]
    for path, for_validation in zip(paths, (False, True), strict=True):
        chosen = (each for each, fold in dealt if (fold == FOLDS - 1) == for_validation)
        with output.replacing(path) as file:
            chats = (answered_chat(question_for_judge(each.stem), int(not each.sound)) for each in chosen)
            jsonl.write_lines(file, ({"messages": chat} for chat in chats))
    return paths


class _Labels:
    """Several sets as one, a row for each question."""

    def __init__(self, sets: Sequence[Sequence[Labelled]], embedder: Embedder) -> None:
        every = [each for own in sets for each in own]
        self.sound = np.array([each.sound for each in every])
        self.sets = np.repeat(range(len(sets)), list(map(len, sets)))
        self.folds = np.concatenate(list(map(_folds, sets)))
        self.weights = np.concatenate(list(map(_weights, sets)))
        starts = tqdm(range(0, len(every), 500), desc="Reading the questions", unit="batch")
        self.vectors = np.vstack(
            [read_stems([each.stem for each in every[at : at + 500]], embedder) for at in starts]
        )

    def fit(self, chosen: NDArray[np.bool_], seed: int) -> Classifier:
        """Logistic regression with a Gaussian kernel, kept small by Nyström's method."""
        vectors, weights = self.vectors[chosen], self.weights[chosen]
        mean, spread = vectors.mean(0), vectors.std(0) + 1e-6
        whole = np.hsplit((vectors - mean) / spread, 2)[0]
        count = min(CENTRES, len(np.unique(whole, axis=0)))
        clusters = KMeans(count, init="random", n_init=1, max_iter=15, random_state=seed)
        basis = Basis(mean, spread, clusters.fit(whole, sample_weight=weights).cluster_centers_)
        strengths, axes = np.linalg.eigh(likeness(basis.centres, basis.centres))
        whitening = axes / np.sqrt(np.maximum(strengths, 1e-4))
        direct, alike = basis.features(vectors)
        model = LogisticRegression(C=LOOSENESS, max_iter=500)
        model.fit(np.hstack([DIRECT_SHARE * direct, alike @ whitening]), self.sound[chosen], weights)
        on_direct, on_alike = np.split(model.coef_[0], [direct.shape[1]])
        slopes = [DIRECT_SHARE * on_direct, whitening @ on_alike, model.intercept_]
        return Classifier(basis, np.concatenate(slopes, dtype=np.float32))


def _folds(labels: Sequence[Labelled]) -> list[int]:
    """Groups stay whole. A set with too few of them is dealt by wording, so that repeats stay together."""
    groups = {group: at % FOLDS for at, group in enumerate(sorted({each.group for each in labels}))}
    if len(groups) < FOLDS:
        return [crc32(each.stem.casefold().encode()) % FOLDS for each in labels]
    return [groups[each.group] for each in labels]


def _weights(labels: Sequence[Labelled]) -> list[float]:
    """Many questions on one article say less than as many on several."""
    sizes, verdicts = Counter(each.group for each in labels), Counter(each.sound for each in labels)
    return [
        (min(MOST_WEIGHT, GROUP_WORTH / sizes[each.group]) if len(sizes) >= FOLDS else 1)
        * (len(labels) / 2 / verdicts[each.sound]) ** BALANCE
        for each in labels
    ]


def _result(sound: NDArray[np.bool_], unseen: NDArray[np.bool_], before: NDArray[np.bool_]) -> Result:
    return Result(
        len(sound),
        max(sound.mean(), 1 - sound.mean()),
        (sound == unseen).mean(),
        cohen_kappa_score(sound, unseen),
        cohen_kappa_score(sound, before),
    )


def _require_enough(sets: LabelSets) -> None:
    if not sets:
        raise UserError("Give a file of labelled questions, or --reviews with a course's id.")
    for name, labels in sets.items():
        sound = sum(each.sound for each in labels)
        if min(sound, len(labels) - sound) < FEWEST_OF_EACH:
            raise UserError(
                f"There are too few labels in {name}: {sound} sound and {len(labels) - sound} not sound, "
                f"where at least {FEWEST_OF_EACH} of each are needed."
            )


def _made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"The folder {folder} cannot be made: {error.strerror}.") from error
    return folder
