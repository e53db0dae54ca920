"""Asking the models workers about their model. ``workers.handlers.model_reports`` answers."""

from questions.jobs import bell
from questions.jobs.models import ModelReport, Queue, State


def model_in_use() -> ModelReport | None:
    """The last word from any worker. This process may have other settings than they do."""
    return ModelReport.objects.exclude(model="").order_by("pk").last()


def last_test() -> ModelReport | None:
    return ModelReport.objects.filter(is_test=True).order_by("pk").last()


def ask_for_test() -> None:
    if not _is_test_waiting():
        ModelReport.objects.create()
    bell.ring(Queue.MODELS)


def ring_if_waiting() -> None:
    if _is_test_waiting():
        bell.ring(Queue.MODELS)


def _is_test_waiting() -> bool:
    return ModelReport.objects.filter(state=State.QUEUED).exists()
