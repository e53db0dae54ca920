"""Messages to the workers. One only says that work waits, so losing or doubling it does no harm."""

import logging
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from typing import Any

from celery import Celery
from django.conf import settings
from django.db import transaction

from questions.jobs.models import Queue

TASK = "work"

logger = logging.getLogger(__name__)


def ring(queue: str) -> None:
    """Wake one of the queue's workers, once the current transaction has committed."""

    def try_to_send() -> None:
        try:
            _send(queue)
        except Exception as error:  # noqa: BLE001 (each broker has errors of its own)
            logger.error("The broker took no message, so the sweep will ring again: %s", error)

    transaction.on_commit(try_to_send)


def broker_fault() -> str:
    """Why the broker cannot be used. Empty if it can."""
    try:
        _is_ringing(Queue.MODELS)
    except Exception as error:  # noqa: BLE001 (each broker has errors of its own)
        return str(error).partition("\n")[0] or repr(error)
    return ""


def unanswered(queues: Sequence[str], *, seconds: float) -> list[str]:
    """Ring these queues, and return those on which no worker has taken the message after so long."""
    for queue in queues:
        _send(queue)
    deadline = time.monotonic() + seconds
    while (ringing := list(filter(_is_ringing, queues))) and time.monotonic() < deadline:
        time.sleep(0.1)
    return ringing


def _send(queue: str) -> None:
    # One waiting message is enough: the worker that takes it rings for the next.
    if not _is_ringing(queue):
        with _producer() as producer:
            _sender(settings.BROKER_URL).send_task(TASK, [queue], queue=queue, producer=producer, retry=False)


def _is_ringing(queue: str) -> bool:
    with _producer() as producer:
        return bool(producer.channel.queue_declare(queue).message_count)


@contextmanager
def _producer() -> Iterator[Any]:
    with _sender(settings.BROKER_URL).producer_or_acquire() as producer:
        producer.connection.ensure_connection(max_retries=0)
        yield producer


@cache
def _sender(broker_url: str) -> Celery:
    app = Celery(broker=broker_url, set_as_current=False)
    if broker_url.startswith("redis"):
        app.conf.broker_transport_options = {"socket_connect_timeout": 2, "socket_timeout": 2}
    return app


def _is_embedded() -> bool:
    return str(settings.BROKER_URL).startswith("sqla+sqlite")


def prepare_broker() -> None:
    """Set up the embedded broker's file, which workers that start together would race to do."""
    if _is_embedded():
        _run_on_broker_file("PRAGMA journal_mode=WAL")
        with _producer() as producer:
            for queue in Queue.values:
                producer.channel.queue_declare(queue)


def forget_delivered() -> None:
    """The embedded broker would keep every message for ever."""
    if _is_embedded():
        _run_on_broker_file("DELETE FROM kombu_message WHERE NOT visible")


def _run_on_broker_file(statement: str) -> None:
    with closing(sqlite3.connect(settings.BROKER_FILE, isolation_level=None)) as connection:
        connection.execute(statement)
