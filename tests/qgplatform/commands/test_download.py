import shutil
import subprocess

import pytest

from questions.jobs.api import State
from tests.fakes.hub import Hub
from tests.fakes.server import Reply, serving
from tests.jobs import ask_for, ended, sources
from tests.site import Site

MODEL = "example/writer"


@pytest.fixture
def hub():
    hub = Hub()
    with serving(hub.answer) as hub.url:
        yield hub


@pytest.fixture
def site(tmp_path, hub):
    site = Site(tmp_path, QG_MODEL=MODEL, HF_ENDPOINT=hub.url, HF_HOME=str(tmp_path / "models"))
    site.variables |= {"HF_HUB_CACHE": str(tmp_path / "models" / "hub"), "QG_TEST_DOWNLOADS": "1"}
    return site


def test_after_a_failed_download_the_rest_is_fetched_ahead_and_the_job_done_offline(
    site, hub, tmp_path, django_db_blocker
):
    assert site.run("migrate").returncode == 0
    hub.faults["model-2.safetensors"] = Reply(status=0)
    failed = site.run("worker", "models")
    assert (failed.returncode, "Traceback" in failed.stderr) == (2, False), failed.stderr
    assert f"{MODEL} could not be downloaded" in failed.stderr.splitlines()[-1]

    with django_db_blocker.unblock(), site.shared_with_this_process():
        job = ask_for(1, "fine")
        doctor = site.run("doctor")
        assert doctor.returncode == 1
        assert "No worker answers on the models queue (jobs waiting: 1)" in doctor.stdout
        assert f"only once it has {MODEL}" in doctor.stdout

        hub.faults.clear()
        assert site.run("download").returncode == 0
        copy = shutil.copytree(tmp_path / "models", tmp_path / "carried", symlinks=True)
        shutil.rmtree(tmp_path / "models")
        site.variables |= {"HF_HOME": str(copy), "HF_HUB_CACHE": str(copy / "hub"), "HF_HUB_OFFLINE": "1"}
        with site.command("worker", "models", stderr=subprocess.DEVNULL) as worker:
            try:
                assert ended(job) == State.DONE
            finally:
                worker.kill()
        assert sources(job) == [0]
