"""Continuous batching: replies being written, new prompts and choices share each pass through the model."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from torch import Tensor

from questions.core.errors import UserError
from workers.runtime.reader import Reader, Step
from workers.runtime.streaming import Ticket
from workers.runtime.token_tree import EMPTY_PATH, Path

Asked = TypeVar("Asked")
Result = TypeVar("Result")

# For how many fillings of the cache each outlasts the tokens of single requests.
BRIEFING_TURNOVERS, PREFIX_TURNOVERS = 8, 1


class Work(Protocol):
    tokens: list[int]
    """Its text so far, which may only grow."""

    def endings(self, spare_rows: int) -> list[list[int]]:
        """The runs of tokens to try after the text, in the next pass."""


@dataclass(slots=True, eq=False)
class Task:
    work: Work
    briefing_length: int
    prefix_length: int
    growth: int
    """The most slots that it needs beyond its prompt's."""
    path: Path = field(default_factory=lambda: EMPTY_PATH)


@dataclass(frozen=True, slots=True)
class Ending:
    tokens: list[int]
    rows: list[int]
    """Among the pass's states: that of the text's last token, and then each of its own tokens'."""


Tried = dict[Task, list[Ending]]


class Batch(Generic[Ticket, Asked, Result]):
    """The tasks under way. Each holds its slots of the cache until it has its result."""

    def __init__(
        self,
        reader: Reader,
        waiting: deque[tuple[Ticket, Asked]],
        prepare: Callable[[Asked], Task],
        conclude: Callable[[Tried, Tensor], dict[Task, Result]],
        free_rows: int = 0,
    ) -> None:
        self._reader, self._tree = reader, reader.tree
        self._waiting, self._prepare, self._conclude = waiting, prepare, conclude
        self._free_rows = free_rows
        self._tickets: dict[Task, Ticket] = {}
        self._promised = 0

    def __bool__(self) -> bool:
        return bool(self._tickets or self._waiting)

    def step(self, size: int) -> list[tuple[Ticket, Result]]:
        """Make one pass of about this many tokens. If that fails, it can be made again."""
        step, tried = Step(self._tree, size), {}
        spare_rows = 0 if self._waiting else self._free_rows // len(self._tickets) - 1
        with ExitStack() as held:
            for task in self._oldest_first():
                if endings := self._add(task, step, spare_rows, held):
                    tried[task] = endings
                if step.is_full:
                    break
            states = self._reader.compute(step)
        results = self._conclude(tried, states) if tried else {}
        return [(self._remove(task), result) for task, result in results.items()]

    def close(self) -> None:
        for task in list(self._tickets):
            self._remove(task)

    def _oldest_first(self) -> Iterator[Task]:
        """Those under way, and then new ones while the cache has room for them."""
        yield from list(self._tickets)
        while self._waiting:
            task = self._prepare(self._waiting[0][1])
            size = len(task.work.tokens) + task.growth
            if size > self._tree.capacity:
                limit = f"the limit is {self._tree.capacity:,}"
                raise UserError(f"A text of {size:,} tokens is too long for the model; {limit}.")
            if self._tickets and size + self._promised > self._tree.room:
                return
            self._tickets[task], _ = self._waiting.popleft()
            self._promised += task.growth
            yield task

    def _add(self, task: Task, step: Step, spare_rows: int, held: ExitStack) -> list[Ending]:
        """Returns nothing while the task's prompt is still being read."""
        task.path = self._tree.extend(task.path, task.work.tokens[len(task.path) :])
        endings = []
        for tokens in task.work.endings(spare_rows):
            path = task.path
            if tokens:
                path = self._tree.extend(path, tokens)
                held.callback(self._tree.release, path[len(task.path) :])
            if not (rows := step.add(path, task.briefing_length, wanted=len(tokens) + 1)):
                return []
            endings.append(Ending(tokens, rows))
        return endings

    def _remove(self, task: Task) -> Ticket:
        self._tree.favour(task.path[: task.briefing_length], turnovers=BRIEFING_TURNOVERS)
        self._tree.favour(task.path[: task.prefix_length], turnovers=PREFIX_TURNOVERS)
        self._tree.release(task.path)
        self._promised -= task.growth
        return self._tickets.pop(task)
