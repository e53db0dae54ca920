"""An ``nvidia-smi`` that prints what a test tells it to."""

import os
from contextlib import contextmanager

from workers.runtime.gpus import gpus


@contextmanager
def install_gpus(monkeypatch, folder, listing, *, visible=None, status=0):
    program = folder / "nvidia-smi"
    program.write_text(f"#!/bin/sh\necho '{listing}'\nexit {status}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    if visible is not None:
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    gpus.cache_clear()
    try:
        yield
    finally:
        gpus.cache_clear()
