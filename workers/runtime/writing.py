"""The state of one reply while it is being written."""

from collections.abc import Callable, Collection
from math import exp
from random import Random

from workers.runtime.requests import Reply, Request


class Writing:
    def __init__(self, request: Request, prompt: list[int]) -> None:
        self.request = request
        self.tokens = prompt
        self.reply: Reply | None = None
        self._prompt_length = len(prompt)
        self._random = Random(request.seed)
        self._last_seen = {
            (a, b): at for at, (a, b) in enumerate(zip(prompt[:-2], prompt[1:-1], strict=True), 2)
        }

    def guess(self, count: int) -> list[int]:
        """What followed the last two tokens in the prompt. Replies often copy from it, and checking is cheap."""
        start = self._last_seen.get((self.tokens[-2], self.tokens[-1]))
        room = self.request.max_tokens - (len(self.tokens) - self._prompt_length) - 1
        return [] if start is None else self.tokens[start : start + min(count, room)]

    def pick(self, tokens: list[int], logits: list[float]) -> int:
        """Choose among the likeliest next tokens, which come best first."""
        temperature = self.request.temperature
        if not temperature:
            return tokens[0]
        weights = [exp((logit - logits[0]) / temperature) for logit in logits]
        return self._random.choices(tokens, weights)[0]

    def add(self, token: int, ends: Collection[int], decode: Callable[[list[int]], str]) -> None:
        if token not in ends:
            self.tokens.append(token)
        written = self.tokens[self._prompt_length :]
        text, stop, _ = decode(written).partition(self.request.stop)
        finished = token in ends or bool(stop)
        if finished or len(written) >= self.request.max_tokens:
            self.reply = Reply(text, finished)
