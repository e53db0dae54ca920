"""A language model that takes on new work while it is still busy with earlier work."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from typing import Any, TypeVar

from workers.runtime.requests import Choice, Reply, Request

Ticket = TypeVar("Ticket")
Answer = Reply | tuple[float, ...]


class StreamingModel(ABC):
    @abstractmethod
    def serve(
        self, waiting: deque[tuple[Ticket, Request | Choice]]
    ) -> Generator[list[tuple[Ticket, Answer]], None, None]:
        """Work through the queue, and yield answers as they are ready. The caller may add to it meanwhile."""

    def generate(self, requests: Iterable[Request]) -> Iterator[Reply]:
        return self._in_order(requests)

    def choose(self, choices: Iterable[Choice]) -> Iterator[tuple[float, ...]]:
        return self._in_order(choices)

    def _in_order(self, items: Iterable[Request | Choice]) -> Iterator[Any]:
        answers = dict(each for ready in self.serve(deque(enumerate(items))) for each in ready)
        return (answers[at] for at in range(len(answers)))
