from types import SimpleNamespace

import pytest
from huggingface_hub.errors import LocalEntryNotFoundError

from questions.core.errors import UserError
from workers.runtime import catalogue


@pytest.fixture
def downloads(monkeypatch, tmp_path):
    """A hub that cannot be reached, and an empty cache. Lists what was asked of the hub."""
    asked = []

    def snapshot_download(name, *, local_files_only=False, **_):
        if local_files_only:
            raise LocalEntryNotFoundError(name)
        asked.append(name)
        raise OSError("no route to the hub")

    monkeypatch.setattr(catalogue, "snapshot_download", snapshot_download)
    monkeypatch.setattr(catalogue.constants, "HF_HUB_CACHE", str(tmp_path))
    return asked


def set_machine(monkeypatch, *, memory, disk, processor="x86_64"):
    monkeypatch.setattr("platform.machine", lambda: processor)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=memory * catalogue.GIB))
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=disk * catalogue.GIB))


@pytest.mark.parametrize(
    ("memory", "disk", "advice"),
    [(6, 100, "QG_MODEL=HuggingFaceTB/SmolLM2-1.7B"), (16, 3, "SmolLM2-360M"), (1, 100, "No model fits")],
)
def test_a_small_machine_is_told_what_fits_before_any_download(monkeypatch, downloads, memory, disk, advice):
    set_machine(monkeypatch, memory=memory, disk=disk)
    with pytest.raises(UserError, match=advice):
        catalogue.fetch_models(catalogue.DEFAULT_MODEL)
    assert downloads == []


def test_a_mac_needs_room_for_the_unquantised_model(monkeypatch, downloads):
    set_machine(monkeypatch, memory=8, disk=100, processor="arm64")
    with pytest.raises(UserError, match=r"needs 9\.9 GiB of memory.*SmolLM2-1\.7B"):
        catalogue.fetch_models(catalogue.DEFAULT_MODEL)


def test_a_failed_download_names_the_model_and_the_cause(monkeypatch, downloads):
    set_machine(monkeypatch, memory=16, disk=100)
    with pytest.raises(UserError, match=r"SmolLM3-3B could not be downloaded \(no route to the hub\)"):
        catalogue.fetch_models(catalogue.DEFAULT_MODEL)


def test_a_folder_is_used_as_it_is_and_new_weights_get_a_new_commit(downloads, tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"one")
    before = catalogue.checkpoint(str(tmp_path))
    (tmp_path / "model.safetensors").write_bytes(b"another")
    assert before.folder == tmp_path
    assert catalogue.checkpoint(str(tmp_path)).commit != before.commit
    assert downloads == []
