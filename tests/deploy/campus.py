"""The services of ``deploy/compose.yaml`` as plain processes: its commands, variables, volumes and proxy."""

import os
import re
import subprocess
from base64 import b64encode
from collections import defaultdict
from contextlib import ExitStack, suppress
from string import Template

import psycopg
import requests
import yaml

from tests.services import Postgres, Redis, find_program, free_port, wait_for
from tests.site import CHECKOUT, Site

DEPLOY = CHECKOUT / "deploy"


def filled_in_env(url):
    """``env.example``, with what it asks for."""
    names = re.findall(r"^(\w+)=", (DEPLOY / "env.example").read_text(), re.MULTILINE)
    answers = {
        "QG_BASE_URL": url,
        "TLS": "internal",
        "POSTGRES_PASSWORD": os.urandom(24).hex(),
        "QG_METRICS_TOKEN": os.urandom(24).hex(),
        "QG_SECRET_KEY": b64encode(os.urandom(48)).decode(),
        "QG_ENCRYPTION_KEY": b64encode(os.urandom(32)).decode(),
    }
    return {name: answers[name] for name in names}


def services_given(env):
    """The services as Compose resolves them. test_files.py compares this with what Compose itself says."""
    text = re.sub(r":\?[^}]*}", "}", (DEPLOY / "compose.yaml").read_text())
    services = yaml.safe_load(Template(text).substitute(env))["services"]
    for service in services.values():
        service["environment"] = (env if "env_file" in service else {}) | service.get("environment", {})
    return services


class Campus:
    """Every server has a free port on loopback, and the models are ``tests.fakes.pipeline``."""

    def __init__(self, folder):
        self.folder = folder
        self.url = f"https://localhost:{free_port()}"
        self.env = filled_in_env(self.url)
        self.services = services_given(self.env)
        self.web_port, self.http_port = free_port(), free_port()
        self.root_certificate = folder / "proxy/caddy/pki/authorities/local/root.crt"
        self.processes = defaultdict(list)

    def __enter__(self):
        with ExitStack() as stack:
            self.postgres, self.redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            stack.callback(self._stop_all)
            self._make_database()
            self._start_proxy()
            ours = [name for name, service in self.services.items() if "build" in service]
            self.containers = {name: self._container(name) for name in ours}
            assert self.start("migrate").wait() == 0, self.log("migrate")
            for name in self.containers.keys() - {"migrate"}:
                self.start(name)
            wait_for(self.is_ready)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def start(self, name):
        """Start one more process of this service."""
        command = map(self.on_loopback, self.services[name]["command"])
        with self.containers[name].log.open("a") as log:
            self.processes[name].append(self.containers[name].command(*command, stdout=log, stderr=log))
        return self.processes[name][-1]

    def kill(self, name):
        while self.processes[name]:
            process = self.processes[name].pop()
            process.kill()
            process.wait()

    def log(self, name):
        return (self.folder / name / "serve.log").read_text()

    def browser(self):
        session = requests.Session()
        session.trust_env, session.verify = False, str(self.root_certificate)
        session.headers["Origin"] = self.url
        return session

    def is_ready(self):
        with suppress(OSError):
            return self.browser().get(f"{self.url}/readyz").ok
        return False

    def on_loopback(self, text):
        for theirs, ours in [
            (r"\bweb 8000", "127.0.0.1 8000"),
            (r"\bpostgres:5432", f"127.0.0.1:{self.postgres.port}"),
            (r"\bredis:6379", f"127.0.0.1:{self.redis.port}"),
            (r"^0.0.0.0$", "127.0.0.1"),
            (r"\b8000\b", str(self.web_port)),
        ]:
            text = re.sub(theirs, ours, text)
        return text

    def _stop_all(self):
        for name in self.processes:
            self.kill(name)

    def _make_database(self):
        name = self.services["postgres"]["environment"]["POSTGRES_USER"]
        with psycopg.connect(self.postgres.url, autocommit=True) as connection:
            connection.execute(f"CREATE USER {name}")
            connection.execute(f"CREATE DATABASE {name} OWNER {name}")

    def _container(self, name):
        """Each has a data folder of its own, and shares only the volumes that are mounted in it."""
        service = self.services[name]
        variables = {key: self.on_loopback(value) for key, value in service["environment"].items()}
        container = Site(self.folder / name, **variables)
        container.data.mkdir(parents=True)
        for volume, _, path in (mount.partition(":") for mount in service.get("volumes", [])):
            if path.startswith("/data/"):
                (self.folder / "volumes" / volume).mkdir(parents=True, exist_ok=True)
                (container.data / path.removeprefix("/data/")).symlink_to(self.folder / "volumes" / volume)
        return container

    def _start_proxy(self):
        home = self.folder / "proxy"
        home.mkdir()
        own_ports = f"{{\ndefault_bind 127.0.0.1\nhttp_port {self.http_port}\n"
        caddyfile = self.on_loopback((DEPLOY / "Caddyfile").read_text()).replace("{\n", own_ports, 1)
        (home / "Caddyfile").write_text(caddyfile)
        folders = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(home))
        variables = self.services["proxy"]["environment"] | folders
        with (home / "serve.log").open("w") as log:
            command = [find_program("caddy"), "run"]
            self.processes["proxy"] = [subprocess.Popen(command, cwd=home, env=variables, stderr=log)]
