"""Gives every token a cache slot, so that texts with the same start share the slots of that start."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Path = NDArray[np.int64]
ROOT = -1
EMPTY_PATH: Path = np.empty(0, dtype=np.int64)
FORGOTTEN_AT_ONCE = 0.1


class TokenTree:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.tokens = np.zeros(capacity, dtype=np.int64)
        self.computed = np.zeros(capacity, dtype=bool)
        self._slots: dict[tuple[int, int], int] = {}
        self._free = list(reversed(range(capacity)))
        self._holds = np.zeros(capacity, dtype=np.int64)
        self._wanted_until = np.zeros(capacity, dtype=np.int64)
        self._clock = 0

    @property
    def room(self) -> int:
        """How many slots nobody holds."""
        return self.capacity - int(np.count_nonzero(self._holds))

    def extend(self, path: Path, tokens: Sequence[int]) -> Path:
        """Return a held path with the slots of these tokens after it. They are held until released."""
        added: list[int] = []
        slot = int(path[-1]) if len(path) else ROOT
        for token in tokens:
            edge = (slot, token)
            if edge not in self._slots:
                if not self._free:
                    self._forget(sparing=added)
                fresh = self._slots[edge] = self._free.pop()
                self.tokens[fresh], self.computed[fresh], self._wanted_until[fresh] = token, False, 0
                self._clock += 1
            slot = self._slots[edge]
            added.append(slot)
        slots = np.array(added, dtype=np.int64)
        self._holds[slots] += 1
        return np.concatenate((path, slots))

    def release(self, slots: Path) -> None:
        self._holds[slots] -= 1
        self.favour(slots, turnovers=0)

    def favour(self, slots: Path, *, turnovers: int) -> None:
        """Let these outlast other slots, while the cache fills that many times over."""
        until = self._clock + turnovers * self.capacity
        self._wanted_until[slots] = np.maximum(self._wanted_until[slots], until)

    def _forget(self, *, sparing: list[int]) -> None:
        # No token is wanted or held for longer than those before it, so no child is left without its parent.
        loose = self._holds == 0
        loose[sparing] = False
        old = loose & (self._wanted_until <= np.quantile(self._wanted_until[loose], FORGOTTEN_AT_ONCE))
        self._slots = {edge: slot for edge, slot in self._slots.items() if not old[slot]}
        self._free = np.flatnonzero(old).tolist()
