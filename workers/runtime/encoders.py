"""The two small models: one places texts by meaning, and one says whether a text follows from another."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from workers.runtime.catalogue import Checkpoint
from workers.runtime.loading import best_device, fast_dtype
from workers.runtime.padding import in_batches
from workers.runtime.requests import Span
from workers.runtime.vectors import VectorStore

T = TypeVar("T")

BATCH_TOKENS = 1024
# Later layers hold what the whole sentence is about, and little of the part that a word plays in it.
SPAN_LAYER = 4


class _Encoder:
    def __init__(self, checkpoint: Checkpoint, kind: Any, max_tokens: int) -> None:
        device = best_device()
        self._tokenizer = AutoTokenizer.from_pretrained(checkpoint.folder)
        self._network = kind.from_pretrained(checkpoint.folder, dtype=fast_dtype(device)).to(device).eval()
        self._max_tokens = max_tokens

    def _in_batches(self, inputs: list[Any], run: Callable[[list[int], Any, Any], Iterable[T]]) -> list[T]:
        """``run`` is given a batch's positions among the inputs, its padded tokens and its encodings."""
        tokens = self._tokenizer(
            inputs, truncation=True, max_length=self._max_tokens, split_special_tokens=True
        )

        def run_padded(chosen: list[int]) -> Iterable[T]:
            batch = {name: [column[at] for at in chosen] for name, column in tokens.items()}
            padded = self._tokenizer.pad(batch, return_tensors="pt").to(self._network.device)
            return run(chosen, padded, [tokens[at] for at in chosen])

        lengths = [len(ids) for ids in tokens["input_ids"]]
        return in_batches(range(len(inputs)), lengths, run_padded, tokens=BATCH_TOKENS)

    def _run(self, inputs: list[Any], read: Callable[[Any, Tensor], Tensor]) -> NDArray[np.float32]:
        """A row for each input, in the order given."""

        def run(_chosen: list[int], padded: Any, _encodings: Any) -> list[Any]:
            return list(read(self._network(**padded), padded["attention_mask"]).cpu().numpy())

        return np.array(self._in_batches(inputs, run), dtype=np.float32)


class SentenceEmbedder(_Encoder):
    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__(checkpoint, AutoModel, max_tokens=128)
        self.commit = checkpoint.commit
        self._store = VectorStore(checkpoint.derived, self._network.config.hidden_size)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self._store.fetch(texts, lambda new: self._run(new, self._mean))

    def embed_spans(self, spans: Sequence[Span]) -> NDArray[np.float32]:
        return self._store.fetch(spans, self._read_spans)

    def _read_spans(self, spans: list[Span]) -> NDArray[np.float32]:
        rows_of: defaultdict[str, list[int]] = defaultdict(list)
        for row, span in enumerate(spans):
            rows_of[span.text].append(row)
        texts = list(rows_of)
        vectors = np.zeros((len(spans), self._network.config.hidden_size), dtype=np.float32)

        def fill(chosen: list[int], padded: Any, encodings: Any) -> list[int]:
            layer = self._network(**padded, output_hidden_states=True).hidden_states[SPAN_LAYER]
            for at, states, encoding in zip(chosen, layer.float().cpu().numpy(), encodings, strict=True):
                starts, ends = np.array(encoding.offsets).T
                for row in rows_of[texts[at]]:
                    inside = np.flatnonzero((ends > spans[row].start) & (starts < spans[row].end))
                    vectors[row] = states[inside].sum(0) / max(1, len(inside))
            return chosen

        self._in_batches(texts, fill)
        return vectors

    @staticmethod
    def _mean(output: Any, mask: Tensor) -> Tensor:
        return torch.nn.functional.normalize((output.last_hidden_state.float() * mask[..., None]).sum(1))


class InferenceModel(_Encoder):
    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__(checkpoint, AutoModelForSequenceClassification, max_tokens=384)

    def entailment(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each premise and claim, the probability that the claim follows from the premise."""
        if not pairs:
            return []
        label = self._network.config.label2id["entailment"]
        found = self._run(list(pairs), lambda output, _: output.logits.float().softmax(1)[:, label])
        return list(map(float, found))
