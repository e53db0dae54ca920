"""Trains QUADL's answer predictor, and sets its threshold."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch
from sklearn.metrics import precision_recall_curve, precision_recall_fscore_support
from torch import Tensor

from questions.core.errors import UserError
from questions.core.words import content_roots
from questions.formats.reading import read_course
from workers.runtime.catalogue import checkpoint
from workers.runtime.papers.roles import Span
from workers.runtime.papers.spans import HEAD, LONGEST_SPAN_TOKENS, Head, SpanModel, span_log_probabilities
from workers.training.loop import training
from workers.training.pairs import Pair, course_pairs, split
from workers.training.record import Figures, Record, Schedule

HEAD_FILE, HEAD_DIGITS = "head.json", 4
BARRED, WRONG, RIGHT = range(3)


def train_answers(
    courses: Sequence[Path],
    test_course: Path,
    base: str,
    schedule: Schedule,
    folder: Path,
    *,
    head_only: bool,
) -> Record:
    test = course_pairs(read_course(test_course).in_use())
    given = [each for course in courses for each in course_pairs(read_course(course).in_use())]
    pairs, tuning = split(given, test, schedule.seed)
    pairs = schedule.sample(pairs, schedule.limit)
    tuning, test = (schedule.sample(each, schedule.test_limit) for each in (tuning, test))
    if not all(any(pair.answers for pair in each) for each in (tuning, test)):
        raise UserError("The sample to measure on holds no target sentence. Give a higher --test-limit.")
    start = checkpoint(base)
    with training("answers", folder, schedule, inputs=(pairs, tuning, test, start.commit, head_only)) as run:
        model = SpanModel(start.folder, torch.float32)
        model.network.base_model.requires_grad_(not head_only)

        def measure() -> Figures:
            model.threshold = best_threshold(tuning, _predict(model, tuning))
            return answer_figures(test, _predict(model, test), model.threshold)

        run.fit(model.network, list(_examples(model, pairs)), partial(_collate, model), measure, loss=_loss)
        model.network.config.threshold = model.threshold
        model.network.save_pretrained(folder)
        model.tokenizer.save_pretrained(folder)
        if head_only:
            (folder / HEAD_FILE).write_bytes(HEAD.dump_json(_head(model)))
    return run.record


def best_threshold(pairs: Sequence[Pair], spans: Sequence[Span]) -> float:
    """The one with the best F2, in which recall counts for more than precision.

    A missed sentence is lost, while a wrongly chosen one still meets the checks. And authors leave many good
    sentences unmarked, so precision is understated.
    """
    precision, recall, thresholds = precision_recall_curve(
        [bool(each.answers) for each in pairs], [each.probability for each in spans]
    )
    f2 = 5 * precision * recall / np.maximum(4 * precision + recall, 1e-9)
    return float(thresholds[f2[:-1].argmax()])


def answer_figures(pairs: Sequence[Pair], spans: Sequence[Span], threshold: float) -> Figures:
    is_target = [bool(each.answers) for each in pairs]
    figures: Figures = {"sentences": len(pairs), "targets": sum(is_target), "threshold": threshold}
    for rule, chosen in (
        ("at the threshold", [each.probability >= threshold for each in spans]),
        ("by argmax", [each.beats_none for each in spans]),
    ):
        found = precision_recall_fscore_support(is_target, chosen, average="binary", zero_division=0)
        names = (f"{name} {rule}" for name in ("precision", "recall", "F1"))
        figures.update(zip(names, map(float, found[:3]), strict=True))
    figures["right span in a target"] = fmean(
        content_roots(span.answer) in [content_roots(pair.sentence[start:end]) for start, end in pair.answers]
        for pair, span in zip(pairs, spans, strict=True)
        if pair.answers
    )
    return figures


def _predict(model: SpanModel, pairs: Sequence[Pair]) -> list[Span]:
    return model.find([(each.objective, each.sentence) for each in pairs])


def _head(model: SpanModel) -> Head:
    layer = model.network.qa_outputs
    bias, weight = (each.cpu().double().round(decimals=HEAD_DIGITS) for each in (layer.bias, layer.weight))
    return Head(model.threshold, bias.tolist(), weight.tolist())


def _examples(model: SpanModel, pairs: Sequence[Pair]) -> Iterator[dict[str, Any]]:
    """With the right spans in tokens. A target none of whose answers the model could choose is left out."""
    for pair in pairs:
        encoded = model.encode(pair.objective, pair.sentence)
        firsts, lasts = (
            {offset: at for at, offset in each.items()} for each in (encoded.starts, encoded.ends)
        )
        right = [
            (firsts[start], lasts[end])
            for start, end in pair.answers
            if start in firsts and end in lasts and lasts[end] - firsts[start] < LONGEST_SPAN_TOKENS
        ]
        if right or not pair.answers:
            yield {"encoded": encoded, "input_ids": encoded.inputs["input_ids"], "right": right or [(0, 0)]}


def _collate(model: SpanModel, batch: list[Any]) -> dict[str, Tensor]:
    inputs, allowed = model.pad([each["encoded"] for each in batch])
    labels = torch.where(allowed, WRONG, BARRED)
    for row, each in enumerate(batch):
        for first, last in each["right"]:
            labels[row, first, last] = RIGHT
    return {**inputs, "labels": labels}


def _loss(output: Any, labels: Tensor, **_: object) -> Tensor:
    """Any of a sentence's right spans will do."""
    scores = span_log_probabilities(output, labels != BARRED)
    return -scores.masked_fill(labels.flatten(1) != RIGHT, -torch.inf).logsumexp(1).mean()
