"""Fits the judges' probes to the examples beside this file, and tests them on examples held out."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.figures import Figure
from questions.core.question import Source
from workers.evaluation.judges import (
    CRITIC_JUDGE,
    DEFINITION_JUDGE,
    KINSHIP_JUDGE,
    OPTION_JUDGE,
    PROBES,
    SUPPORT_JUDGE,
    WORTH_JUDGE,
)
from workers.runtime.catalogue import DEFAULT_MODEL, checkpoint
from workers.runtime.local import LocalModel
from workers.runtime.requests import Prompt

EXAMPLES = Path(__file__).with_name("examples")
INVERSE_PENALTY = 0.001
FOLDS = 4


class Example(NamedTuple):
    prompt: Prompt
    verdict: str
    group: str
    """Examples that share a text are held out together."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--write", action="store_true", help="save the probes for the product to use")


def run(arguments: Namespace) -> Iterator[Figure]:
    model = LocalModel(checkpoint(DEFAULT_MODEL))
    tables = {}
    for judge, read in READERS:
        examples, verdicts = list(read()), judge.verdict._fields
        states = model.middle_states([each.prompt for each in examples])
        labels = np.array([verdicts.index(each.verdict.lower()) for each in examples])
        groups = [each.group for each in examples]
        held_out = cross_val_predict(
            _classifier(), states, labels, groups=groups, cv=GroupKFold(FOLDS), method="predict_proba"
        )
        for at, verdict in enumerate(verdicts):
            name = f"{judge.prompts.name}: AUC of “{verdict}”, {sum(labels == at)} of {len(labels)}"
            yield Figure(name, roc_auc_score(labels == at, held_out[:, at]))
        tables[judge.prompts.name] = fitted_table(states, labels)
    if arguments.write:
        np.savez_compressed(PROBES, fingerprint=model.fingerprint, prompts=prompts_digest(), **tables)


def prompts_digest() -> str:
    return sha256("".join(judge.prompts.text for judge, _ in READERS).encode()).hexdigest()


def fitted_table(states: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A row for each verdict: its weights on the raw state, then its bias."""
    scaler, regression = _classifier().fit(states, labels)
    weights = regression.coef_ / scaler.scale_
    return np.column_stack([weights, regression.intercept_ - weights @ scaler.mean_]).astype(np.float32)


def _classifier() -> Pipeline:
    return make_pipeline(StandardScaler(), LogisticRegression(C=INVERSE_PENALTY, max_iter=300))


def _rows(name: str) -> Iterator[list[str]]:
    lines = (EXAMPLES / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return (line.split(" :: ") for line in lines if not line.startswith("#"))


def _sentences() -> Iterator[Example]:
    for verdict, topic, sentence in _rows("worth"):
        yield Example(WORTH_JUDGE.prompt(topic=topic, sentence=sentence), verdict, sentence)


def _questions() -> Iterator[Example]:
    for verdict, stem, answer in _rows("critic"):
        yield Example(CRITIC_JUDGE.prompt(stem=stem, answer=answer), verdict, answer)


def _questions_on_texts() -> Iterator[Example]:
    text = ""
    for row in _rows("support"):
        if len(row) == 1:
            [text] = row
        else:
            verdict, stem, answer = row
            yield Example(SUPPORT_JUDGE.prompt(Source((), text), stem=stem, answer=answer), verdict, text)


def _options() -> Iterator[Example]:
    for stem, key, *lists in _rows("option"):
        for verdict, option in _listed(OPTION_JUDGE.verdict._fields, lists):
            yield Example(OPTION_JUDGE.prompt(stem=stem, answer=key, option=option), verdict, stem)


def _pairs_of_terms() -> Iterator[Example]:
    for topic, term, *lists in _rows("kinship"):
        for verdict, other in _listed(KINSHIP_JUDGE.verdict._fields, lists):
            yield Example(KINSHIP_JUDGE.prompt(topic=topic, term=term, other=other), verdict, term)


def _entries() -> Iterator[Example]:
    for verdict, topic, term, sentence in _rows("definition"):
        yield Example(DEFINITION_JUDGE.prompt(topic=topic, term=term, sentence=sentence), verdict, term)


def _listed(verdicts: Sequence[str], lists: Sequence[str]) -> Iterator[tuple[str, str]]:
    for verdict, listed in zip(verdicts, lists, strict=True):
        yield from ((verdict, text) for text in listed.split("; ") if text != "-")


READERS = [
    (WORTH_JUDGE, _sentences),
    (CRITIC_JUDGE, _questions),
    (SUPPORT_JUDGE, _questions_on_texts),
    (OPTION_JUDGE, _options),
    (KINSHIP_JUDGE, _pairs_of_terms),
    (DEFINITION_JUDGE, _entries),
]
