"""Runs ``qgplatform serve`` as a real process, with a data folder of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import dj_database_url
import psutil
from django.db import connections
from django.db.utils import ConnectionHandler
from django.test import override_settings

from qgplatform import environment
from tests.services import free_port, wait_for

CHECKOUT = Path(__file__).resolve().parents[1]
SMALL_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"


class Site:
    def __init__(self, folder, *, program=("-m", "tests.fakes.without_models"), **variables):
        self.data = folder / "data"
        self.hold = self.data / "hold"
        """While this file exists, the fake pipeline waits on a SLOW passage."""
        self.log = folder / "serve.log"
        self.port = free_port()
        self.url = f"http://localhost:{self.port}"
        self.program = [sys.executable, *program]
        own = {"QG_DATA_DIR": str(self.data), "QG_MODEL": SMALL_MODEL, "PYTHONPATH": str(CHECKOUT)}
        self.variables = os.environ | own | {"DATABASE_URL": "", "REDIS_URL": ""} | variables

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(timeout=60)
        print(self.log.read_text())

    def command(self, *arguments, **options):
        return subprocess.Popen(
            [*self.program, *arguments], env=self.variables, cwd=self.data.parent, **options
        )

    def run(self, *arguments, **options):
        """Run a command to its end."""
        command = [*self.program, *map(str, arguments)]
        options = {"env": self.variables, "cwd": self.data.parent, "text": True} | options
        return subprocess.run(command, capture_output=True, **options)

    def start(self):
        with self.log.open("w") as log:
            self.process = self.command("serve", "--port", str(self.port), stdout=log, stderr=log)
        self.link = wait_for(self._printed_link, seconds=500)[0]

    def _printed_link(self):
        assert self.process.poll() is None, self.log.read_text()
        return re.search(rf"{self.url}/\S+(?=\n)", self.log.read_text())

    def workers(self):
        return psutil.Process(self.process.pid).children()

    @contextmanager
    def shared_with_this_process(self):
        """Point this thread at the site's database, broker and files. Needs ``django_db_blocker``."""
        url = self.variables["DATABASE_URL"] or f"sqlite:///{self.data}/db.sqlite3"
        database = dj_database_url.parse(url)
        if url.startswith("sqlite"):
            database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 20}
        own, connections["default"] = (
            connections["default"],
            ConnectionHandler({"default": database})["default"],
        )
        broker = self.variables["REDIS_URL"] or f"sqla+sqlite:///{self.data}/broker.sqlite3"
        with patch.dict(os.environ, self.variables):
            key = environment.encryption_key(self.data)
        try:
            with override_settings(BROKER_URL=broker, ENCRYPTION_KEY=key, MEDIA_ROOT=self.data / "files"):
                yield
        finally:
            connections["default"].close()
            connections["default"] = own
