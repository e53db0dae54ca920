"""The files of deploy/, as Docker Compose reads them. No engine is needed."""

import json
import os
import shutil
import subprocess

import pytest

from tests.deploy.campus import DEPLOY, filled_in_env, services_given

pytestmark = pytest.mark.skipif(not shutil.which("docker-compose"), reason="docker-compose is not installed")


@pytest.fixture
def config(tmp_path):
    folder = shutil.copytree(DEPLOY, tmp_path / "deploy", ignore=shutil.ignore_patterns(".env", "certs"))

    def run(env):
        (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in env.items()))
        command = ["docker-compose", "config", "--format", "json"]
        bare = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
        return subprocess.run(command, cwd=folder, env=bare, capture_output=True, text=True)

    return run


@pytest.fixture
def env():
    return filled_in_env("https://questions.example.edu")


def test_compose_gives_each_service_what_the_tests_run_it_with(config, env):
    result = config(env)
    assert (result.returncode, result.stderr) == (0, "")
    theirs, ours = json.loads(result.stdout)["services"], services_given(env)
    assert theirs.keys() == ours.keys()
    for name, service in theirs.items():
        assert service.get("command") == ours[name].get("command")
        assert service.get("environment", {}) == ours[name]["environment"]
    assert [name for name, service in theirs.items() if "ports" in service] == ["proxy"]


def test_nothing_starts_until_every_blank_is_filled_in(config, env):
    for name in env:
        assert f"{name} is missing" in config(env | {name: ""}).stderr


def test_the_gpu_goes_to_the_models_worker_alone(config, env):
    result = config(env | {"COMPOSE_FILE": "compose.yaml:compose.gpu.yaml"})
    services = json.loads(result.stdout)["services"]
    assert [name for name, service in services.items() if "nvidia" in str(service)] == ["models"]
