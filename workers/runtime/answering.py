"""Reads a pass's logits: the next tokens of the replies, and the probabilities of the choices' answers."""

from collections.abc import Callable

import torch
from torch import Tensor

from workers.runtime.batching import Task, Tried
from workers.runtime.streaming import Answer
from workers.runtime.weighing import Weighing, normalised
from workers.runtime.writing import Writing

CANDIDATE_TOKENS = 20


def answers(
    tried: Tried, states: Tensor, logits: Callable[[Tensor], Tensor], block: int
) -> dict[Task, Answer]:
    """Of the tasks that are now done. Logits are large, so they are made for ``block`` rows at a time."""
    asked = [
        pair
        for task, endings in tried.items()
        if isinstance(task.work, Weighing)
        for ending, answer in zip(endings, task.work.answers, strict=True)
        for pair in zip(ending.rows, answer, strict=True)
    ]
    rows, tokens = torch.tensor(asked, dtype=torch.int64, device=states.device).view(-1, 2).T
    found, best = torch.zeros(len(asked), device=states.device), []
    for first in range(0, len(states), block):
        table = logits(states[first : first + block]).log_softmax(1)
        best.append(table.topk(CANDIDATE_TOKENS))
        found = found.where(rows < first, table[(rows - first).clamp(0, len(table) - 1), tokens])
    best_values, best_tokens = (torch.cat(parts).tolist() for parts in zip(*best, strict=True))
    chances = iter(found.tolist())

    done: dict[Task, Answer] = {}
    for task, [ending, *_] in tried.items():
        if isinstance(work := task.work, Weighing):
            done[task] = normalised([sum(next(chances) for _ in answer) for answer in work.answers])
        elif isinstance(work, Writing):
            for row, guessed in zip(ending.rows, [*ending.tokens, None], strict=True):
                written = work.advance(list(zip(best_tokens[row], best_values[row], strict=True)))
                if work.reply:
                    done[task] = work.reply
                if work.reply or written != guessed:
                    break
    return done
