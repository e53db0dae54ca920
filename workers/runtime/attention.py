"""Attention for one unpadded row of tokens from many texts, whose keys and values lie in a token tree.

Stretches of like length form a batch, in which each sees its own text. On a CPU the briefing that texts share
is taken apart from that: all their tokens attend to it in one product, and the two parts are then merged.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

from workers.runtime.token_tree import Path

NAME = "token_tree"
# Kernels are built for each shape, so the number of keys is rounded up to a multiple of this.
KEY_STEP = 32
# Not cuDNN's, which is built anew for every length.
FUSED_KERNELS = [SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


@dataclass(frozen=True, slots=True)
class Stretch:
    """Tokens of one text that a step computes: from ``start`` to the end of ``path``."""

    path: Path
    start: int
    briefing_length: int

    def __len__(self) -> int:
        return len(self.path) - self.start


@dataclass(frozen=True, slots=True)
class _Batch:
    rows: int
    cache_rows: Tensor
    """By key or value, key head, text and token."""
    mask: Tensor


@dataclass(frozen=True, slots=True)
class _Family:
    """The stretches that start with one briefing."""

    rows: int
    briefing: _Batch | None
    batches: list[_Batch]


class Layout:
    """Which token of a step sees which slots. It is worked out once, and every layer follows it."""

    def __init__(
        self, stretches: Sequence[Stretch], cache: Tensor, heads: int, dtype: torch.dtype, *, fused: bool
    ) -> None:
        self._cache, self._dtype, self._fused = cache, dtype, fused
        self._heads_per_key = heads // cache.shape[2]
        self.slots = self._tensor(np.concatenate([each.path[each.start :] for each in stretches]))
        first_rows = np.cumsum([0, *map(len, stretches)])
        self._families: list[_Family] = []
        padded_rows = []
        for shared, groups in self._sorted(stretches):
            batches = []
            for numbers in groups:
                members = [stretches[at] for at in numbers]
                lengths = np.array([len(each) for each in members])
                # Padding repeats a stretch's last token.
                offsets = np.minimum(np.arange(lengths.max()), lengths[:, None] - 1)
                padded_rows.append((first_rows[numbers, None] + offsets).ravel())
                last_seen = np.array([each.start - shared for each in members])[:, None] + offsets
                batches.append(self._batch([each.path[shared:] for each in members], last_seen))
            rows = sum(batch.rows for batch in batches)
            briefing = self._cache_rows(stretches[groups[0][0]].path[None, :shared])
            unmasked = cache.new_zeros((), dtype=dtype)
            self._families.append(
                _Family(rows, _Batch(rows, briefing, unmasked) if shared else None, batches)
            )
        order = np.concatenate(padded_rows)
        self._padding = self._tensor(order)
        self._unpadding = self._tensor(np.unique(order, return_index=True)[1])

    def attend(self, layer: int, query: Tensor, key: Tensor, value: Tensor, scale: float) -> Tensor:
        cache = self._cache[layer]
        cache[:, :, self.slots] = torch.cat((key, value)).to(cache.dtype)
        # Heads that share a key head become rows of one head, so that its keys are read once.
        queries = query[0].unflatten(0, (key.shape[1], -1)).transpose(1, 2).contiguous()
        by_family = queries.index_select(1, self._padding).split([each.rows for each in self._families], 1)
        mixed = []
        for family, rows in zip(self._families, by_family, strict=True):
            mixed += self._mix_family(family, rows, cache, scale)
        by_token = torch.cat([part.transpose(0, 1) for part in mixed]).index_select(0, self._unpadding)
        return by_token.flatten(1, 2)[None]

    def _mix_family(self, family: _Family, queries: Tensor, cache: Tensor, scale: float) -> list[Tensor]:
        parts = zip(family.batches, queries.split([batch.rows for batch in family.batches], 1), strict=True)
        if self._fused:
            with sdpa_kernel(FUSED_KERNELS):
                return [_mix_fused(batch, rows, cache, scale) for batch, rows in parts]
        own, own_mass = zip(*(_mix(batch, rows, cache, scale) for batch, rows in parts), strict=True)
        if not family.briefing:
            return list(own)
        shared, shared_mass = _mix(family.briefing, queries, cache, scale)
        share = (shared_mass - torch.cat(own_mass, 1)).sigmoid()
        return [torch.cat(own, 1).float().lerp_(shared.float(), share).to(queries.dtype)]

    def _sorted(self, stretches: Sequence[Stretch]) -> list[tuple[int, list[list[int]]]]:
        """For each family, how many tokens it shares, and the numbers of the stretches in each batch."""
        families: dict[tuple[int, int], dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number, each in enumerate(stretches):
            shared = 0 if self._fused or each.start < each.briefing_length else each.briefing_length
            # A GPU would rather pad, up to fourfold, than launch kernels for every length.
            size = ((len(each) - 1).bit_length() + 1) // 2 if self._fused else len(each)
            families[shared, each.path[shared - 1] if shared else 0][size].append(number)
        return [(shared, list(groups.values())) for (shared, _), groups in families.items()]

    def _batch(self, paths: list[Path], last_seen: np.ndarray[Any, Any]) -> _Batch:
        width = -(-max(map(len, paths)) // KEY_STEP) * KEY_STEP
        slots = np.empty((len(paths), width), dtype=np.int64)
        for row, path in zip(slots, paths, strict=True):
            # A slot that was never written may hold NaN, which no mask would hide.
            row[: len(path)], row[len(path) :] = path, path[0]
        seen = self._tensor(last_seen.repeat(self._heads_per_key, axis=1))
        hidden = torch.arange(width, device=seen.device) > seen[..., None]
        mask = torch.zeros_like(hidden, dtype=self._dtype).masked_fill_(hidden, -torch.inf)
        if not self._fused:
            mask = mask.repeat(self._cache.shape[2], 1, 1)
        return _Batch(last_seen.size, self._cache_rows(slots), mask)

    def _cache_rows(self, slots: np.ndarray[Any, Any]) -> Tensor:
        _, _, key_heads, capacity, _ = self._cache.shape
        starts = torch.arange(2 * key_heads, device=self._cache.device) * capacity
        return starts.view(2, key_heads, 1, 1) + self._tensor(slots)

    def _tensor(self, array: np.ndarray[Any, Any]) -> Tensor:
        return torch.from_numpy(array).to(self._cache.device)


def _gather(batch: _Batch, queries: Tensor, cache: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Queries, keys and values, each by key head, text, row and channel."""
    width = cache.shape[-1]
    found = cache.view(-1, width).index_select(0, batch.cache_rows.view(-1))
    keys, values = found.view(*batch.cache_rows.shape, width).to(queries.dtype)
    return queries.reshape(*keys.shape[:2], -1, width), keys, values


