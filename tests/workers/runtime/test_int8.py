import os
import subprocess
import sys

import pytest
import torch
from transformers import AutoModelForCausalLM

from workers.runtime import int8
from workers.runtime.loading import load_network

pytestmark = pytest.mark.skipif(not int8.supported(), reason="int8 layers need an x86 processor")


def error_with_outliers():
    torch.manual_seed(0)
    weight, bias, inputs = torch.randn(96, 512), torch.randn(96), torch.randn(2, 7, 512)
    inputs[..., 5] *= 200
    weight[:, 5] /= 200
    exact = inputs @ weight.T + bias
    return float((int8.Int8Linear(*int8.quantise(weight), bias)(inputs) - exact).norm() / exact.norm())


def test_an_outlier_channel_does_not_wipe_out_the_others():
    assert error_with_outliers() < 0.1


def test_a_processor_without_vnni_gets_weights_that_seldom_overflow():
    script = (
        "from tests.workers.runtime.test_int8 import *; print(int8.weight_range(), error_with_outliers())"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"}
    )
    limit, error = map(float, printed.split())
    assert limit == int8.RANGE_WITHOUT_VNNI
    assert error < 0.11


def test_the_quantised_model_is_close_to_the_original_and_is_kept_on_disk(tiny, monkeypatch):
    tokens = torch.arange(60)[None]
    exact = AutoModelForCausalLM.from_pretrained(tiny.folder)(tokens).logits
    first = load_network(tiny, torch.device("cpu"))(tokens).logits
    monkeypatch.delattr(int8, "quantise")
    assert torch.equal(load_network(tiny, torch.device("cpu"))(tokens).logits, first)
    assert (first - exact).norm() / exact.norm() < 0.1
