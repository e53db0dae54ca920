"""``qgplatform worker QUEUE``: one Celery worker."""

import argparse
import os
import socket
import sys
import threading
import warnings
from importlib import import_module

import django
from celery.exceptions import SecurityWarning

from workers.runtime.catalogue import chosen_model, fetch_models

MODELS_NICENESS = 10
"""Pages get nine tenths of a core that both want, and generation never stops altogether."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    django.setup()
    from questions.jobs.models import Queue

    parser.add_argument("queue", choices=Queue.values)
    parser.add_argument("--supervised-as", help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace) -> None:
    from qgplatform.celery import app
    from questions.jobs.bell import prepare_broker
    from questions.jobs.models import Queue

    if arguments.queue == Queue.MODELS:
        # The model takes every core, and pages must still get one when they need it.
        os.nice(MODELS_NICENESS)
        # This takes seconds, which must not fall inside the first claim's transaction.
        import_module("workers.pipeline")
    if arguments.supervised_as:
        threading.Thread(target=_exit_with_supervisor, daemon=True).start()
        # As root, each worker would print advice about an option that serve does not have.
        warnings.simplefilter("ignore", SecurityWarning)
    else:
        prepare_broker()
        if arguments.queue == Queue.MODELS:
            fetch_models(chosen_model())
    # Django's checks would load every page's code into the worker.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    name = arguments.supervised_as or f"{arguments.queue}@{socket.gethostname()}:{os.getpid()}"
    if arguments.queue == Queue.MODELS:
        from workers.handlers.model_reports import announce

        announce(name)
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", "--queues", arguments.queue, "--hostname", name, *alone])


def _exit_with_supervisor() -> None:
    """The supervisor holds the other end of standard input, which closes however that process ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)
