"""Lets the steps of one question be written as plain coroutines, while the models still see large batches.

A coroutine awaits one of the verbs below. ``run_together`` advances many such coroutines. It serves all that
wait on the same verb with one call. A streaming writer instead works for all of them at once, and each goes
on as soon as its own answers are ready. A choice that has been answered is not asked again.
"""

from collections import deque
from collections.abc import Callable, Coroutine, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from workers.runtime.models import Models
from workers.runtime.requests import Choice, Reply, Request
from workers.runtime.streaming import StreamingModel

T = TypeVar("T")

# In the order served. Writing comes last because it gains the most from waiting for company.
_VERBS: dict[str, Callable[[Models, list[Any]], Iterable[Any]]] = {
    "entail": lambda models, pairs: models.entailer.entailment(pairs),
    "choose": lambda models, choices: models.writer.choose(choices),
    "generate": lambda models, requests: models.writer.generate(requests),
}
_WRITERS_VERBS = ("choose", "generate")

_Ticket = tuple[int, int]
"""A coroutine's number, and the place of an item in its call."""


@dataclass(frozen=True)
class _Call(Generic[T]):
    verb: str
    items: Sequence[Any]

    def __await__(self) -> Generator["_Call[T]", list[T], list[T]]:
        return (yield self) if self.items else []


async def generate(*requests: Request) -> list[Reply]:
    return await _Call[Reply]("generate", requests)


async def choose(*choices: Choice) -> list[tuple[float, ...]]:
    return await _Call[tuple[float, ...]]("choose", choices)


async def entail(*pairs: tuple[str, str]) -> list[float]:
    return await _Call[float]("entail", pairs)


def run_together(coroutines: Iterable[Coroutine[Any, Any, T]], models: Models) -> list[T]:
    """Run them all to their end, and return their results in order."""
    return _Run(list(coroutines), models).finish()


class _Run(Generic[T]):
    def __init__(self, coroutines: list[Coroutine[Any, Any, T]], models: Models) -> None:
        self._coroutines, self._models = coroutines, models
        self._results: dict[int, T] = {}
        self._unanswered: dict[int, int] = {}
        self._answers: dict[int, list[Any]] = {}
        self._calls: dict[int, _Call[Any]] = {}
        self._chosen: dict[Choice, tuple[float, ...]] = {}
        self._batches: dict[str, dict[_Ticket, Any]] = {verb: {} for verb in _VERBS}
        self._stream: deque[tuple[_Ticket, Request | Choice]] = deque()

    def finish(self) -> list[T]:
        for number in range(len(self._coroutines)):
            self._advance(number, None)
        self._serve_batches()
        if self._stream and isinstance(writer := self._models.writer, StreamingModel):
            with closing(writer.serve(self._stream)) as served:
                for ready in served:
                    self._deliver(ready)
                    self._serve_batches()
        return [self._results[number] for number in range(len(self._coroutines))]

    def _advance(self, number: int, answers: list[Any] | None) -> None:
        try:
            call = self._coroutines[number].send(answers)
        except StopIteration as end:
            self._results[number] = end.value
            return
        answers = [self._chosen.get(item) for item in call.items]
        items = [((number, place), item) for place, item in enumerate(call.items) if answers[place] is None]
        self._calls[number], self._unanswered[number], self._answers[number] = call, len(items), answers
        if not items:
            self._advance(number, answers)
        elif call.verb in _WRITERS_VERBS and isinstance(self._models.writer, StreamingModel):
            self._stream += items
        else:
            self._batches[call.verb].update(items)

    def _serve_batches(self) -> None:
        while verb := next((verb for verb, batch in self._batches.items() if batch), None):
            batch, self._batches[verb] = dict(sorted(self._batches[verb].items())), {}
            self._deliver(list(zip(batch, _VERBS[verb](self._models, list(batch.values())), strict=True)))

    def _deliver(self, ready: Iterable[tuple[_Ticket, Any]]) -> None:
        for (number, place), answer in ready:
            self._answers[number][place] = answer
            if (call := self._calls[number]).verb == "choose":
                self._chosen[call.items[place]] = answer
            self._unanswered[number] -= 1
            if not self._unanswered[number]:
                self._advance(number, self._answers[number])
