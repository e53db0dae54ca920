"""The two small models: one places texts by meaning, and one says whether a text follows from another."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from workers.runtime.catalogue import Checkpoint
from workers.runtime.loading import best_device, fast_dtype

BATCH_TOKENS = 1024


class _Encoder:
    def __init__(self, checkpoint: Checkpoint, kind: Any, max_tokens: int) -> None:
        device = best_device()
        self._tokenizer = AutoTokenizer.from_pretrained(checkpoint.folder)
        self._network = kind.from_pretrained(checkpoint.folder, dtype=fast_dtype(device)).to(device).eval()
        self._max_tokens = max_tokens

    @torch.inference_mode()
    def _run(self, inputs: list[Any], read: Callable[[Any, Tensor], Tensor]) -> NDArray[np.float32]:
        """Run inputs of like length together, and return a row for each in the order given."""
        tokens = self._tokenizer(
            inputs, truncation=True, max_length=self._max_tokens, split_special_tokens=True
        )
        lengths = [len(ids) for ids in tokens["input_ids"]]
        longest_first = np.argsort(lengths)[::-1]
        rows, done = [], 0
        while done < len(inputs):
            chosen = longest_first[done : done + max(1, BATCH_TOKENS // lengths[longest_first[done]])]
            batch = {name: [column[at] for at in chosen] for name, column in tokens.items()}
            padded = self._tokenizer.pad(batch, return_tensors="pt").to(self._network.device)
            rows.append(read(self._network(**padded), padded["attention_mask"]).cpu())
            done += len(chosen)
        return np.asarray(torch.cat(rows), dtype=np.float32)[np.argsort(longest_first)]


class SentenceEmbedder(_Encoder):
    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__(checkpoint, AutoModel, max_tokens=128)
        self._known: dict[str, NDArray[np.float32]] = {}

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit vector for each text."""
        if len(self._known) > 50_000:
            self._known.clear()
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            self._known.update(zip(new, self._run(new, self._mean), strict=True))
        vectors = np.array([self._known[text] for text in texts], dtype=np.float32)
        return vectors.reshape(len(texts), self._network.config.hidden_size)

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
