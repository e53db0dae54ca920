"""Gives every token a cache slot, so that texts with the same start share the slots of that start."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Path = NDArray[np.int64]
ROOT = -1


class TokenTree:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.tokens = np.zeros(capacity, dtype=np.int64)
        self.computed = np.zeros(capacity, dtype=bool)
        self._slots: dict[tuple[int, int], int] = {}
        self._free = list(reversed(range(capacity)))
        self._last_used = np.zeros(capacity, dtype=np.int64)
        self._clock = 0

    def place(self, texts: Sequence[Sequence[int]]) -> list[Path]:
        """Return the slots of each text's tokens. They hold until the next call."""
        self._clock += 1
        return [self._place(text) for text in texts]

    def _place(self, text: Sequence[int]) -> Path:
        path: list[int] = []
        slot = ROOT
        for token in text:
            edge = (slot, token)
            if edge not in self._slots:
                if not self._free:
                    self._last_used[path] = self._clock
                    self._forget_oldest()
                fresh = self._slots[edge] = self._free.pop()
                self.tokens[fresh], self.computed[fresh] = token, False
            slot = self._slots[edge]
            path.append(slot)
        self._last_used[path] = self._clock
        return np.array(path, dtype=np.int64)

    def _forget_oldest(self) -> None:
        # Using a token uses all before it, so a cut by age never leaves a child without its parent.
        cut = min(int(np.quantile(self._last_used, 0.25)), self._clock - 1)
        old = self._last_used <= cut
        if not old.any():
            raise MemoryError(f"The texts of one step need more than the cache's {self.capacity} tokens.")
        self._slots = {edge: slot for edge, slot in self._slots.items() if not old[slot]}
        self._free = np.flatnonzero(old).tolist()
