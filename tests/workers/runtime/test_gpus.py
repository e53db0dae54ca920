import pytest

from qgplatform.serving.supervisor import posts
from tests.fakes.gpus import install_gpus
from workers import pipeline
from workers.runtime.gpus import gpus

LISTING = "0, GPU-aa, 81920\n1, GPU-bb, 24576\n2, GPU-cc, [N/A]"


@pytest.mark.parametrize(
    ("visible", "expected"),
    [(None, ["GPU-aa", "GPU-bb", "GPU-cc"]), ("2,0", ["GPU-cc", "GPU-aa"]), ("GPU-b", ["GPU-bb"]), ("", [])],
)
def test_only_visible_gpus_count(monkeypatch, tmp_path, visible, expected):
    with install_gpus(monkeypatch, tmp_path, LISTING, visible=visible):
        assert [gpu.uuid for gpu in gpus()] == expected


def test_a_tool_without_a_driver_means_no_gpu(monkeypatch, tmp_path):
    with install_gpus(monkeypatch, tmp_path, "NVIDIA-SMI has failed", status=9):
        assert gpus() == []


@pytest.mark.parametrize(("visible", "drafts"), [("0", 1280), ("1", 384), ("", pipeline.FULL_BATCH)])
def test_a_batch_is_as_large_as_the_gpu_allows(monkeypatch, tmp_path, visible, drafts):
    with install_gpus(monkeypatch, tmp_path, LISTING, visible=visible):
        assert pipeline.batch_length([1] * 2000, missing=2000, first=False) == drafts


@pytest.mark.parametrize(("visible", "devices"), [("0,1", ["GPU-aa", "GPU-bb"]), ("1", [None]), ("", [None])])
def test_the_site_runs_a_models_worker_on_each_gpu(monkeypatch, tmp_path, visible, devices):
    with install_gpus(monkeypatch, tmp_path, LISTING, visible=visible):
        workers = [post for post in posts() if post.queue == "models"]
    assert [post.variables.get("CUDA_VISIBLE_DEVICES") for post in workers] == devices
    assert len({post.title for post in workers}) == len(devices)
