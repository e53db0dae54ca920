"""The NVIDIA GPUs that this process may use, found without importing torch."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache

QUERY = ["nvidia-smi", "--query-gpu=index,uuid,memory.total", "--format=csv,noheader,nounits"]
DRAFTS_PER_GIB = 16


@dataclass(frozen=True, slots=True)
class Gpu:
    uuid: str
    memory_gib: float
    """0 where the driver does not say."""


@cache
def gpus() -> list[Gpu]:
    if not shutil.which(QUERY[0]):
        return []
    listing = subprocess.run(QUERY, capture_output=True, text=True)
    if listing.returncode:  # No driver is loaded, so torch finds no GPU either.
        return []
    by_index = {}
    for line in listing.stdout.splitlines():
        index, uuid, mebibytes = line.split(", ")
        by_index[index] = Gpu(uuid, int(mebibytes) / 1024 if mebibytes.isdigit() else 0)
    if (visible := os.environ.get("CUDA_VISIBLE_DEVICES")) is None:
        return list(by_index.values())
    names = [name.strip() for name in visible.split(",") if name]
    return [
        gpu for name in names for index, gpu in by_index.items() if name == index or gpu.uuid.startswith(name)
    ]


def drafts_that_fill_the_gpu() -> int:
    """0 without one."""
    return int(DRAFTS_PER_GIB * gpus()[0].memory_gib) if gpus() else 0
