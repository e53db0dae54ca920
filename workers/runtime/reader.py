"""Runs a transformers model over many texts at once, computing each shared token only once."""

from copy import copy
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from workers.runtime import attention
from workers.runtime.attention import Layout, Stretch
from workers.runtime.token_tree import Path, TokenTree
from workers.runtime.tuning import Allowance, Tuning


class Step:
    """The tokens that go through the model together, as one unpadded row."""

    def __init__(self, tree: TokenTree, size: int) -> None:
        self.stretches: list[Stretch] = []
        self.wanted_rows: list[int] = []
        self._size, self._rows = size, 0
        self._computed, self._planned = tree.computed, np.zeros_like(tree.computed)
        self._state_of: dict[int, int] = {}

    @property
    def is_full(self) -> bool:
        return self._rows >= self._size

    def add(self, path: Path, briefing_length: int, *, wanted: int) -> list[int]:
        """Add what is new in a text, and return where its last ``wanted`` tokens will be among the states.

        If there is no room to get as far as those, add what fits and return nothing.
        """
        first_wanted = len(path) - wanted
        start = self._known_length(path[:first_wanted])
        end = start + self._size - self._rows
        if start < first_wanted and end <= first_wanted:
            self._append(Stretch(path[:end], start, briefing_length))
            return []
        slots = path[first_wanted:].tolist()
        new = [slot for slot in slots if slot not in self._state_of]
        if new:
            shared = wanted - len(new)
            self._append(Stretch(path, first_wanted + shared if shared else start, briefing_length))
            self._state_of.update((slot, at) for at, slot in enumerate(new, len(self.wanted_rows)))
            self.wanted_rows += range(self._rows - len(new), self._rows)
        return [self._state_of[slot] for slot in slots]

    def _known_length(self, path: Path) -> int:
        if len(path) and self._computed[path[-1]]:
            return len(path)
        return int(np.count_nonzero(self._computed[path] | self._planned[path]))

    def _append(self, stretch: Stretch) -> None:
        self.stretches.append(stretch)
        self._planned[stretch.path[stretch.start :]] = True
        self._rows += len(stretch)


class _OnlyWanted(nn.Module):
    """The last layer's MLP. No later token depends on it, so it skips those whose logits nobody reads."""

    rows: Tensor

    def __init__(self, mlp: nn.Module) -> None:
        super().__init__()
        self._mlp = mlp

    def forward(self, states: Tensor) -> Tensor:
        outputs = torch.zeros_like(states)
        if len(self.rows):
            outputs[:, self.rows] = self._mlp(states[:, self.rows])
        return outputs


def _altered(module: nn.Module, **children: nn.Module) -> nn.Module:
    """A copy that shares all its other parts with the original."""
    altered = copy(module)
    altered._modules = module._modules | children
    return altered


class Reader:
    def __init__(self, network: Any, tuning: Tuning, *, depth: int | None = None) -> None:
        """With a ``depth``, it runs only that many layers."""
        network.set_attn_implementation(attention.NAME)
        *layers, last = network.model.layers[:depth]
        self._last_mlp = _OnlyWanted(last.mlp)
        layers.append(_altered(last, mlp=self._last_mlp))
        self._layers = _altered(network.model, layers=nn.ModuleList(layers), norm=nn.Identity())
        self._network, self._fused = network, tuning.fused_attention
        empty_cache = partial(self._empty_cache, len(layers), tuning.cache_dtype)
        self._cache = Allowance(tuning.cache_bytes).spend(empty_cache)
        self.tree = TokenTree(self._cache.shape[3])
        self.tokens_computed = 0

    @torch.inference_mode()
    def compute(self, step: Step) -> Tensor:
        """Fill the step's slots, and return the last layer's output for the tokens that it asks for."""
        model, device = self._network.model, self._cache.device
        slots = np.concatenate([each.path[each.start :] for each in step.stretches])
        positions = np.concatenate([np.arange(each.start, len(each.path)) for each in step.stretches])
        heads, dtype = model.config.num_attention_heads, model.norm.weight.dtype
        wanted = self._last_mlp.rows = torch.tensor(step.wanted_rows, dtype=torch.int64, device=device)
        states: Tensor = self._layers(
            input_ids=torch.from_numpy(self.tree.tokens[slots]).to(device)[None],
            position_ids=torch.from_numpy(positions).to(device)[None],
            use_cache=False,
            layout=Layout(step.stretches, self._cache, heads, dtype, fused=self._fused),
        ).last_hidden_state[0, wanted]
        self.tree.computed[slots] = True
        self.tokens_computed += len(slots)
        return states

    @torch.inference_mode()
    def logits(self, states: Tensor) -> Tensor:
        logits: Tensor = self._network.lm_head(self._network.model.norm(states)).float()
        return logits.div_(getattr(self._network.config, "logits_scaling", 1))

    def _empty_cache(self, layers: int, dtype: torch.dtype, size: int) -> Tensor:
        config = self._network.config
        key_heads = config.num_key_value_heads
        width = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
        capacity = size // (layers * 2 * key_heads * width * dtype.itemsize)
        return torch.empty((layers, 2, key_heads, capacity, width), dtype=dtype, device=self._network.device)
