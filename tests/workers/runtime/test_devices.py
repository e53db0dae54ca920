"""Other machines' paths, as far as they can be run here."""

from dataclasses import replace

import pytest
import torch
from transformers import AutoModelForCausalLM

from workers.runtime import int8
from workers.runtime.attention import _row_maxima
from workers.runtime.catalogue import GIB
from workers.runtime.loading import device_for
from workers.runtime.local import LocalModel
from workers.runtime.padding import in_batches
from workers.runtime.reader import Step
from workers.runtime.requests import Briefing, Prompt
from workers.runtime.token_tree import EMPTY_PATH
from workers.runtime.tuning import tuning_for


@pytest.fixture
def gpu_with(monkeypatch):
    monkeypatch.setattr("workers.runtime.loading.best_device", lambda: torch.device("cuda"))
    monkeypatch.setattr("torch.cuda.is_bf16_supported", lambda including_emulation: False)
    return lambda free: monkeypatch.setattr("torch.cuda.mem_get_info", lambda device: (free, 80 * GIB))


@pytest.mark.parametrize(("free_gib", "device"), [(1, "cpu"), (2, "cuda")])
def test_a_gpu_that_is_too_small_is_passed_over(gpu_with, tiny, free_gib, device):
    gpu_with(free_gib * GIB)
    assert device_for(tiny).type == device


@pytest.mark.parametrize(("free_gib", "cache_gib", "step_tokens"), [(5, 3, 1280), (70, 42, 8192)])
def test_a_gpu_is_given_as_much_as_it_has_room_for(gpu_with, free_gib, cache_gib, step_tokens):
    gpu_with(free_gib * GIB)
    tuning = tuning_for(torch.device("cuda"))
    assert (round(tuning.cache_bytes / GIB), tuning.step_tokens) == (cache_gib, step_tokens)
    assert tuning.cache_dtype == torch.float16


@pytest.mark.parametrize(
    ("processor", "dtype", "device"),
    [
        ("arm64", torch.bfloat16, "mps"),
        ("aarch64", torch.bfloat16, "cpu"),
        ("x86_64", torch.bfloat16, "cpu"),
        ("x86_64", torch.float32, "cpu"),
    ],
    ids=["Apple Silicon", "other Arm", "AVX-512", "AVX2"],
)
def test_each_path_stays_close_to_full_precision(tiny, monkeypatch, processor, dtype, device):
    if processor == "x86_64" and not int8.supported():
        pytest.skip("int8 layers need an x86 processor")
    monkeypatch.setattr("platform.machine", lambda: processor)
    monkeypatch.setattr("workers.runtime.loading.fast_dtype", lambda device: dtype)
    model = LocalModel(tiny, replace(tuning_for(torch.device(device)), cache_bytes=2**20))
    tokens = model.chat.tokens(Prompt(Briefing("Be brief."), "Cells divide."))
    path, step = model.reader.tree.extend(EMPTY_PATH, tokens), Step(model.reader.tree, 999)
    step.add(path[:20], 20, wanted=20)
    step.add(path, 20, wanted=len(tokens) - 20)
    found = model.reader.logits(model.reader.compute(step))
    exact = AutoModelForCausalLM.from_pretrained(tiny.folder)(torch.tensor([tokens])).logits[0]
    assert (found - exact).norm() / exact.norm() < 0.1


def test_a_small_models_batch_is_halved_until_it_fits():
    sizes = []

    def run(batch):
        if len(batch) > 3:
            raise torch.OutOfMemoryError
        sizes.append(len(batch))
        return [-number for number in batch]

    assert in_batches(range(7), [10] * 7, run, tokens=120) == [0, -1, -2, -3, -4, -5, -6]
    assert sizes == [3, 3, 1]


def test_row_maxima_from_bits_are_the_true_ones():
    rows = torch.tensor([[-3, -0.5, -torch.inf], [-9, 0.25, 2], [0, -1, -torch.inf]], dtype=torch.bfloat16)
    assert _row_maxima(rows).tolist() == [-0.5, 2, 0]
