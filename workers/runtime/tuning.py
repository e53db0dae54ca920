"""The sizes of work that suit each kind of device."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import torch

from workers.runtime.catalogue import GIB
from workers.runtime.loading import fast_dtype

T = TypeVar("T")

# Of a GPU's free memory. The rest is for the helper models, and for what a step computes.
CACHE_SHARE = 0.6
LONGEST_GPU_STEP = 8192
GPU_STEP_TOKENS_PER_GIB = 256


@dataclass(frozen=True, slots=True)
class Tuning:
    cache_bytes: int
    step_tokens: int
    """How many tokens go through the model at once."""
    free_rows: int
    """Up to this many, a step waits on memory or on launches, so guessed tokens ride almost free."""
    fused_attention: bool
    cache_dtype: torch.dtype = torch.bfloat16


def tuning_for(device: torch.device) -> Tuning:
    """Call it once the weights are on the device, since a GPU's share is of the memory that they leave."""
    if device.type == "cpu":
        return Tuning(GIB, step_tokens=256, free_rows=16, fused_attention=False)
    if device.type != "cuda":  # Apple's GPU shares its memory with everything else.
        return Tuning(GIB, step_tokens=512, free_rows=16, fused_attention=True)
    free, _ = torch.cuda.mem_get_info(device)
    step_tokens = min(LONGEST_GPU_STEP, GPU_STEP_TOKENS_PER_GIB * free // GIB)
    return Tuning(
        int(CACHE_SHARE * free),
        step_tokens,
        free_rows=256,
        fused_attention=True,
        cache_dtype=fast_dtype(device),
    )


class Allowance:
    """A size of work, halved for good whenever the device runs out of memory."""

    def __init__(self, size: int) -> None:
        self.size = size

    def spend(self, work: Callable[[int], T]) -> T:
        while self.size:
            try:
                return work(self.size)
            except torch.OutOfMemoryError:
                self.size //= 2
        self.size = 1
        raise MemoryError("The device has no memory left for even the smallest batch.")
