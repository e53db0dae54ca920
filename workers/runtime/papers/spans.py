"""A BERT-family encoder that reads <cue, text> and scores every span of the text, and <0, 0> for none."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import Any

import torch
from pydantic import TypeAdapter
from torch import Tensor
from transformers import AutoConfig, AutoModelForQuestionAnswering, AutoTokenizer

from questions.core.errors import UserError
from workers.runtime.catalogue import READER, checkpoint
from workers.runtime.loading import best_device
from workers.runtime.padding import in_batches, safe_dtype
from workers.runtime.papers.roles import Span

MOST_TOKENS, LONGEST_SPAN_TOKENS = 512, 30
BATCH_TOKENS = 1024
# A span starts and ends with one of these, so that it cuts through no word, formula or code.
_WHOLE = re.compile(r"\\\(.*?\\\)|`[^`]*`|\w+(?:[-'’.,/]\w+)*[%+]*|(?P<closing>\))")
_UP_TO_A_STRAY_BRACKET = re.compile(r"(?:\\\(.*?\\\)|`[^`]*`|\([^()]*\)|[^()])+")


@dataclass(frozen=True, slots=True)
class Head:
    """The layer that gives start and end logits, fitted on an encoder that stays as it is."""

    threshold: float
    bias: list[float]
    weight: list[list[float]]


HEAD = TypeAdapter(Head)


@dataclass(frozen=True, slots=True)
class Encoded:
    text: str
    inputs: dict[str, list[int]]
    starts: dict[int, int]
    ends: dict[int, int]
    """The tokens that can start and end a span, with their offsets in the text."""

    def allowed(self, length: int) -> Tensor:
        """Which <start, end> may be chosen, among ``length`` tokens."""
        starts, ends = torch.zeros(2, length, dtype=torch.bool)
        starts[list(self.starts)] = ends[list(self.ends)] = True
        spans: Tensor = (starts[:, None] & ends).triu().tril(LONGEST_SPAN_TOKENS - 1)
        spans[0, 0] = True
        return spans


def span_log_probabilities(output: Any, allowed: Tensor) -> Tensor:
    """The softmax of start logit plus end logit over all spans, flattened so that <0, 0> comes first."""
    sums: Tensor = output.start_logits.float()[:, :, None] + output.end_logits.float()[:, None, :]
    return sums.masked_fill(~allowed, -inf).flatten(1).log_softmax(1)


class SpanModel:
    def __init__(self, folder: Path, dtype: torch.dtype, head: Head | None = None) -> None:
        if AutoConfig.from_pretrained(folder).is_encoder_decoder:
            raise UserError(f"{folder} does not hold an encoder of the BERT family.")
        self.tokenizer = AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
        network = AutoModelForQuestionAnswering.from_pretrained(folder, dtype=dtype)
        self.network = network.to(best_device()).eval()
        self.threshold: float = head.threshold if head else getattr(network.config, "threshold", 0.5)
        if head:
            layer = {"weight": torch.tensor(head.weight), "bias": torch.tensor(head.bias)}
            network.qa_outputs.load_state_dict(layer)

    def find(self, pairs: Sequence[tuple[str, str]]) -> list[Span]:
        encoded = [self.encode(cue, text) for cue, text in pairs]
        lengths = [len(each.inputs["input_ids"]) for each in encoded]
        return in_batches(encoded, lengths, self._best_spans, tokens=BATCH_TOKENS)

    def encode(self, cue: str, text: str) -> Encoded:
        tokens = self.tokenizer(
            cue, text, truncation=True, max_length=MOST_TOKENS, return_offsets_mapping=True
        )
        offsets = tokens.pop("offset_mapping")
        inside = {at: offsets[at] for at, side in enumerate(tokens.sequence_ids()) if side == 1}
        wholes = list(_WHOLE.finditer(text))
        firsts = {whole.start() for whole in wholes if not whole["closing"]}
        lasts = {whole.end() for whole in wholes}
        return Encoded(
            text,
            dict(tokens),
            starts={at: start for at, (start, end) in inside.items() if start in firsts and start < end},
            ends={at: end for at, (start, end) in inside.items() if end in lasts and start < end},
        )

    def pad(self, batch: Sequence[Encoded]) -> tuple[dict[str, Tensor], Tensor]:
        """The network's inputs, and the spans that are allowed."""
        inputs = self.tokenizer.pad([each.inputs for each in batch], return_tensors="pt")
        return dict(inputs), torch.stack([each.allowed(inputs["input_ids"].shape[1]) for each in batch])

    def _best_spans(self, batch: list[Encoded]) -> Iterator[Span]:
        inputs, allowed = self.pad(batch)
        device = self.network.device
        output = self.network(**{name: values.to(device) for name, values in inputs.items()})
        for each, scores in zip(batch, span_log_probabilities(output, allowed.to(device)).cpu(), strict=True):
            best = int(scores[1:].argmax()) + 1
            if scores[best] == -inf:
                yield Span(each.text, 0, 0, probability=0.0, beats_none=False)
                continue
            first, last = divmod(best, allowed.shape[1])
            start = each.starts[first]
            end = start + len(without_stray_bracket(each.text[start : each.ends[last]]))
            yield Span(each.text, start, end, 1 - float(scores[0].exp()), bool(scores[best] > scores[0]))


def without_stray_bracket(answer: str) -> str:
    return str(_UP_TO_A_STRAY_BRACKET.findall(answer)[0].rstrip())


def load_reader() -> SpanModel:
    """Answers a question with words of the text, or finds that the text has no answer."""
    return SpanModel(checkpoint(READER).folder, safe_dtype())
