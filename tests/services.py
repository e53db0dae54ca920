"""Programs that some tests need: found on this machine, and started on a free port for the test run."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from random import SystemRandom
from tempfile import TemporaryDirectory
from uuid import uuid4

import psycopg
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


def _succeeds(*command):
    return subprocess.run(command, capture_output=True).returncode == 0


class Postgres:
    """A server that keeps its data from one start to the next."""

    def __enter__(self):
        self._program = Path(find_program("initdb")).resolve().with_name("pg_ctl")
        self._folder = TemporaryDirectory()
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        if self._user:
            shutil.chown(self._folder.name, self._user)
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self._control("init", "-o", "-U postgres -A trust -E UTF8 --no-locale --no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        with self._folder:
            self.stop()

    def start(self):
        listen = f"-h 127.0.0.1 -p {self.port} -k {self._folder.name} -F"
        self._control("start", "--log", "server.log", "-o", listen)

    def stop(self):
        """As a crash would."""
        self._control("stop", "--mode", "immediate")

    def _control(self, *arguments):
        folder = self._folder.name
        command = [self._program, "--pgdata", folder, *arguments]
        subprocess.run(command, cwd=folder, user=self._user, stdout=subprocess.DEVNULL, check=True)


class Redis:
    """A server that is empty at each start. Its log is in the test's output."""

    def __enter__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """One that has not answered in 20 s is given up for another, twice."""
        server, client, port = find_program("redis-server"), find_program("redis-cli"), str(self.port)
        for _ in range(3):
            command = [server, "--bind", "127.0.0.1", "--port", port, "--save", ""]
            self._process = subprocess.Popen(command, stdout=sys.__stderr__)
            with suppress(AssertionError):
                return wait_for(partial(_succeeds, client, "-p", port, "ping"), seconds=20)
            self.stop()
        raise AssertionError("Redis did not start.")

    def stop(self):
        self._process.kill()
        self._process.wait()


@contextmanager
def postgres_server():
    with Postgres() as server:
        yield server.url


def new_database(server_url):
    """The address of an empty database on that PostgreSQL server."""
    name = f"site_{uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"
