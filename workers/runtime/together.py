"""Lets the steps of one question be written as plain coroutines, while the models still see large batches.

A coroutine awaits one of the verbs below. ``run_together`` advances many such coroutines, and serves all that
wait on the same verb with one call.
"""

from collections.abc import Callable, Coroutine, Generator, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from workers.runtime.models import Models
from workers.runtime.requests import Choice, Reply, Request

T = TypeVar("T")

# In the order served. Writing comes last because it gains the most from waiting for company.
_VERBS: dict[str, Callable[[Models, list[Any]], Iterable[Any]]] = {
    "embed": lambda models, texts: models.embedder.embed(texts),
    "entail": lambda models, pairs: models.entailer.entailment(pairs),
    "choose": lambda models, choices: models.writer.choose(choices),
    "generate": lambda models, requests: models.writer.generate(requests),
}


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


async def embed(*texts: str) -> NDArray[np.float32]:
    return np.array(await _Call[NDArray[np.float32]]("embed", texts))


def run_together(coroutines: Iterable[Coroutine[Any, Any, T]], models: Models) -> list[T]:
    """Run them all to their end, and return their results in order."""
    running = list(coroutines)
    results: dict[int, T] = {}
    waiting: dict[int, _Call[Any]] = {}

    def advance(index: int, answer: list[Any] | None) -> None:
        try:
            waiting[index] = running[index].send(answer)
        except StopIteration as end:
            results[index] = end.value

    for index in range(len(running)):
        advance(index, None)
    while waiting:
        verb = min((call.verb for call in waiting.values()), key=list(_VERBS).index)
        calls = {index: waiting.pop(index) for index in sorted(waiting) if waiting[index].verb == verb}
        answers = iter(list(_VERBS[verb](models, [item for call in calls.values() for item in call.items])))
        for index, call in calls.items():
            advance(index, list(islice(answers, len(call.items))))
    return [results[index] for index in range(len(running))]
