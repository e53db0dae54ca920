"""Programs that some tests need: found on this machine, and started on a free port for the test run."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from random import SystemRandom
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
    """One below the range that the system hands out, so that no other connection takes it before its user."""
    for port in SystemRandom().sample(range(20_000, 32_000), 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("No port is free.")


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
    """One that has not answered in 20 s is given up for another, twice. Its log is in the test's output."""
    server, client = find_program("redis-server"), find_program("redis-cli")
    for _ in range(3):
        port = str(free_port())
        with running([server, "--bind", "127.0.0.1", "--port", port, "--save", ""]):
            try:
                wait_for(partial(_succeeds, client, "-p", port, "ping"), seconds=20)
            except AssertionError:
                continue
            yield f"redis://127.0.0.1:{port}/0"
            return
    raise AssertionError("Redis did not start.")
