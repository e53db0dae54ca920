"""Programs that some tests need: found on this machine, and started on a free port for the test run."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest


def find_program(*names):
    """Return the first of these programs that is installed. Else skip the test or, under .ci/run, fail it."""
    debian_postgres = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    search_path = os.pathsep.join([os.environ["PATH"], *debian_postgres])
    for name in names:
        if found := shutil.which(name, path=search_path):
            return found
    give_up = pytest.fail if os.environ.get("QG_TEST_REQUIRE_SERVICES") else pytest.skip
    return give_up(f"{names[0]} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, *, seconds=120):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{condition} was still false after {seconds} s"
        time.sleep(0.1)
    return value


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def _succeeds(*command):
    return subprocess.run(command, capture_output=True).returncode == 0


@contextmanager
def postgres_server():
    programs = Path(find_program("initdb")).resolve().parent
    port = str(free_port())
    with TemporaryDirectory() as folder:
        options = {"cwd": folder, "stdout": subprocess.DEVNULL, "check": True}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        control = [programs / "pg_ctl", "--pgdata", folder]
        subprocess.run(
            [*control, "init", "-o", "-U postgres -A trust -E UTF8 --no-locale --no-sync"], **options
        )
        listen = f"-h 127.0.0.1 -p {port} -k {folder} -F"
        subprocess.run([*control, "start", "--log", "server.log", "-o", listen], **options)
        try:
            yield f"postgres://postgres@127.0.0.1:{port}/postgres"
        finally:
            subprocess.run([*control, "stop", "--mode", "immediate"], **options)


@contextmanager
def redis_server():
    port = str(free_port())
    command = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with running(command, stdout=subprocess.DEVNULL):
        wait_for(lambda: _succeeds(find_program("redis-cli"), "-p", port, "ping"))
        yield f"redis://127.0.0.1:{port}/0"
