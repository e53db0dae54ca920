"""Drafts a second against transformers' batched ``generate``: 256 tokens in and 80 out, none of them shared.

The weights are random, in the default model's shape, so nothing is downloaded and no text is decoded.
"""

import time
from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers import AutoModelForCausalLM, SmolLM3Config

from benchmarks.figures import Figure
from benchmarks.peers.plain import DRAFT_TOKENS_IN, DRAFT_TOKENS_OUT
from workers.runtime.answering import answers
from workers.runtime.attention import FUSED_KERNELS
from workers.runtime.batching import Batch, Task
from workers.runtime.gpus import drafts_that_fill_the_gpu
from workers.runtime.loading import best_device, fast_dtype
from workers.runtime.local import STEP_ROWS_PER_LOGIT_ROW
from workers.runtime.reader import Reader
from workers.runtime.requests import Briefing, Prompt, Request
from workers.runtime.tuning import Allowance, tuning_for
from workers.runtime.writing import Writing

REQUEST = Request(Prompt(Briefing(""), ""), DRAFT_TOKENS_OUT)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--batch", type=int, default=256, help="for transformers")
    parser.add_argument("--drafts", type=int, help="for ours; by default a worker's batch")
    parser.add_argument(
        "--shape", nargs="+", default=[], metavar="NAME=N", help="changes to the model's shape"
    )


def run(arguments: Namespace) -> Iterator[Figure]:
    device = best_device()
    changes = {name: int(value) for name, value in (each.split("=") for each in arguments.shape)}
    config = SmolLM3Config(**changes, bos_token_id=None, eos_token_id=None, pad_token_id=0)
    with device:
        network = AutoModelForCausalLM.from_config(config, dtype=fast_dtype(device)).eval()
    name = torch.cuda.get_device_name() if device.type == "cuda" else device.type
    plain = _rate(partial(_plain, network), arguments.batch, config.vocab_size)
    yield Figure(f"plain generate on {name}, {arguments.batch} at once", plain, "drafts/s")
    if device.type == "cuda":
        torch.cuda.empty_cache()
    drafts = arguments.drafts or drafts_that_fill_the_gpu() or arguments.batch
    ours = _rate(_our_engine(network), drafts, config.vocab_size)
    yield Figure(f"ours, {drafts} at once", ours, "drafts/s")
    yield Figure("ours against plain", ours / plain, "x", at_least=2)


def _rate(write: Callable[[torch.Tensor], None], drafts: int, vocabulary: int) -> float:
    """Of a second round, on new prompts."""
    for prompts in torch.randint(1, vocabulary, (2, drafts, DRAFT_TOKENS_IN)):
        started = time.perf_counter()
        write(prompts)
    return drafts / (time.perf_counter() - started)


def _plain(network: Any, prompts: torch.Tensor) -> None:
    # Its default, cuDNN's attention, is four times slower on lengths that it has not seen.
    with sdpa_kernel([SDPBackend.FLASH_ATTENTION, *FUSED_KERNELS]):
        network.generate(prompts.to(network.device), max_new_tokens=DRAFT_TOKENS_OUT, use_cache=True).cpu()


def _our_engine(network: Any) -> Callable[[torch.Tensor], None]:
    tuning = tuning_for(network.device)
    reader, step_tokens = Reader(network, tuning), Allowance(tuning.step_tokens)
    conclude = partial(answers, logits=reader.logits, block=tuning.step_tokens // STEP_ROWS_PER_LOGIT_ROW)

    def prepare(tokens: list[int]) -> Task:
        return Task(Writing(REQUEST, tokens, lambda _: "", ends=()), 0, 0, DRAFT_TOKENS_OUT)

    def write(prompts: torch.Tensor) -> None:
        batch = Batch(reader, deque(enumerate(prompts.tolist())), prepare, conclude, tuning.free_rows)
        while batch:
            step_tokens.spend(batch.step)

    return write
