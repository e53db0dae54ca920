"""The soundness classifier against teachers' and experts' labels, split by article or topic."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.metrics import cohen_kappa_score, roc_auc_score

from benchmarks.figures import SHARED_DATA, Figure
from questions.core.rating.soundness import SOUND_FROM
from workers.evaluation.soundness import chosen_classifier, read_stems
from workers.runtime.catalogue import chosen_model
from workers.runtime.models import Models
from workers.training.labels import read_labels
from workers.training.soundness import train_soundness

LABELS = SHARED_DATA / "labels"
SETS = {"experts, by topic": "aeqg-blooms/questions.csv", "teachers, by article": "quiz-design/groups.jsonl"}
STEM_FAULTS = {"no_context", "trivia", "broken"}


def run() -> Iterator[Figure]:
    embedder = Models(chosen_model()).embedder
    sets = {name: read_labels(LABELS / file) for name, file in SETS.items()}
    with TemporaryDirectory() as folder:
        results = train_soundness(sets, Path(folder), embedder, seed=0)
    for name, result in results.items():
        yield Figure(f"{name}, {result.labels} questions: kappa", result.kappa, at_least=0.425)
        yield Figure("  accuracy", result.accuracy)
        yield Figure("  accuracy of the majority class", result.majority)
    yield Figure("teachers with one another, on questions that two rated: kappa", _teachers_agreement())

    trials = _json_lines(LABELS / "trial-ratings/questions.jsonl")
    sound = [not any(STEM_FAULTS & set(rating["faults"]) for rating in each["ratings"]) for each in trials]
    chances = chosen_classifier().chances(read_stems([each["stem"] for each in trials], embedder))
    called = chances >= SOUND_FROM
    yield Figure(f"courses' questions, {len(trials)} model-labelled: kappa", cohen_kappa_score(sound, called))
    yield Figure("  AUC", roc_auc_score(sound, chances))
    yield Figure("  accuracy", (sound == called).mean())
    yield Figure("  accuracy of the majority class", sum(sound) / len(sound))


def _teachers_agreement() -> float:
    labels: dict[tuple[str, str], list[int]] = {}
    for group in _json_lines(LABELS / SETS["teachers, by article"]):
        for each in group["questions"]:
            labels.setdefault((group["answer_span"], each["question"]), []).append(each["label"])
    return cohen_kappa_score(*zip(*(both[:2] for both in labels.values() if len(both) > 1), strict=True))


def _json_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]
