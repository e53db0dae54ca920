"""Keeps the model's threads to the cores that nothing else is using.

Its threads wait for one another after every product, so one that shares its core slows them all.
"""

import os
import time

import joblib
import psutil
import torch

LOOK_EVERY_SECONDS = 1.0
# A core that others use less than this is still worth a thread.
TOLERATED_LOAD = 0.3


class CoreShare:
    def __init__(self) -> None:
        # Unlike torch, joblib heeds a container's CPU quota.
        self._most = min(torch.get_num_threads(), joblib.cpu_count())
        self._use(self._most)
        self._seen = self._look()

    def adjust(self) -> None:
        if time.monotonic() - self._seen[0] < LOOK_EVERY_SECONDS:
            return
        (then, had_then), (now, had_now) = self._seen, self._look()
        self._seen = now, had_now
        free = (had_now - had_then) / (now - then)
        self._use(max(1, min(self._most, int(free + TOLERATED_LOAD))))

    @staticmethod
    def _use(threads: int) -> None:
        if threads != torch.get_num_threads():
            torch.set_num_threads(threads)

    @staticmethod
    def _look() -> tuple[float, float]:
        """The time, and the seconds that the cores we may use have spent on us or on nothing."""
        cores = psutil.cpu_times(percpu=True)
        allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(len(cores))
        idle = sum(each.idle + getattr(each, "iowait", 0) for at, each in enumerate(cores) if at in allowed)
        return time.monotonic(), idle + time.process_time()
