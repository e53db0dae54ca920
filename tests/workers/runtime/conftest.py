import pytest

from tests.fakes.checkpoint import save_tiny_model
from workers.runtime.catalogue import checkpoint


@pytest.fixture(autouse=True)
def _own_derived_files(monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path / "assets"))
    monkeypatch.setattr("huggingface_hub.utils._cache_assets.HF_ASSETS_CACHE", str(tmp_path / "assets"))


@pytest.fixture(scope="package")
def tiny(tmp_path_factory):
    return checkpoint(str(save_tiny_model(tmp_path_factory.mktemp("tiny"))))
