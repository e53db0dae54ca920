"""Continuous batching: replies being written, new prompts and choices all share each pass through the model."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Generic

import torch
from torch import Tensor

from workers.runtime.reader import Reader, Step
from workers.runtime.requests import Choice, Request
from workers.runtime.streaming import Answer, Ticket
from workers.runtime.token_tree import EMPTY_PATH, Path
from workers.runtime.weighing import Weighing, normalised
from workers.runtime.writing import Writing

CANDIDATE_TOKENS = 20
LONGEST_GUESS = 6
# A row of logits takes several times the memory of a row of a step.
STEP_ROWS_PER_LOGIT_ROW = 4
# For how many fillings of the cache each outlasts the tokens of single requests.
BRIEFING_TURNOVERS, PREFIX_TURNOVERS = 8, 1


@dataclass(slots=True, eq=False)
class Task:
    work: Writing | Weighing
    briefing_length: int
    prefix_length: int
    growth: int
    """The most slots that it needs beyond its prompt's."""
    path: Path = field(default_factory=lambda: EMPTY_PATH)


@dataclass(frozen=True, slots=True)
class _Tail:
    """Tokens tried after a task's text, and the rows of the logits before each and after the last."""

    tokens: list[int]
    rows: list[int]


class Batch(Generic[Ticket]):
    """The tasks under way. Each holds its slots of the cache until it is answered."""

    def __init__(
        self,
        reader: Reader,
        waiting: deque[tuple[Ticket, Request | Choice]],
        prepare: Callable[[Request | Choice], Task],
        free_rows: int,
    ) -> None:
        self._reader, self._tree = reader, reader.tree
        self._waiting, self._prepare, self._free_rows = waiting, prepare, free_rows
        self._tickets: dict[Task, Ticket] = {}
        self._promised = 0

    def __bool__(self) -> bool:
        return bool(self._tickets or self._waiting)

    def step(self, size: int) -> list[tuple[Ticket, Answer]]:
        """Make one pass of about this many tokens. If that fails, it can be made again."""
        step, tails = Step(self._tree, size), {}
        with ExitStack() as held:
            spare_rows = 0 if self._waiting else self._free_rows // len(self._tickets) - 1
            for task in self._oldest_first():
                if tried := self._add(task, step, max(0, min(LONGEST_GUESS, spare_rows)), held):
                    tails[task] = tried
                if step.is_full:
                    break
            states = self._reader.compute(step)
        if not tails:
            return []
        answers = self._answers(tails, states, max(1, size // STEP_ROWS_PER_LOGIT_ROW))
        return [(self._remove(task), answer) for task, answer in answers]

    def close(self) -> None:
        for task in list(self._tickets):
            self._remove(task)

    def _oldest_first(self) -> Iterator[Task]:
        """Those under way, and then new ones while the cache has room for them."""
        yield from list(self._tickets)
        while self._waiting:
            task = self._prepare(self._waiting[0][1])
            if len(task.work.tokens) + task.growth + self._promised > self._tree.room:
                return
            self._tickets[task], _ = self._waiting.popleft()
            self._promised += task.growth
            yield task

    def _add(self, task: Task, step: Step, guessed: int, held: ExitStack) -> list[_Tail]:
        """Returns nothing while the task's prompt is still being read."""
        work = task.work
        task.path = self._tree.extend(task.path, work.tokens[len(task.path) :])
        if isinstance(work, Writing):
            endings = [work.guess(guessed) if guessed else []]
        else:
            endings = [answer[:-1] for answer in work.answers]
        tails = []
        for tokens in endings:
            path = task.path
            if tokens:
                path = self._tree.extend(path, tokens)
                held.callback(self._tree.release, path[len(task.path) :])
            if not (rows := step.add(path, task.briefing_length, wanted=len(tokens) + 1)):
                return []
            tails.append(_Tail(tokens, rows))
        return tails

    def _answers(
        self, tails: dict[Task, list[_Tail]], states: Tensor, block: int
    ) -> list[tuple[Task, Answer]]:
        asked = [
            pair
            for task, tried in tails.items()
            if isinstance(task.work, Weighing)
            for tail, answer in zip(tried, task.work.answers, strict=True)
            for pair in zip(tail.rows, answer, strict=True)
        ]
        best_tokens, best_values, chances = self._read_logits(states, asked, block)
        answers: list[tuple[Task, Answer]] = []
        for task, tried in tails.items():
            if isinstance(work := task.work, Weighing):
                answers.append(
                    (task, normalised([sum(next(chances) for _ in each) for each in work.answers]))
                )
                continue
            for row, guessed in zip(tried[0].rows, [*tried[0].tokens, None], strict=True):
                written = work.advance(list(zip(best_tokens[row], best_values[row], strict=True)))
                if work.reply or written != guessed:
                    break
            if work.reply:
                answers.append((task, work.reply))
        return answers

    def _read_logits(
        self, states: Tensor, asked: list[tuple[int, int]], block: int
    ) -> tuple[list[list[int]], list[list[float]], Iterator[float]]:
        """Each row's likeliest tokens with their log probabilities, and that of each row and token asked."""
        rows, tokens = torch.tensor(asked, dtype=torch.int64, device=states.device).view(-1, 2).T
        chances = torch.zeros(len(asked), device=states.device)
        best = []
        for first in range(0, len(states), block):
            table = self._reader.logits(states[first : first + block]).log_softmax(1)
            best.append(table.topk(CANDIDATE_TOKENS))
            chances = chances.where(rows < first, table[(rows - first).clamp(0, len(table) - 1), tokens])
        values, indices = (torch.cat(parts).tolist() for parts in zip(*best, strict=True))
        return indices, values, iter(chances.tolist())

    def _remove(self, task: Task) -> Ticket:
        self._tree.favour(task.path[: task.briefing_length], turnovers=BRIEFING_TURNOVERS)
        self._tree.favour(task.path[: task.prefix_length], turnovers=PREFIX_TURNOVERS)
        self._tree.release(task.path)
        self._promised -= task.growth
        return self._tickets.pop(task)
