"""QG-Net as a converter: its files, and its beam search."""

from collections.abc import Iterator, Sequence
from math import inf
from pathlib import Path

import torch
from pydantic import TypeAdapter
from safetensors.torch import load_file, save_file

from workers.runtime.loading import best_device
from workers.runtime.padding import in_batches
from workers.runtime.papers.qgnet_network import Memory, Network, State, sentence_tensors
from workers.runtime.papers.qgnet_words import END, PADDING, START, UNKNOWN, Tagged, Vocabulary
from workers.runtime.papers.roles import Marked

WEIGHTS, WORDS = "model.safetensors", "qgnet-words.json"
BEAM, MOST_WORDS_WRITTEN, BATCH_WORDS = 15, 30, 256
_VOCABULARY = TypeAdapter(Vocabulary)


class QGNet:
    def __init__(self, vocabulary: Vocabulary, width: int) -> None:
        self.vocabulary = vocabulary
        self.network = Network(vocabulary, width).to(best_device()).eval()

    @classmethod
    def load(cls, folder: Path, dtype: torch.dtype) -> "QGNet":
        weights = load_file(folder / WEIGHTS)
        loaded = cls(
            _VOCABULARY.validate_json((folder / WORDS).read_bytes()), weights["words.weight"].shape[1]
        )
        loaded.network.load_state_dict(weights)
        loaded.network.to(dtype)
        return loaded

    def save(self, folder: Path) -> None:
        (folder / WORDS).write_bytes(_VOCABULARY.dump_json(self.vocabulary))
        # On a GPU an LSTM's weights share one buffer, which safetensors refuses.
        save_file({name: each.cpu() for name, each in self.network.state_dict().items()}, folder / WEIGHTS)

    def convert(self, sentences: Sequence[Marked]) -> list[str]:
        tagged = list(map(self.vocabulary.tagged, sentences))
        return in_batches(tagged, [len(each.ids) for each in tagged], self._search, tokens=BATCH_WORDS)

    def _search(self, sentences: list[Tagged]) -> Iterator[str]:
        """Each sentence has ``BEAM`` rows in a run. A row that has ended goes on with padding, at no cost."""
        network, device = self.network, self.network.words.weight.device
        inputs = {name: each.to(device) for name, each in sentence_tensors(sentences).items()}
        first_rows = torch.arange(len(sentences), device=device)[:, None] * BEAM
        owners = torch.arange(len(sentences) * BEAM, device=device) // BEAM
        memory, state = network.encode(**inputs)
        memory, state = Memory(*(each[owners] for each in memory)), State(*(each[owners] for each in state))
        ids, written = inputs["ids"][owners], torch.full((len(owners), 1), START, device=device)
        totals = torch.tensor([0] + [-inf] * (BEAM - 1), device=device).repeat(len(sentences), 1)
        for _ in range(MOST_WORDS_WRITTEN):
            ended = (written == END).any(1)
            if ended.all():
                break
            state, attended = network.step(network.embed(written[:, -1:], ids)[:, 0], state, memory)
            scores = network.probabilities(state.feed, attended, memory.copies).log()
            scores[:, [PADDING, START]] = scores[ended] = -inf
            scores[ended, PADDING] = 0
            totals, best = (totals.view(-1, 1) + scores).view(len(sentences), -1).topk(BEAM)
            rows, outputs = (first_rows + best // scores.shape[1]).flatten(), best.flatten() % scores.shape[1]
            most_attended = memory.copies[rows, attended[rows].argmax(1)]
            outputs = torch.where(outputs == UNKNOWN, most_attended, outputs)
            written, state = torch.cat([written[rows], outputs[:, None]], 1), State(*(s[rows] for s in state))
        per_word = totals / (written[:, 1:] != PADDING).sum(1).view_as(totals).clamp(min=1)
        for sentence, row in zip(sentences, written[first_rows[:, 0] + per_word.argmax(1)], strict=True):
            yield self.vocabulary.text([each for each in row.tolist() if each > END], sentence)
