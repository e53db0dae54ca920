"""The one table of models, and how they get onto this machine. Imports no torch."""

import os
import platform
import shutil
import signal
import sys
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from huggingface_hub import cached_assets_path, constants, snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError

from questions.core.errors import UserError

GIB = 2**30
FILES = ["*.json", "*.safetensors", "*.jinja", "*.txt", "*.model"]


@dataclass(frozen=True, slots=True)
class Needs:
    memory_gib: float
    disk_gib: float
    """The download, and for a writer its int8 copy."""
    int8_gib: float

    def here(self) -> "Needs":
        """Where there is no int8 copy, weights take twice the memory and the copy's disk is saved."""
        if is_x86():
            return self
        return Needs(round(self.memory_gib + self.int8_gib, 1), round(self.disk_gib - self.int8_gib, 1), 0)


def is_x86() -> bool:
    return platform.machine().lower() in {"x86_64", "amd64"}


DEFAULT_MODEL = "HuggingFaceTB/SmolLM3-3B"
EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
ENTAILER = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"

WRITERS = {
    DEFAULT_MODEL: Needs(memory_gib=7, disk_gib=9, int8_gib=2.9),
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": Needs(memory_gib=5, disk_gib=5, int8_gib=1.6),
    "HuggingFaceTB/SmolLM2-360M-Instruct": Needs(memory_gib=3, disk_gib=1.1, int8_gib=0.3),
    "HuggingFaceTB/SmolLM2-135M-Instruct": Needs(memory_gib=2.5, disk_gib=0.4, int8_gib=0.1),
}
"""Largest first. Memory is a whole worker's, with the helper models."""
HELPERS_DISK_GIB = {EMBEDDER: 0.1, ENTAILER: 0.4}


@dataclass(frozen=True, slots=True)
class Role:
    """A model of one of the two papers. Their weights are not public, so another stands in by default."""

    setting: str
    models: tuple[str, ...]
    """The setting names a folder in which ``qgplatform train`` has saved one of these."""
    stand_in: str

    @property
    def trained(self) -> str:
        return os.environ.get(self.setting, "")

    @property
    def name(self) -> str:
        return self.trained or self.stand_in

    @property
    def label(self) -> str:
        return Path(self.trained).name if self.trained else f"{self.stand_in} (stand-in)"


READER = "deepset/tinyroberta-squad2"
T5_BASE, ANSWERS_BASE = "google/flan-t5-base", "google-bert/bert-base-uncased"
"""What training starts from."""
TOPIC_ASKER = Role("QG_T5_MODEL", ("t5",), T5_BASE)
ANSWER_PREDICTOR = Role("QG_ANSWER_MODEL", ("answers",), READER)
CONVERTER = Role("QG_CONVERTER_MODEL", ("t5-converter", "qgnet"), T5_BASE)
TRAINING_RECORD = "training.json"


@dataclass(frozen=True, slots=True)
class Checkpoint:
    name: str
    folder: Path
    commit: str
    """The hub's commit, or for a folder of the user's a digest of its weight files' sizes and dates."""

    @property
    def derived(self) -> Path:
        """Where things computed from these exact weights are kept."""
        return cached_assets_path("qgplatform", self.name.strip("/"), self.commit)


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    key: str = field(repr=False)
    concurrency: int
    url_setting: str = "QG_REMOTE_URL"
    key_setting: str = "QG_REMOTE_KEY"
    model_setting: str = "QG_MODEL"

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or self.url


def remote_endpoint() -> Endpoint | None:
    """Where the writer runs, if an administrator has moved it off this machine."""
    if url := os.environ.get("QG_REMOTE_URL"):
        return Endpoint(
            url, os.environ.get("QG_REMOTE_KEY", ""), int(os.environ.get("QG_REMOTE_CONCURRENCY", "8"))
        )
    return None


def chosen_judge() -> tuple[str, Endpoint] | None:
    """The name and place of the model that judges soundness, if an administrator has given one."""
    settings = "QG_JUDGE_URL", "QG_JUDGE_KEY", "QG_JUDGE_MODEL"
    url, key, name = (os.environ.get(each, "") for each in settings)
    if bool(url) != bool(name):
        raise UserError(
            "The soundness judge needs both QG_JUDGE_URL and QG_JUDGE_MODEL; set both or neither."
        )
    return (name, Endpoint(url, key, 8, *settings)) if url else None


def chosen_model() -> str:
    return os.environ.get("QG_MODEL") or DEFAULT_MODEL


def missing_models(name: str) -> list[str]:
    """Whichever of this writer and its helpers is not here yet. The hub is not asked."""
    local = [] if remote_endpoint() else [name]
    return [each for each in (*local, *HELPERS_DISK_GIB) if not _on_disk(each)]


def fetch_models(name: str) -> None:
    """Download the missing models, with a progress bar."""
    missing = missing_models(name)
    if name in missing and name in WRITERS:
        _check_room(name)
    # The hub's client would hold Ctrl-C back until every file had finished.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        for each in missing:
            print(f"Downloading {each}, once, into {constants.HF_HUB_CACHE}", file=sys.stderr)
            checkpoint(each)
    finally:
        signal.signal(signal.SIGINT, handler)


def checkpoint(name: str) -> Checkpoint:
    """Find a model by hub name or folder. The hub is asked only the first time."""
    found = _on_disk(name)
    if found is None:
        try:
            snapshot_download(name, allow_patterns=FILES)
        except Exception as error:  # Each of the hub's ways to download has errors of its own.
            reason = str(error).strip().partition("\n")[0] or type(error).__name__
            raise UserError(
                f"The model {name} could not be downloaded ({reason}). "
                "Check its name, the connection and the free disk space, and try again; "
                "or set QG_MODEL to a folder that holds it."
            ) from error
        found = _on_disk(name)
    if found is None:
        raise UserError(f"The model {name} has no weights in the safetensors format.")
    return found


def _on_disk(name: str) -> Checkpoint | None:
    folder = Path(name).expanduser()
    if folder.is_dir():
        weights = sorted(folder.glob("*.safetensors"))
        stamp = repr([(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in weights])
        return Checkpoint(name, folder, sha256(stamp.encode()).hexdigest()[:40]) if weights else None
    try:
        folder = Path(snapshot_download(name, allow_patterns=FILES, local_files_only=True))
    except (LocalEntryNotFoundError, ValueError):
        return None
    return Checkpoint(name, folder, folder.name) if any(folder.glob("*.safetensors")) else None


def _check_room(name: str) -> None:
    cache = Path(constants.HF_HUB_CACHE)
    cache.mkdir(parents=True, exist_ok=True)
    memory = psutil.virtual_memory().total / GIB
    disk = shutil.disk_usage(cache).free / GIB
    helpers = sum(HELPERS_DISK_GIB.values())
    writers = {writer: needs.here() for writer, needs in WRITERS.items()}
    fitting = [
        writer
        for writer, needs in writers.items()
        if needs.memory_gib <= memory and needs.disk_gib + helpers <= disk
    ]
    if name not in fitting:
        advice = (
            f"Set QG_MODEL={fitting[0]}, which fits but writes weaker questions."
            if fitting
            else "No model fits."
        )
        raise UserError(
            f"{name} needs {writers[name].memory_gib:g} GiB of memory and "
            f"{writers[name].disk_gib + helpers:g} GiB of disk; this machine has {memory:.1f} GiB of memory "
            f"and {disk:.1f} GiB free in {cache}. {advice}"
        )
