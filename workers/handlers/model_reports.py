"""Tells the admin, whose process holds no model code, which model this worker uses and whether it answers."""

import logging
from time import monotonic

from django.db import DatabaseError

from questions.core.errors import UserError
from questions.jobs.models import ModelReport, State
from workers.handlers.loaded import models
from workers.runtime.catalogue import chosen_model, remote_endpoint
from workers.runtime.requests import Briefing, Choice, Prompt, Request

PROMPT = Prompt(Briefing("Answer in one word."), "What colour is a clear sky at noon?")

logger = logging.getLogger(__name__)


def announce(worker: str) -> None:
    try:
        ModelReport.objects.create(is_test=False, state=State.DONE, **_description(worker))
    except DatabaseError:
        # A worker may start before its database does.
        logger.exception("The admin could not be told which model this worker uses")


def run_waiting_test(worker: str) -> None:
    waiting = ModelReport.objects.filter(state=State.QUEUED)
    test = waiting.first()
    if test is None or not waiting.filter(pk=test.pk).update(state=State.RUNNING, **_description(worker)):
        return
    try:
        state, message = State.DONE, _try_the_models()
    except UserError as error:
        state, message = State.FAILED, str(error)
    except Exception as error:
        logger.exception("The test of the model failed")
        state, message = State.FAILED, f"It stopped with {type(error).__name__}; the worker's log says where."
    ModelReport.objects.filter(pk=test.pk).update(state=state, message=message)


def _description(worker: str) -> dict[str, str]:
    endpoint = remote_endpoint()
    return {"worker": worker, "model": chosen_model(), "endpoint": endpoint.host if endpoint else ""}


def _try_the_models() -> str:
    """Use each thing that writing a question needs."""
    writer = models().writer
    start = monotonic()
    [reply] = writer.generate([Request(PROMPT, max_tokens=8)])
    [(blue, _)] = writer.choose([Choice(PROMPT, ("Blue", "Brown"))])
    seconds = monotonic() - start
    if not reply.text.strip():
        raise UserError("The model was reached, but its reply was empty.")
    models().embedder.embed([reply.text])
    models().entailer.entailment([(reply.text, reply.text)])
    return (
        f"Asked the colour of the sky, it wrote “{reply.text.strip()}” and gave blue {blue:.0%}, "
        f"in {seconds:.1f} s. The two helper models run too."
    )
