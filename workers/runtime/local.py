"""A language model on this machine: one loop for every device."""

from collections import deque
from collections.abc import Generator
from contextlib import closing

from transformers import AutoTokenizer, GenerationConfig

from questions.core.errors import UserError
from workers.runtime.batching import Batch, Task
from workers.runtime.catalogue import Checkpoint
from workers.runtime.chat import ChatFormat
from workers.runtime.loading import best_device, load_network
from workers.runtime.reader import Reader
from workers.runtime.requests import Choice, Request
from workers.runtime.streaming import Answer, StreamingModel, Ticket
from workers.runtime.tuning import Allowance, Tuning, tuning_for
from workers.runtime.weighing import Weighing
from workers.runtime.writing import Writing


class LocalModel(StreamingModel):
    def __init__(self, checkpoint: Checkpoint, tuning: Tuning | None = None) -> None:
        self.name, self.commit = checkpoint.name, checkpoint.commit
        device = best_device()
        network = load_network(checkpoint, device)
        tokenizer = AutoTokenizer.from_pretrained(checkpoint.folder)
        if not tokenizer.chat_template:
            raise UserError(
                f"{checkpoint.name} has no chat template. Set QG_MODEL to an instruction-tuned model."
            )
        tuning = tuning or tuning_for(device)
        self.chat = ChatFormat(tokenizer)
        self.reader = Reader(network, tuning)
        self._step_tokens, self._free_rows = Allowance(tuning.step_tokens), tuning.free_rows
        ends = GenerationConfig.from_model_config(network.config).eos_token_id
        self._ends = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}

    def serve(
        self, waiting: deque[tuple[Ticket, Request | Choice]]
    ) -> Generator[list[tuple[Ticket, Answer]], None, None]:
        with closing(Batch(self.reader, waiting, self._prepare, self._free_rows)) as batch:
            while batch:
                if ready := self._step_tokens.spend(batch.step):
                    yield ready

    def _prepare(self, asked: Request | Choice) -> Task:
        work: Writing | Weighing
        if isinstance(asked, Request):
            work = Writing(asked, self.chat.tokens(asked.prompt), self.chat.decode, self._ends)
            growth = asked.max_tokens
        else:
            work = Weighing([self.chat.tokens(asked.prompt, answer) for answer in asked.answers])
            growth = sum(map(len, work.answers))
        size, capacity = len(work.tokens) + growth, self.reader.tree.capacity
        if size > capacity:
            raise UserError(
                f"A text of {size:,} tokens is too long for {self.name}; the limit is {capacity:,}."
            )
        return Task(work, *self.chat.shared_lengths(asked.prompt), growth)
