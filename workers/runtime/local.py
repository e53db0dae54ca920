"""A language model on this machine: one loop for every device."""

from collections import deque
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers import AutoTokenizer, GenerationConfig

from questions.core.errors import UserError
from workers.runtime.answering import answers
from workers.runtime.batching import Batch, Result, Task, Tried
from workers.runtime.catalogue import Checkpoint
from workers.runtime.chat import ChatFormat
from workers.runtime.cores import CoreShare
from workers.runtime.loading import device_for, load_network
from workers.runtime.reader import Reader
from workers.runtime.requests import Choice, Probe, Prompt, Request
from workers.runtime.streaming import Answer, StreamingModel, Ticket
from workers.runtime.tuning import Allowance, Tuning, tuning_for
from workers.runtime.weighing import Weighing, normalised
from workers.runtime.writing import Writing

# A row of logits takes several times the memory of a row of a step.
STEP_ROWS_PER_LOGIT_ROW = 4
# The probes' cache, beside the main one.
PROBE_CACHE_SHARE = 1 / 6


@dataclass(slots=True)
class _Reading:
    """A text of which only the last token's state is wanted."""

    tokens: list[int]

    def endings(self, spare_rows: int) -> list[list[int]]:
        return [[]]


class LocalModel(StreamingModel):
    def __init__(self, checkpoint: Checkpoint, tuning: Tuning | None = None) -> None:
        self.name, self.commit = checkpoint.name, checkpoint.commit
        device = device_for(checkpoint)
        self._cores = CoreShare()
        self._network = network = load_network(checkpoint, device)
        tokenizer = AutoTokenizer.from_pretrained(checkpoint.folder)
        if not tokenizer.chat_template:
            raise UserError(
                f"{checkpoint.name} has no chat template. Set QG_MODEL to an instruction-tuned model."
            )
        self.chat = ChatFormat(tokenizer)
        self._tuning = tuning or tuning_for(device)
        self._step_tokens = Allowance(self._tuning.step_tokens)
        self.reader = Reader(network, self._tuning)
        ends = GenerationConfig.from_model_config(network.config).eos_token_id
        self._ends = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        last_norm = network.model.norm.weight.detach().to("cpu", torch.bfloat16)
        self.fingerprint = sha256(last_norm.view(torch.uint8).numpy()).hexdigest()[:12]
        """The same for these weights under any name, and on any device."""

    @cached_property
    def middle_reader(self) -> Reader:
        tuning = replace(self._tuning, cache_bytes=int(PROBE_CACHE_SHARE * self._tuning.cache_bytes))
        return Reader(self._network, tuning, depth=self._network.config.num_hidden_layers // 2)

    def serve(
        self, waiting: deque[tuple[Ticket, Request | Choice]]
    ) -> Generator[list[tuple[Ticket, Answer]], None, None]:
        full_depth: deque[tuple[Ticket, Request | Choice]] = deque()
        batch = Batch(self.reader, full_depth, self._prepare, self._conclude, self._tuning.free_rows)
        probed: list[tuple[Ticket, Prompt, Probe]] = []
        with closing(batch):
            while waiting or batch or probed:
                while waiting:
                    ticket, asked = waiting.popleft()
                    probe = asked.probe if isinstance(asked, Choice) else None
                    if probe and probe.fingerprint == self.fingerprint:
                        probed.append((ticket, asked.prompt, probe))
                    else:
                        full_depth.append((ticket, asked))
                # Probes have passes of their own, so they gather for as long as the others are full.
                if probed and not full_depth:
                    ready, probed = self._probe(probed), []
                else:
                    ready = self._step(batch)
                if ready:
                    yield ready

    def middle_states(self, prompts: Iterable[Prompt]) -> NDArray[np.float32]:
        """For each prompt, the state of its last token after half the layers, before any norm."""

        def prepare(prompt: Prompt) -> Task:
            return Task(_Reading(self.chat.tokens(prompt)), *self.chat.shared_lengths(prompt), growth=0)

        def conclude(tried: Tried, states: Tensor) -> dict[Task, NDArray[np.float32]]:
            rows = states.float().cpu().numpy()
            return {task: rows[ending.rows[0]] for task, [ending] in tried.items()}

        waiting = deque(enumerate(prompts))
        found = np.empty((len(waiting), self._network.config.hidden_size), dtype=np.float32)
        with closing(Batch(self.middle_reader, waiting, prepare, conclude)) as batch:
            while batch:
                for at, state in self._step(batch):
                    found[at] = state
        return found

    def _probe(self, probed: list[tuple[Ticket, Prompt, Probe]]) -> list[tuple[Ticket, Answer]]:
        states = self.middle_states(prompt for _, prompt, _ in probed)
        return [
            (ticket, normalised((probe.weights @ state + probe.bias).tolist()))
            for (ticket, _, probe), state in zip(probed, states, strict=True)
        ]

    def _step(self, batch: Batch[Ticket, Any, Result]) -> list[tuple[Ticket, Result]]:
        self._cores.adjust()
        return self._step_tokens.spend(batch.step)

    def _prepare(self, asked: Request | Choice) -> Task:
        shared = self.chat.shared_lengths(asked.prompt)
        if isinstance(asked, Request):
            writing = Writing(asked, self.chat.tokens(asked.prompt), self.chat.decode, self._ends)
            return Task(writing, *shared, growth=asked.max_tokens)
        weighing = Weighing([self.chat.tokens(asked.prompt, answer) for answer in asked.answers])
        return Task(weighing, *shared, growth=sum(map(len, weighing.answers)))

    def _conclude(self, tried: Tried, states: Tensor) -> dict[Task, Answer]:
        block = max(1, self._step_tokens.size // STEP_ROWS_PER_LOGIT_ROW)
        return answers(tried, states, self.reader.logits, block)
