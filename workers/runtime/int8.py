"""Linear layers with int8 weights and activations, on oneDNN's x86 kernels.

A few channels of a language model carry values far larger than the rest, and rounding to their scale wipes
the others out. So both sides of each product are first turned by the same Hadamard rotation, which spreads
those values over their neighbours and leaves the product as it was. It needs no calibration text.
"""

import math
from functools import cache

import torch
from torch import Tensor, nn

from workers.runtime.catalogue import is_x86

ROTATION_WIDTH = 64
FULL_RANGE = 127
# Without VNNI, a pair of large products is clipped. Within this range that costs less than rounding would.
RANGE_WITHOUT_VNNI = 100
ZERO_POINT = 128


def supported() -> bool:
    return is_x86() and torch.backends.mkldnn.is_available()


@cache
def weight_range() -> int:
    """The largest weight to use on this CPU, which is found by trying the largest products."""
    ones = torch.ones(ROTATION_WIDTH, ROTATION_WIDTH)
    layer = Int8Linear((ones * FULL_RANGE).to(torch.int8), ones[0], None)
    largest = layer.multiply(torch.full_like(ones, 255, dtype=torch.uint8))
    return FULL_RANGE if largest.eq(FULL_RANGE**2 * ROTATION_WIDTH).all() else RANGE_WITHOUT_VNNI


@cache
def _hadamard(width: int, dtype: torch.dtype) -> Tensor:
    matrix = torch.ones(1, 1)
    while len(matrix) < width:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    return matrix.to(dtype)


def _rotation_width(rows: Tensor) -> int:
    return math.gcd(rows.shape[-1], ROTATION_WIDTH)


def _rotate(rows: Tensor, limit: float) -> tuple[Tensor, Tensor]:
    """Return the rotated rows in float32, and for each the step that fits it within ±limit."""
    width = _rotation_width(rows)
    turned = (rows.reshape(-1, width) @ _hadamard(width, rows.dtype)).view(-1, rows.shape[-1]).float()
    largest = torch.maximum(turned.amax(1, keepdim=True), -turned.amin(1, keepdim=True))
    return turned, largest.clamp_min_(1e-12).div_(limit)


def quantise(weight: Tensor) -> tuple[Tensor, Tensor]:
    """Return int8 weights and a scale for each output channel."""
    parts, scales = [], []
    for rows in weight.split(512):
        turned, step = _rotate(rows.float(), weight_range())
        parts.append(turned.div_(step).round_().to(torch.int8))
        scales.append(step[:, 0] / _rotation_width(rows))
    return torch.cat(parts), torch.cat(scales)


class ActivationQuantiser:
    """Remembers its last input, because the query, key and value layers all receive the same one."""

    def __init__(self) -> None:
        self._last: tuple[Tensor, Tensor, Tensor] | None = None

    def __call__(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        if self._last is None or self._last[0] is not inputs:
            # The step is rounded to the inputs' type, which can shrink it by one part in 256.
            turned, step = _rotate(inputs, FULL_RANGE - 0.5)
            step = step.to(inputs.dtype)
            # The cast rounds down, so half a step is added with the zero point. It is faster by way of int16.
            shifted = turned.mul_(step.float().reciprocal()).add_(ZERO_POINT + 0.5)
            self._last = inputs, shifted.to(torch.int16).to(torch.uint8), step
        return self._last[1:]


class Int8Linear(nn.Module):
    def __init__(
        self,
        weight: Tensor,
        scales: Tensor,
        bias: Tensor | None,
        quantiser: ActivationQuantiser | None = None,
        output: torch.dtype = torch.float32,
    ) -> None:
        super().__init__()
        self._packed = torch.ops.onednn.qlinear_prepack(weight, None)
        self._scales = scales.clone()
        self._zero_points = torch.zeros(len(scales), dtype=torch.int64)
        self._bias = bias
        self._quantiser = quantiser or ActivationQuantiser()
        self._output = output

    def multiply(self, rows: Tensor) -> Tensor:
        weights = (self._packed, self._scales, self._zero_points)
        product: Tensor = torch.ops.onednn.qlinear_pointwise(
            rows, 1.0, ZERO_POINT, *weights, None, 1.0, 0, self._output, "none", [], ""
        )
        return product

    def forward(self, inputs: Tensor) -> Tensor:
        rows, step = self._quantiser(inputs)
        outputs = self.multiply(rows).mul_(step.to(self._output))
        if self._bias is not None:
            outputs += self._bias
        return outputs.view(*inputs.shape[:-1], -1)