def _mix_fused(batch: _Batch, queries: Tensor, cache: Tensor, scale: float) -> Tensor:
    mixed = scaled_dot_product_attention(*_gather(batch, queries, cache), batch.mask[None], scale=scale)
    return mixed.reshape(queries.shape)


def _mix(batch: _Batch, queries: Tensor, cache: Tensor, scale: float) -> tuple[Tensor, Tensor]:
    """Return the mixed values, and the log of each softmax's denominator.

    On a CPU two plain products are three times as fast as the fused kernel.
    """
    rows, keys, values = (each.flatten(0, 1) for each in _gather(batch, queries, cache))
    scores = torch.baddbmm(batch.mask, rows, keys.mT, alpha=scale)
    weights = scores.softmax(-1)
    mass = _row_maxima(scores) - _row_maxima(weights).log()
    return (weights @ values).view(queries.shape), mass.view(*queries.shape[:-1], 1)


def _row_maxima(rows: Tensor) -> Tensor:
    """Six times as fast on the bits, which are ordered as the numbers are, and in reverse below zero."""
    if rows.dtype != torch.bfloat16:
        return rows.amax(-1)
    bits = rows.view(torch.int16)
    highest = bits.amax(-1)
    return highest.where(highest >= 0, bits.amin(-1)).view(rows.dtype).float()


def _attend(
    layer: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    _mask: None,
    *,
    layout: Layout,
    scaling: float,
    **_: Any,
) -> tuple[Tensor, None]:
    return layout.attend(layer.layer_idx, query, key, value, scaling), None


AttentionInterface.register(NAME, _attend)
