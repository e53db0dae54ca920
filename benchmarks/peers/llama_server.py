"""Replays a job through llama-server, with every help that it offers.

Each draft has a slot, and the server batches across slots. Its own prefix cache holds one text per slot, so
slots are also saved and restored, and no briefing, passage or stem is read twice. It cannot weigh a given
answer, so it is only made to read each one: less work than ours does.
"""

import subprocess
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

import requests
import torch

from benchmarks.peers.llama_build import program
from benchmarks.recording import Draft, Job
from tests.services import free_port, wait_for
from workers.runtime.answering import CANDIDATE_TOKENS
from workers.runtime.chat import ChatFormat
from workers.runtime.requests import Briefing, Choice, Prompt, Request
from workers.runtime.weighing import Weighing

MOST_SLOTS = 16
SLOT_TOKENS = 3072
# Reading fewer tokens than this is quicker than restoring a slot.
WORTH_RESTORING = 8
TRIAL_TOKENS_READ, TRIAL_TOKENS_WRITTEN = 128, 6
# The fastest of those tried on Zen 5, where plain attention in bf16 beats its flash attention.
FLAGS = ["--flash-attn", "off", "-ctk", "bf16", "-ctv", "bf16", "--no-kv-unified", "--cache-ram", "0"]


@contextmanager
def llama_server(model: Path, slots: int, flags: Sequence[str] = ()) -> Iterator[str]:
    """Yields its URL."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with TemporaryDirectory() as folder:
        sizes = ["--parallel", slots, "--ctx-size", slots * SLOT_TOKENS, "--threads", torch.get_num_threads()]
        place = ["--host", "127.0.0.1", "--port", port, "--slot-save-path", folder, "--offline"]
        command = [program("llama-server"), "--model", model, *sizes, *place, "-lv", 1, *FLAGS, *flags]
        with subprocess.Popen(list(map(str, command))) as process:
            try:
                wait_for(lambda: _is_ready(process, url), seconds=600)
                yield url
            finally:
                process.kill()


def _is_ready(process: subprocess.Popen[bytes], url: str) -> bool:
    if process.poll() is not None:
        raise RuntimeError(f"llama-server ended with status {process.returncode}.")
    with suppress(requests.ConnectionError):
        return requests.get(f"{url}/health", timeout=60).ok
    return False


def _shared_length(first: list[int], second: list[int]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))))


class Replayer:
    def __init__(self, url: str, slots: int, chat: ChatFormat) -> None:
        self._url, self._chat = url, chat
        self._in_slot: list[list[int]] = [[] for _ in range(slots)]
        self._saved: dict[str, list[int]] = {}
        self._reading_prefix: dict[tuple[int, ...], Lock] = defaultdict(Lock)
        self._counts: list[int] = []

    def trial(self) -> tuple[float, float]:
        """Tokens a second: reading one prompt, and writing in all slots at once."""
        slots = range(len(self._in_slot))
        self._complete(0, [0])
        started = time.perf_counter()
        self._complete(0, list(range(1, TRIAL_TOKENS_READ + 1)))
        read = time.perf_counter()
        with ThreadPoolExecutor(len(slots)) as pool:
            list(pool.map(lambda at: self._complete(at, [at], TRIAL_TOKENS_WRITTEN, ignore_eos=True), slots))
        written = len(slots) * TRIAL_TOKENS_WRITTEN
        return TRIAL_TOKENS_READ / (read - started), written / (time.perf_counter() - read)

    def learn(self, briefings: Iterable[Briefing]) -> None:
        for number, briefing in enumerate(briefings):
            self._complete(0, self._chat.tokens(Prompt(briefing, "")))
            self._save(0, f"briefing-{number}")

    def replay(self, job: Job) -> int:
        """Return how many tokens went through the model."""
        self._counts.clear()
        free: SimpleQueue[int] = SimpleQueue()
        for slot in range(len(self._in_slot)):
            free.put(slot)

        def in_a_slot(draft: Draft) -> None:
            slot = free.get()
            try:
                for asked in (asked for call in draft for asked in call):
                    self._answer(slot, asked)
            finally:
                free.put(slot)

        with ThreadPoolExecutor(len(self._in_slot)) as pool:
            for batch in job:
                list(pool.map(in_a_slot, batch))
        return sum(self._counts)

    def _answer(self, slot: int, asked: Request | Choice) -> None:
        tokens = self._chat.tokens(asked.prompt)
        briefing_length, prefix_length = self._chat.shared_lengths(asked.prompt)
        prefix = tokens[:prefix_length]
        with self._reading_prefix[tuple(prefix)]:
            held = self._restore_nearest(slot, tokens)
            if prefix_length - max(held, briefing_length) > WORTH_RESTORING:
                self._complete(slot, prefix)
                self._save(slot, f"prefix-{hash(tuple(prefix))}")
        if isinstance(asked, Request):
            sampling = {"temperature": asked.temperature, "seed": asked.seed % 2**31, "stop": [asked.stop]}
            self._complete(slot, tokens, asked.max_tokens, **sampling)
            return
        weighing = Weighing([self._chat.tokens(asked.prompt, answer) for answer in asked.answers])
        for ending in sorted({tuple(answer[:-1]) for answer in weighing.answers} - {()}) or [()]:
            self._complete(slot, [*weighing.tokens, *ending])

    def _restore_nearest(self, slot: int, tokens: list[int]) -> int:
        """Return how many of the tokens the slot then holds."""
        held = _shared_length(self._in_slot[slot], tokens)
        best, name = max((_shared_length(saved, tokens), name) for name, saved in list(self._saved.items()))
        if best < held + WORTH_RESTORING:
            return held
        if left := self._in_slot[slot]:
            # Named after its briefing, so that the files do not pile up.
            briefings = [each for each in list(self._saved) if each.startswith("briefing")]
            nearest = max(briefings, key=lambda each: _shared_length(self._saved[each], left))
            if name != f"{slot}-{nearest}":
                self._save(slot, f"{slot}-{nearest}")
        self._post(f"slots/{slot}?action=restore", filename=name)
        self._in_slot[slot] = self._saved[name]
        return best

    def _save(self, slot: int, name: str) -> None:
        self._post(f"slots/{slot}?action=save", filename=name)
        self._saved[name] = self._in_slot[slot]

    def _complete(self, slot: int, tokens: list[int], most: int = 1, **settings: object) -> None:
        usual = {"temperature": 0, "top_k": CANDIDATE_TOKENS, "cache_prompt": True, "return_tokens": True}
        reply = self._post("completion", prompt=tokens, n_predict=most, id_slot=slot, **usual | settings)
        self._in_slot[slot] = tokens + reply["tokens"][:-1]
        self._counts.append(reply["timings"]["prompt_n"] + reply["timings"]["predicted_n"] - 1)

    def _post(self, path: str, **body: object) -> Any:
        response = requests.post(f"{self._url}/{path}", json=body, timeout=3600)
        if not response.ok:
            raise RuntimeError(f"llama-server refused {path}: {response.text}")
        return response.json()
