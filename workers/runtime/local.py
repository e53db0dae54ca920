"""A language model on this machine: one loop for every device."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np
import torch
from transformers import AutoTokenizer, GenerationConfig

from questions.core.errors import UserError
from workers.runtime.catalogue import GIB, Checkpoint
from workers.runtime.chat import ChatFormat
from workers.runtime.loading import best_device, load_network
from workers.runtime.reader import Reader
from workers.runtime.requests import Choice, Prompt, Reply, Request
from workers.runtime.writing import Writing

T = TypeVar("T")

CANDIDATE_TOKENS = 20
LOGIT_ROWS = 128
# Below this many rows a step waits on memory, not on arithmetic, so guessed tokens ride almost free.
FREE_ROWS = 16
LONGEST_GUESS = 6


def _shared_length(texts: Sequence[list[int]]) -> int:
    first, last = min(texts), max(texts)
    return next((at for at, token in enumerate(first) if token != last[at]), len(first))


class LocalModel:
    def __init__(self, checkpoint: Checkpoint, *, cache_bytes: int = GIB) -> None:
        self.name, self.commit = checkpoint.name, checkpoint.commit
        device = best_device()
        network = load_network(checkpoint, device)
        tokenizer = AutoTokenizer.from_pretrained(checkpoint.folder)
        if not tokenizer.chat_template:
            raise UserError(
                f"{checkpoint.name} has no chat template. Set QG_MODEL to an instruction-tuned model."
            )
        self.chat = ChatFormat(tokenizer)
        # On a CPU, longer steps spill out of its cache and are slower per token.
        self.reader = Reader(
            network, cache_bytes=cache_bytes, step_tokens=192 if device.type == "cpu" else 4096
        )
        ends = GenerationConfig.from_model_config(network.config).eos_token_id
        self._ends = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}

    def generate(self, requests: Iterable[Request]) -> Iterator[Reply]:
        writings = [
            Writing(each, self.chat.tokens(each.prompt), self.chat.decode, self._ends) for each in requests
        ]
        sizes = [(each.request.prompt, len(each.tokens) + each.request.max_tokens) for each in writings]
        for wave in self._waves(writings, sizes):
            while active := [each for each in wave if each.reply is None]:
                self._write_step(active)
            yield from (each.reply for each in wave if each.reply)

    def choose(self, choices: Iterable[Choice]) -> Iterator[tuple[float, ...]]:
        asked = [
            (each.prompt, [self.chat.tokens(each.prompt, text) for text in each.answers]) for each in choices
        ]
        sizes = []
        for prompt, texts in asked:
            shared = _shared_length(texts)
            sizes.append((prompt, shared + sum(len(text) - shared for text in texts)))
        for wave in self._waves(asked, sizes):
            yield from self._weigh(wave)

    def _waves(self, items: list[T], sizes: list[tuple[Prompt, int]]) -> Iterator[list[T]]:
        """Split work into runs that fit the cache together."""
        capacity = self.reader.tree.capacity
        wave: list[T] = []
        previous: list[int] = []
        used = 0
        for item, (prompt, size) in zip(items, sizes, strict=True):
            if size > capacity:
                raise UserError(
                    f"A text of {size:,} tokens is too long for {self.name}; the limit is {capacity:,}."
                )
            tokens = self.chat.tokens(prompt)
            new = size - _shared_length([previous, tokens])
            if used + new > capacity:
                yield wave
                wave, used, new = [], 0, size
            wave.append(item)
            used, previous = used + new, tokens
        if wave:
            yield wave

    def _write_step(self, active: list[Writing]) -> None:
        guesses = [each.guess(min(LONGEST_GUESS, max(0, FREE_ROWS // len(active) - 1))) for each in active]
        texts = [each.tokens + guess for each, guess in zip(active, guesses, strict=True)]
        paths = self.reader.read(texts, [each.request.prompt.prefix for each in active])
        slots = np.concatenate([path[-len(guess) - 1 :] for path, guess in zip(paths, guesses, strict=True)])
        best = self.reader.next_token_logits(slots).topk(CANDIDATE_TOKENS)
        rows = (
            list(zip(*row, strict=True))
            for row in zip(best.indices.tolist(), best.values.tolist(), strict=True)
        )
        for writing, guess in zip(active, guesses, strict=True):
            for guessed, candidates in [(guessed, next(rows)) for guessed in [*guess, None]]:
                if writing.advance(candidates) != guessed or writing.reply:
                    break

    def _weigh(self, asked: Sequence[tuple[Prompt, list[list[int]]]]) -> Iterator[tuple[float, ...]]:
        # An answer's last token predicts nothing, so it is never computed.
        texts = [text for _, answers in asked for text in answers]
        families = [prompt.prefix for prompt, answers in asked for _ in answers]
        starts = [_shared_length([text[:-1] for text in answers]) for _, answers in asked for _ in answers]
        paths = self.reader.read([text[:-1] for text in texts], families)
        slots = np.concatenate([path[start - 1 :] for path, start in zip(paths, starts, strict=True)])
        tokens = np.concatenate([text[start:] for text, start in zip(texts, starts, strict=True)])
        lengths = [len(text) - start for text, start in zip(texts, starts, strict=True)]
        totals = torch.stack([part.sum() for part in self._log_probabilities(slots, tokens).split(lengths)])
        for answers in totals.split([len(answers) for _, answers in asked]):
            yield tuple(answers.softmax(0).tolist())

    def _log_probabilities(self, slots: np.ndarray, tokens: np.ndarray) -> torch.Tensor:
        """Of each token coming after its slot."""
        distinct, rows = np.unique(slots, return_inverse=True)
        found = np.empty(len(slots))
        for first in range(0, len(distinct), LOGIT_ROWS):
            table = self.reader.next_token_logits(distinct[first : first + LOGIT_ROWS]).log_softmax(1)
            inside = (rows >= first) & (rows < first + LOGIT_ROWS)
            found[inside] = table[rows[inside] - first, tokens[inside]].cpu().numpy()
        return torch.from_numpy(found)
