"""Batches for the small models, which pad their inputs."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import torch

from workers.runtime.loading import best_device, fast_dtype
from workers.runtime.tuning import Allowance

Input = TypeVar("Input")
Output = TypeVar("Output")

TIMES_MORE_ON_A_GPU = 16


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
    """Run inputs of like length together, and return the outputs in order. A CPU takes ``tokens`` at once."""
    allowance = Allowance(tokens * (TIMES_MORE_ON_A_GPU if best_device().type == "cuda" else 1))
    waiting = sorted(range(len(inputs)), key=lambda at: -lengths[at])
    outputs: dict[int, Output] = {}

    def run_longest(tokens: int) -> None:
        chosen = waiting[: max(1, tokens // lengths[waiting[0]])]
        outputs.update(zip(chosen, run([inputs[at] for at in chosen]), strict=True))
        del waiting[: len(chosen)]

    with torch.inference_mode():
        while waiting:
            allowance.spend(run_longest)
    return [outputs[at] for at in range(len(inputs))]
