"""QG-Net's network (Wang et al., 2018): a BiLSTM encoder, and a decoder that attends and copies."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from workers.runtime.papers.qgnet_words import PADDING, START, TAG_COUNTS, Tagged, Vocabulary

LAYERS, TAG_WIDTH, DROPOUT = 2, 16, 0.3


class Memory(NamedTuple):
    """The sentences as the decoder sees them."""

    values: Tensor
    keys: Tensor
    copies: Tensor


class State(NamedTuple):
    hidden: Tensor
    cell: Tensor
    """Sentence by layer by width."""
    feed: Tensor
    """The last step's attentional output, which is fed to the next."""


def padded(rows: Sequence[Sequence[int] | Sequence[tuple[int, ...]]]) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=PADDING)


def sentence_tensors(sentences: Sequence[Tagged]) -> dict[str, Tensor]:
    return {name: padded([getattr(each, name) for each in sentences]) for name in ("ids", "tags", "copies")}


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary, width: int) -> None:
        """``width`` is that of a word vector and of each direction of the encoder."""
        super().__init__()
        wide = 2 * width
        self.writable = vocabulary.writable
        self.words = nn.Embedding(len(vocabulary.words), width)
        self.tags = nn.ModuleList(nn.Embedding(count, TAG_WIDTH) for count in TAG_COUNTS)
        read = width + TAG_WIDTH * len(TAG_COUNTS)
        self.encoder = nn.LSTM(read, width, LAYERS, batch_first=True, dropout=DROPOUT, bidirectional=True)
        self.decoder = nn.ModuleList(
            nn.LSTMCell(wide if layer else wide + width, wide) for layer in range(LAYERS)
        )
        self.attention = nn.Linear(wide, wide, bias=False)
        self.combine = nn.Linear(2 * wide, wide, bias=False)
        self.gate = nn.Linear(wide, 1)
        self.generator = nn.Linear(wide, vocabulary.writable)
        self.dropout = nn.Dropout(DROPOUT)
        nn.init.normal_(self.words.weight, std=0.3)

    def forward(self, ids: Tensor, tags: Tensor, copies: Tensor, labels: Tensor) -> dict[str, Tensor]:
        """The mean loss of writing the labels."""
        memory, state = self.encode(ids, tags, copies)
        feeds, weights = [], []
        for previous in self.embed(nn.functional.pad(labels[:, :-1], (1, 0), value=START), ids).unbind(1):
            state, attended = self.step(previous, state, memory)
            feeds.append(state.feed)
            weights.append(attended)
        real = labels != PADDING
        copies = copies[:, None].expand(-1, labels.shape[1], -1)
        found = self.probabilities(torch.stack(feeds, 1)[real], torch.stack(weights, 1)[real], copies[real])
        return {"loss": -found.gather(1, labels[real][:, None]).clamp(min=1e-12).log().mean()}

    def encode(self, ids: Tensor, tags: Tensor, copies: Tensor) -> tuple[Memory, State]:
        parts = [self.words(ids), *(table(tags[..., at]) for at, table in enumerate(self.tags))]
        lengths = (ids != PADDING).sum(1).cpu()
        packed = pack_padded_sequence(torch.cat(parts, 2), lengths, batch_first=True, enforce_sorted=False)
        read, last = self.encoder(packed)
        values = pad_packed_sequence(read, batch_first=True)[0]
        hidden, cell = (each.transpose(0, 1).reshape(len(ids), LAYERS, -1) for each in last)
        return Memory(values, self.attention(values), copies), State(
            hidden, cell, torch.zeros_like(hidden[:, 0])
        )

    def embed(self, outputs: Tensor, ids: Tensor) -> Tensor:
        """The vectors of outputs, each of which is a word or a copy of one of the sentence's ``ids``."""
        copied = ids.gather(1, (outputs - self.writable).clamp(min=0))
        vectors: Tensor = self.words(torch.where(outputs < self.writable, outputs, copied))
        return vectors

    def step(self, previous: Tensor, state: State, memory: Memory) -> tuple[State, Tensor]:
        """The next state, and its attention to each word."""
        output, hiddens, cells = torch.cat([previous, state.feed], 1), [], []
        for at, layer in enumerate(self.decoder):
            read = self.dropout(output) if at else output
            output, cell = layer(read, (state.hidden[:, at], state.cell[:, at]))
            hiddens.append(output)
            cells.append(cell)
        scores = (output[:, None] @ memory.keys.mT)[:, 0].float()
        attended = scores.masked_fill(memory.copies == PADDING, -inf).softmax(1)
        context = (attended[:, None].to(memory.values.dtype) @ memory.values)[:, 0]
        feed = self.dropout(self.combine(torch.cat([context, output], 1)).tanh())
        return State(torch.stack(hiddens, 1), torch.stack(cells, 1), feed), attended

    def probabilities(self, feed: Tensor, attended: Tensor, copies: Tensor) -> Tensor:
        """Over the writable words, and then the sentence's places. A gate mixes writing with copying."""
        copying = self.gate(feed).float().sigmoid()
        written = (1 - copying) * self.generator(feed).float().softmax(1)
        return nn.functional.pad(written, (0, copies.shape[1])).scatter_add(1, copies, copying * attended)
