"""Keeps the model's threads to the cores that nothing else is using.

Its threads wait for one another after every product, so one that shares its core slows them all.
"""

import time

import psutil
import torch

LOOK_EVERY_SECONDS = 1.0
# A core that others use less than this is still worth a thread.
TOLERATED_LOAD = 0.3


class CoreShare:
    def __init__(self) -> None:
        self._most = torch.get_num_threads()
        self._seen = self._look()

    def adjust(self) -> None:
        if time.monotonic() - self._seen[0] < LOOK_EVERY_SECONDS:
            return
        (then, others_then), (now, others_now) = self._seen, self._look()
        self._seen = now, others_now
        free = (psutil.cpu_count() or 1) - (others_now - others_then) / (now - then)
        threads = max(1, min(self._most, int(free + TOLERATED_LOAD)))
        if threads != torch.get_num_threads():
            torch.set_num_threads(threads)

    @staticmethod
    def _look() -> tuple[float, float]:
        """The time, and the CPU seconds that other processes have used."""
        busy = psutil.cpu_times()
        return time.monotonic(), busy.user + busy.nice + busy.system - time.process_time()
