"""Fits the quality and key scores to blind ratings, and says how well they do on a course held out."""

import csv
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from sklearn.metrics import roc_auc_score

from benchmarks.figures import Figure
from benchmarks.rating import read_ratings
from workers.evaluation.assessment import measure
from workers.evaluation.fitted import COEFFICIENTS, MODELS, Logistic, Slope
from workers.runtime.catalogue import chosen_model
from workers.runtime.models import Models
from workers.runtime.together import run_together

TABLE = Path(__file__).with_name("rated_features.csv")
"""A row for each model-labelled question: its course, the verdicts, and what was measured. No text."""
PENALTY = 3.0

# The way that each feature must point, which keeps a small sample from teaching nonsense, and its cap.
UP, DOWN, EITHER = (0, None), (None, 0), (None, None)
KEY_FEATURES = {
    "support": (UP, 3),
    "entailment": (UP, 2),
    "verdict": (UP, 6),
    "lead": (UP, 8),
    "rival": (DOWN, 8),
    "rival_verdict": (DOWN, 8),
    "defines": (UP, 1),
    "circular": (DOWN, 8),
    "new_words": (DOWN, 1),
    "vague": (DOWN, 8),
    "borrowed_words": (UP, 7),
    "asks_why": (EITHER, 1),
}
QUALITY_FEATURES = KEY_FEATURES | {
    "worth": (UP, 2),
    "unusable": (DOWN, 8),
    "minor": (DOWN, 8),
    "broken": (DOWN, 8),
    "plausibility": (UP, 1),
    "repeated_words": (DOWN, 1),
    "flaws": (DOWN, 3),
    "stem_words": (DOWN, 3),
}
SCORES = {"quality": ("usable", QUALITY_FEATURES), "key": ("key_right", KEY_FEATURES)}


@dataclass(frozen=True, slots=True)
class Row:
    course: str
    values: dict[str, float]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--add", type=Path, metavar="FOLDER", help="first measure a rated sheet and add its rows"
    )
    parser.add_argument("--write", action="store_true", help="save the coefficients for the product to use")


def run(arguments: Namespace) -> Iterator[Figure]:
    if arguments.add:
        _add_rows(arguments.add)
    with TABLE.open(newline="") as file:
        rows = [
            Row(cells.pop("course"), {name: float(cell) for name, cell in cells.items() if cell})
            for cells in csv.DictReader(file)
        ]
    for score, (label, _) in SCORES.items():
        courses = {row.course for row in rows}
        without = {course: fit(score, [row for row in rows if row.course != course]) for course in courses}
        predicted = [without[row.course].probability(row.values) for row in rows]
        labels = [row.values[label] for row in rows]
        name = f"{score} AUC, each course held out, {labels.count(0)} bad of {len(rows)}"
        yield Figure(name, roc_auc_score(labels, predicted), at_least=0.8 if score == "quality" else None)
    if arguments.write:
        COEFFICIENTS.write_bytes(
            MODELS.dump_json({score: fit(score, rows) for score in SCORES}, indent=1) + b"\n"
        )


def fit(score: str, rows: Sequence[Row]) -> Logistic:
    label, features = SCORES[score]
    bounds, caps = zip(*features.values(), strict=True)
    table = np.minimum([[row.values.get(name, np.nan) for name in features] for row in rows], caps)
    means, spreads = np.nanmean(table, axis=0), np.nanstd(table, axis=0)
    standard = np.nan_to_num((table - means) / spreads)
    signs = np.array([2 * row.values[label] - 1 for row in rows])

    def loss(weights: np.ndarray) -> float:
        misfit = np.logaddexp(0, -signs * (weights[0] + standard @ weights[1:])).sum()
        return misfit + PENALTY * (weights[1:] ** 2).sum() / 2

    intercept, *weights = minimize(loss, np.zeros(len(features) + 1), bounds=[EITHER, *bounds]).x
    slopes = zip(features, np.round(weights / spreads, 4), np.round(means, 4), caps, strict=True)
    return Logistic(
        round(float(intercept), 4),
        {name: Slope(float(weight), float(mean), float(cap)) for name, weight, mean, cap in slopes if weight},
    )


def _add_rows(folder: Path) -> None:
    ratings = read_ratings(folder)
    measured = run_together((measure(each.line.question) for each in ratings), Models(chosen_model()))
    with TABLE.open("a", newline="") as file:
        writer = csv.DictWriter(
            file, ["course", "usable", "key_right", *QUALITY_FEATURES], lineterminator="\n"
        )
        for rating, features in zip(ratings, measured, strict=True):
            verdicts = {"usable": int(rating.usable), "key_right": int("wrong_key" not in rating.faults)}
            rounded = {name: round(value, 3) for name, value in features.items()}
            writer.writerow({"course": folder.name, **verdicts, **rounded})
