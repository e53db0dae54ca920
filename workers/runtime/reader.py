"""Runs a transformers model over many texts at once, computing each shared token only once.

The new tokens of all texts go through the model as one unpadded row. Our attention function keeps their keys
and values in the slots of a token tree, and lets each token see only the tokens before it in its own text.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

from workers.runtime.cores import CoreShare
from workers.runtime.token_tree import Path, TokenTree

ATTENTION = "token_tree"
BLOCK_ROWS = 128
# Kernels are built for each shape, so the number of keys is rounded up to a multiple of this.
KEY_STEP = 32


@dataclass(frozen=True, slots=True)
class _Stretch:
    """Tokens of one text that are still to be computed: from ``start`` to the end of ``path``."""

    path: Path
    start: int
    family: Hashable


@dataclass(frozen=True, slots=True)
class _Group:
    """Neighbouring queries of a step, where the keys that any of them sees are kept, and which sees which."""

    rows: slice
    cache_rows: Tensor
    mask: Tensor


@dataclass(frozen=True, slots=True)
class _Step:
    cache: Tensor
    slots: Tensor
    groups: list[_Group]


def _attend(
    layer: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    _mask: None,
    *,
    step: _Step,
    scaling: float,
    **_: Any,
) -> tuple[Tensor, None]:
    cache = step.cache[layer.layer_idx]
    cache[:, :, step.slots] = torch.cat((key, value))
    heads, count, width = query.shape[1:]
    key_heads = key.shape[1]
    # Heads that share a key head become rows of one head, so its keys are read once.
    queries = query[0].unflatten(0, (key_heads, -1)).transpose(1, 2).flatten(1, 2)
    mixed = []
    for group in step.groups:
        keys, values = cache.view(-1, width).index_select(0, group.cache_rows).view(2, key_heads, -1, width)
        mixed += _mix(queries[:, group.rows], keys, values, group.mask, scaling)
    by_token = torch.cat(mixed, dim=1).unflatten(1, (count, -1)).transpose(0, 1)
    return by_token.reshape(1, count, heads, width), None


def _mix(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor, scale: float) -> list[Tensor]:
    if queries.device.type != "cpu":
        return [scaled_dot_product_attention(queries[None], keys[None], values[None], mask, scale=scale)[0]]
    # On a CPU two plain products, in blocks that fit its cache, are three times as fast as the fused kernel.
    blocks = zip(queries.split(BLOCK_ROWS, dim=1), mask.split(BLOCK_ROWS), strict=True)
    return [torch.baddbmm(bias, rows, keys.mT, alpha=scale).softmax(-1) @ values for rows, bias in blocks]


AttentionInterface.register(ATTENTION, _attend)


class Reader:
    def __init__(self, network: Any, *, cache_bytes: int, step_tokens: int) -> None:
        network.set_attn_implementation(ATTENTION)
        self._network = network
        self._step_tokens = step_tokens
        config = network.config
        self._device, dtype = network.device, network.dtype
        width = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
        self._heads_per_key = config.num_attention_heads // config.num_key_value_heads
        token_bytes = config.num_hidden_layers * 2 * config.num_key_value_heads * width * dtype.itemsize
        self.tree = TokenTree(cache_bytes // token_bytes)
        shape = (config.num_hidden_layers, 2, config.num_key_value_heads, self.tree.capacity, width)
        self._cache = torch.empty(shape, dtype=dtype, device=self._device)
        self._states = torch.empty((self.tree.capacity, config.hidden_size), dtype=dtype, device=self._device)
        self._cores = CoreShare()
        self.tokens_computed = 0

    @torch.inference_mode()
    def read(self, texts: Sequence[Sequence[int]], families: Sequence[Hashable]) -> list[Path]:
        """Compute what is new in the texts. Those of one family have most of their tokens in common."""
        paths = self.tree.place(texts)
        for stretches in self._steps(paths, families):
            self._cores.adjust()
            self._compute(stretches)
        return paths

    @torch.inference_mode()
    def next_token_logits(self, slots: Path) -> Tensor:
        logits: Tensor = self._network.lm_head(self._states[self._tensor(slots)])
        return logits.float()

    def _steps(self, paths: list[Path], families: Sequence[Hashable]) -> Iterator[list[_Stretch]]:
        planned = self.tree.computed.copy()
        stretches, room = [], self._step_tokens
        for path, family in zip(paths, families, strict=True):
            start = int(planned[path].sum())
            planned[path] = True
            while start < len(path):
                end = min(len(path), start + room)
                stretches.append(_Stretch(path[:end], start, family))
                start, room = end, room - (end - start)
                if not room:
                    yield stretches
                    stretches, room = [], self._step_tokens
        if stretches:
            yield stretches

    def _compute(self, stretches: list[_Stretch]) -> None:
        slots = np.concatenate([each.path[each.start :] for each in stretches])
        positions = np.concatenate([np.arange(each.start, len(each.path)) for each in stretches])
        groups: list[_Group] = []
        # A GPU would rather mask out other families' tokens than launch a kernel for each family.
        for _, family in groupby(stretches, lambda each: each.family if self._device.type == "cpu" else None):
            groups.append(self._group(list(family), first_row=groups[-1].rows.stop if groups else 0))
        step = _Step(self._cache, self._tensor(slots), groups)
        self._states[step.slots] = self._network.model(
            input_ids=self._tensor(self.tree.tokens[slots])[None],
            position_ids=self._tensor(positions)[None],
            use_cache=False,
            step=step,
        ).last_hidden_state[0]
        self.tree.computed[slots] = True
        self.tokens_computed += len(slots)

    def _group(self, stretches: list[_Stretch], *, first_row: int) -> _Group:
        slots = np.unique(np.concatenate([each.path for each in stretches]))
        padded = np.resize(slots, len(slots) + -len(slots) % KEY_STEP)
        blocks = []
        for each in stretches:
            length = len(each.path)
            block = np.full((length - each.start, len(padded)), -np.inf, dtype=np.float32)
            earlier = np.tri(length - each.start, length, each.start, dtype=bool)
            block[:, np.searchsorted(slots, each.path)] = np.where(earlier, 0, -np.inf)
            blocks.append(block)
        mask = self._tensor(np.concatenate(blocks).repeat(self._heads_per_key, axis=0)).to(self._cache.dtype)
        head_starts = np.arange(2 * self._cache.shape[2]) * self.tree.capacity
        cache_rows = self._tensor(np.add.outer(head_starts, padded).ravel())
        return _Group(slice(first_row, first_row + len(mask)), cache_rows, mask)

    def _tensor(self, array: np.ndarray[Any, Any]) -> Tensor:
        return torch.from_numpy(array).to(self._device)
