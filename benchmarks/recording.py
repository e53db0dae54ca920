"""The requests that a real job makes of its language model, kept so that any engine can be given the same."""

from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import Any

from workers.runtime.chat import ChatFormat
from workers.runtime.requests import Choice, Reply, Request
from workers.runtime.streaming import Answer, StreamingModel

Call = list[Request | Choice]
Draft = list[Call]
"""What one coroutine asked, in order. A call is made only once the one before it is answered."""
Job = list[list[Draft]]
"""Its batches, in order."""


class Recorder(StreamingModel):
    """Stands between ``run_together`` and the model."""

    def __init__(self, model: Any) -> None:
        self.job: Job = []
        self._model = model

    def __getattr__(self, name: str) -> Any:
        return getattr(self._model, name)

    def serve(self, waiting: deque[Any]) -> Generator[list[tuple[Any, Answer]], None, None]:
        drafts: dict[int, Draft] = {}
        passed: deque[Any] = deque()

        def pass_on() -> None:
            while waiting:
                ticket, asked = waiting.popleft()
                number, place = ticket if isinstance(ticket, tuple) else (ticket, 0)
                calls = drafts.setdefault(number, [])
                if not place:
                    calls.append([])
                calls[-1].append(asked)
                passed.append(((ticket, calls[-1], place), asked))

        pass_on()
        for ready in self._model.serve(passed):
            for (_, call, place), answer in ready:
                if isinstance(answer, Reply):
                    call[place] = _no_longer_than(answer, call[place], self._model.chat)
            yield [(ticket, answer) for (ticket, _, _), answer in ready]
            pass_on()
        self.job.append([drafts[number] for number in sorted(drafts)])


def _no_longer_than(reply: Reply, request: Request, chat: ChatFormat) -> Request:
    """So that an engine whose rounding leads to another text is not charged for a longer one."""
    return replace(request, max_tokens=min(request.max_tokens, len(chat.encode(reply.text)) + 1))


def requests_of(job: Job) -> Iterator[Request | Choice]:
    return (asked for batch in job for draft in batch for call in draft for asked in call)


def without_probes(job: Job) -> Job:
    def at_full_depth(call: Call) -> Call:
        return [replace(asked, probe=None) if isinstance(asked, Choice) else asked for asked in call]

    return [[list(map(at_full_depth, draft)) for draft in batch] for batch in job]


def excerpt(job: Job, drafts: int) -> Job:
    """The first drafts of the busiest batch. Neighbours are taken, since they share passages."""
    return [max(job, key=lambda batch: len(list(requests_of([batch]))))[:drafts]]
