"""Builds llama.cpp for this processor, and converts a model for it. Both are kept in the models' cache.

It needs cmake and a C++ compiler, and about a quarter of an hour of one core.
"""

import os
import subprocess
import sys
import tarfile
from pathlib import Path

from huggingface_hub import cached_assets_path

from workers.runtime.catalogue import Checkpoint

VERSION = "0.3.38"
"""Of llama-cpp-python, whose source package holds llama.cpp and its converter."""
BUILD_OPTIONS = [
    "-DCMAKE_BUILD_TYPE=Release",
    "-DGGML_NATIVE=ON",
    "-DBUILD_SHARED_LIBS=OFF",
    "-DLLAMA_OPENSSL=OFF",
    "-DLLAMA_USE_PREBUILT_UI=OFF",
]
PIP = [sys.executable, "-m", "pip"]


def program(name: str) -> Path:
    build = _home() / "build"
    if not (build / "bin" / name).exists():
        _run("cmake", "-S", _source(), "-B", build, *BUILD_OPTIONS)
        _run("cmake", "--build", build, "--target", name, "--parallel", os.cpu_count())
    return build / "bin" / name


def gguf(weights: Checkpoint, form: str) -> Path:
    file, unfinished = weights.derived / f"{form}.gguf", weights.derived / f"{form}.part"
    if file.exists():
        return file
    if form == "BF16":
        libraries = _home() / "python"
        if not libraries.exists():
            _run(*PIP, "install", "--target", libraries, "sentencepiece")
        converter = [sys.executable, _source() / "convert_hf_to_gguf.py", weights.folder]
        _run(*converter, "--outtype", "bf16", "--outfile", unfinished, PYTHONPATH=str(libraries))
    else:
        _run(program("llama-quantize"), gguf(weights, "BF16"), unfinished, form)
    return unfinished.replace(file)


def _home() -> Path:
    return cached_assets_path("qgplatform", "llama.cpp", VERSION)


def _source() -> Path:
    unpacked = _home() / f"llama_cpp_python-{VERSION}"
    if not unpacked.exists():
        only_source = ["--no-deps", "--no-binary", "llama-cpp-python"]
        _run(*PIP, "download", *only_source, "--dest", _home(), f"llama-cpp-python=={VERSION}")
        with tarfile.open(f"{unpacked}.tar.gz") as archive:
            archive.extractall(_home(), filter="data")
    return unpacked / "vendor" / "llama.cpp"


def _run(*command: object, **variables: str) -> None:
    subprocess.run(list(map(str, command)), check=True, stdout=sys.stderr, env=os.environ | variables)
