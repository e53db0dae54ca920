"""The state of one reply while it is being written."""

from collections.abc import Callable, Collection
from functools import cached_property
from itertools import pairwise
from math import exp
from random import Random

from workers.runtime.requests import Reply, Request

# A shorter token starts too many other words to be ruled out.
SHORTEST_AVOIDED_TOKEN = 4
LONGEST_GUESS = 6


class Writing:
    def __init__(
        self, request: Request, prompt: list[int], decode: Callable[[list[int]], str], ends: Collection[int]
    ) -> None:
        self.request = request
        self.tokens = prompt
        self.reply: Reply | None = None
        self._decode, self._ends = decode, ends
        self._prompt_length = len(prompt)
        self._random = Random(request.seed)

    @cached_property
    def _after(self) -> dict[tuple[int, int], int]:
        return {pair: at for at, pair in enumerate(pairwise(self.tokens[: self._prompt_length - 1]), 2)}

    def endings(self, spare_rows: int) -> list[list[int]]:
        return [self.guess(min(LONGEST_GUESS, spare_rows)) if spare_rows > 0 else []]

    def guess(self, count: int) -> list[int]:
        """What followed the last two tokens in the prompt. Replies often copy from it."""
        start = self._after.get((self.tokens[-2], self.tokens[-1]))
        room = self.request.max_tokens - (len(self.tokens) - self._prompt_length) - 1
        return [] if start is None else self.tokens[start : start + min(count, room)]

    def advance(self, candidates: list[tuple[int, float]]) -> int:
        """Add one of the likeliest next tokens, which come with their logits, best first."""
        token = self._pick(candidates)
        if token not in self._ends:
            self.tokens.append(token)
        written = self.tokens[self._prompt_length :]
        text, stop, _ = self._decode(written).partition(self.request.stop)
        finished = token in self._ends or bool(stop)
        if finished or len(written) >= self.request.max_tokens:
            self.reply = Reply(text, finished)
        return token

    def _pick(self, candidates: list[tuple[int, float]]) -> int:
        allowed = (each for each in candidates if not self._avoids(each[0]))
        if not self.request.temperature:
            return next(allowed, candidates[0])[0]
        candidates = list(allowed) or candidates
        _, top = candidates[0]
        weights = [exp((logit - top) / self.request.temperature) for _, logit in candidates]
        return self._random.choices(candidates, weights)[0][0]

    def _avoids(self, token: int) -> bool:
        if not self.request.avoid:
            return False
        piece = self._decode([token]).strip().casefold()
        long_enough = len(piece) >= SHORTEST_AVOIDED_TOKEN
        return any(
            piece.startswith(word) or (long_enough and word.startswith(piece)) for word in self.request.avoid
        )
