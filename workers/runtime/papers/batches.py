"""Batches for the papers' small models."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import torch

from workers.runtime.loading import best_device, fast_dtype

Input = TypeVar("Input")
Output = TypeVar("Output")


def safe_dtype() -> torch.dtype:
    """The fastest type but float16, in which T5 overflows."""
    return torch.bfloat16 if fast_dtype(best_device()) is torch.bfloat16 else torch.float32


def in_batches(
    inputs: Sequence[Input],
    lengths: Sequence[int],
    run: Callable[[list[Input]], Iterable[Output]],
    *,
    tokens: int,
) -> list[Output]:
    """Run inputs of like length together, about ``tokens`` at a time, and return the outputs in order."""
    waiting = sorted(range(len(inputs)), key=lambda at: -lengths[at])
    outputs: dict[int, Output] = {}
    with torch.inference_mode():
        while waiting:
            size = max(1, tokens // lengths[waiting[0]])
            chosen, waiting = waiting[:size], waiting[size:]
            outputs.update(zip(chosen, run([inputs[at] for at in chosen]), strict=True))
    return [outputs[at] for at in range(len(inputs))]
