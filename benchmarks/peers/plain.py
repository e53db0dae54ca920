"""Plain transformers in bfloat16, one request at a time."""

import time
from collections.abc import Sequence
from random import Random

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from workers.runtime.catalogue import Checkpoint
from workers.runtime.chat import ChatFormat
from workers.runtime.requests import Choice, Request
from workers.runtime.weighing import Weighing

SAMPLED_OF_EACH_VERB = 2
DRAFT_TOKENS_IN, DRAFT_TOKENS_OUT = 256, 80


class Plain:
    def __init__(self, weights: Checkpoint) -> None:
        self._network = AutoModelForCausalLM.from_pretrained(weights.folder, dtype=torch.bfloat16).eval()
        self._tokenizer = AutoTokenizer.from_pretrained(weights.folder)
        self._chat = ChatFormat(self._tokenizer)
        self.top_tokens([0] * 8)  # Brings its weights into memory before any clock starts.

    @torch.inference_mode()
    def top_tokens(self, tokens: Sequence[int]) -> torch.Tensor:
        return self._network(torch.tensor([tokens]), use_cache=False).logits[0].argmax(1)

    def draft_seconds(self) -> float:
        started = time.perf_counter()
        self._write(list(range(DRAFT_TOKENS_IN)), DRAFT_TOKENS_OUT, min_new_tokens=DRAFT_TOKENS_OUT)
        return time.perf_counter() - started

    def estimated_seconds(self, requests: Sequence[Request | Choice]) -> float:
        """All of them would take hours. A sample of each verb is timed, and scaled by the prompts' tokens."""
        total = 0.0
        for verb in Request, Choice:
            if alike := [each for each in requests if isinstance(each, verb)]:
                sample = Random(0).sample(alike, min(SAMPLED_OF_EACH_VERB, len(alike)))
                started = time.perf_counter()
                for each in sample:
                    self._answer(each)
                total += (time.perf_counter() - started) * self._size(alike) / self._size(sample)
        return total

    def _size(self, requests: Sequence[Request | Choice]) -> int:
        return sum(len(self._chat.tokens(each.prompt)) for each in requests)

    @torch.inference_mode()
    def _answer(self, asked: Request | Choice) -> None:
        if isinstance(asked, Request):
            self._write(self._chat.tokens(asked.prompt), asked.max_tokens)
            return
        # One pass over the prompt and all the answers costs the least that weighing them could.
        weighing = Weighing([self._chat.tokens(asked.prompt, answer) for answer in asked.answers])
        endings = [token for answer in weighing.answers for token in answer[:-1]]
        tokens = torch.tensor([weighing.tokens + endings])
        self._network(tokens, use_cache=False, logits_to_keep=len(endings) + 1)

    def _write(self, tokens: list[int], most: int, **settings: int) -> None:
        self._network.generate(
            torch.tensor([tokens]), max_new_tokens=most, do_sample=False, use_cache=True, **settings
        )
