"""Loads a causal language model in the fastest form that this machine has."""

from collections.abc import Iterator
from logging import getLogger
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from transformers import AutoConfig, AutoModelForCausalLM
from transformers.initialization import no_init_weights
from transformers.utils import logging

from questions.core.errors import UserError
from workers.runtime import int8, memory
from workers.runtime.catalogue import GIB, Checkpoint

# Architectures whose attention is plain and causal in every layer, which is all that the reader implements.
ARCHITECTURES = ("granite", "llama", "mistral", "olmo2", "phi3", "qwen2", "qwen3", "smollm3")
INT8_FORMAT = 1
GPU_ROOM_TO_WORK = 1.5 * GIB
EMBEDDINGS = "model.embed_tokens.weight"

logger = getLogger(__name__)
logging.disable_progress_bar()
memory.keep_few_kernels()


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def device_for(checkpoint: Checkpoint) -> torch.device:
    """The best device that has room for it. Many a laptop's GPU has not."""
    device = best_device()
    size = sum(file.stat().st_size for file in checkpoint.folder.glob("*.safetensors"))
    if device.type == "cuda" and torch.cuda.mem_get_info(device)[0] < size + GPU_ROOM_TO_WORK:
        logger.warning("The GPU has too little free memory for %s, so it runs on the CPU", checkpoint.name)
        return torch.device("cpu")
    return device


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware computes in it. Elsewhere it is emulated, several times slower."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    if device.type == "cpu" and int8.supported():
        # The second heeds ONEDNN_MAX_CPU_ISA, with which an older processor is simulated.
        native = torch.cpu._is_avx512_bf16_supported() and torch.ops.mkldnn._is_mkldnn_bf16_supported()
        return torch.bfloat16 if native else torch.float32
    return torch.bfloat16


def load_network(checkpoint: Checkpoint, device: torch.device) -> Any:
    config = AutoConfig.from_pretrained(checkpoint.folder)
    if config.model_type not in ARCHITECTURES:
        raise UserError(
            f"{checkpoint.name} is a {config.model_type} model. "
            f"Set QG_MODEL to a chat model of one of these families: {', '.join(ARCHITECTURES)}."
        )
    dtype = fast_dtype(device)
    if device.type == "cpu" and int8.supported():
        return _load_int8(checkpoint, config, dtype)
    return AutoModelForCausalLM.from_pretrained(checkpoint.folder, dtype=dtype).to(device).eval()


def _load_int8(checkpoint: Checkpoint, config: Any, dtype: torch.dtype) -> Any:
    # Weights that are never written to take no memory, so the full-size model is never held.
    with no_init_weights():
        network = AutoModelForCausalLM.from_config(config, dtype=dtype).eval().requires_grad_(False)
    linears = [name for name, module in network.named_modules() if isinstance(module, nn.Linear)]
    stored = checkpoint.derived / f"int8-{INT8_FORMAT}-{int8.weight_range()}.safetensors"
    if not stored.exists():
        _store_int8(checkpoint, linears, stored, tied=config.tie_word_embeddings)
    original = _tensor_files(checkpoint)
    quantiser = int8.ActivationQuantiser()
    for name in linears:
        bias = _read(original[f"{name}.bias"], f"{name}.bias") if f"{name}.bias" in original else None
        weight, scales = _read(stored, f"{name}.weight"), _read(stored, f"{name}.scales")
        # In bfloat16, logits would be an eighth apart.
        output = torch.float32 if name == "lm_head" else dtype
        network.set_submodule(name, int8.Int8Linear(weight, scales, bias, quantiser, output))
    rest = {name: _read(original[name], name) for name in network.state_dict()}
    # The embeddings stay as they are on disk, so that only the rows in use are ever in memory.
    rest = {name: each if name == EMBEDDINGS else each.to(dtype) for name, each in rest.items()}
    network.load_state_dict(rest, assign=True)
    network.model.embed_tokens.register_forward_hook(lambda _layer, _tokens, rows: rows.to(dtype))
    memory.reuse_freed_memory()
    return network


def _store_int8(checkpoint: Checkpoint, linears: list[str], stored: Path, *, tied: bool) -> None:
    original = _tensor_files(checkpoint)

    def tensors() -> Iterator[tuple[str, Tensor]]:
        for name in linears:
            source = EMBEDDINGS if tied and name == "lm_head" else f"{name}.weight"
            weight, scales = int8.quantise(_read(original[source], source))
            yield from ((f"{name}.weight", weight), (f"{name}.scales", scales))

    stored.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=stored.parent) as folder:
        save_file(dict(tensors()), Path(folder, stored.name))
        Path(folder, stored.name).replace(stored)


def _tensor_files(checkpoint: Checkpoint) -> dict[str, Path]:
    files = checkpoint.folder.glob("*.safetensors")
    return {name: file for file in files for name in safe_open(file, "pt").offset_keys()}


def _read(file: Path, name: str) -> Tensor:
    # Opened for each tensor, so that its pages stop counting as ours once the tensor is let go.
    with safe_open(file, "pt") as tensors:
        tensor: Tensor = tensors.get_tensor(name)
        return tensor
