"""A real job's speed and memory, and its requests replayed through our runtime, llama.cpp and transformers.

Every engine has the same model (QG_MODEL) and threads. Ours and llama.cpp read the briefings before the clock
starts, as a worker has after its first batch, so that a short replay stands for a long job.
"""

import gc
import pickle
import shlex
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TypeVar

import torch
from transformers import AutoTokenizer

from benchmarks import whole_job
from benchmarks.figures import SHARED_DATA, Figure
from benchmarks.peers.llama_build import gguf
from benchmarks.peers.llama_server import MOST_SLOTS, Replayer, llama_server
from benchmarks.peers.plain import Plain
from benchmarks.recording import Draft, Job, excerpt, requests_of, without_probes
from questions.formats.reading import read_course
from workers.runtime.catalogue import Checkpoint, checkpoint, chosen_model
from workers.runtime.chat import ChatFormat
from workers.runtime.local import LocalModel
from workers.runtime.models import Models
from workers.runtime.reader import Step
from workers.runtime.requests import Choice, Prompt, Request
from workers.runtime.together import choose, generate, run_together
from workers.runtime.token_tree import EMPTY_PATH

T = TypeVar("T")

REPLAYS = {"llama.cpp", "transformers", "probes", "crowded"}
PARTS = ["job", *sorted(REPLAYS), "agreement"]
FORMS = ["Q4_K_M", "Q8_0"]
COMPARED_PASSAGES = 15


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--course", type=Path, default=SHARED_DATA / "courses/oli/data-science")
    parser.add_argument("--count", type=int, default=40, help="questions that the job is to write")
    parser.add_argument("--job", type=Path, help="where the job's requests are kept, for a later replay")
    parser.add_argument("--drafts", type=int, help="replay only this many drafts of the busiest batch")
    parser.add_argument("--llama-flags", type=shlex.split, default=[], help="more flags for llama-server")


def run(arguments: Namespace) -> Iterator[Figure]:
    parts, weights = set(arguments.only), checkpoint(chosen_model())
    with TemporaryDirectory() as folder:
        recording = arguments.job or Path(folder, "job.pickle")
        if "job" in parts:
            yield from _whole_job(weights, arguments.course, arguments.count, recording)
        if parts & REPLAYS:
            if not recording.exists():
                sys.exit("Without the part “job”, name a recorded job with --job.")
            job = pickle.loads(recording.read_bytes())
            job = excerpt(job, arguments.drafts) if arguments.drafts else job
            yield from _replays(weights, job, parts, arguments.llama_flags)
    if "agreement" in parts:
        yield _agreement(LocalModel(weights), Plain(weights), arguments.course)


def _whole_job(weights: Checkpoint, course: Path, count: int, recording: Path) -> Iterator[Figure]:
    figures, each_question, job = _in_new_process(whole_job.record, course, count)
    recording.write_bytes(pickle.dumps(job))
    yield from figures
    ready = _in_new_process(whole_job.load)
    yield Figure("all three models ready, on a second start", ready, "s", at_most=15)
    draft = Plain(weights).draft_seconds()
    yield Figure("one unchecked draft in plain transformers", draft, "s")
    yield Figure("a finished question against that", each_question / draft, "x", at_most=1 / 3)


def _replays(weights: Checkpoint, as_asked: Job, parts: set[str], flags: list[str]) -> Iterator[Figure]:
    # The peers cannot stop half-way for a probe, so all engines are compared at full depth.
    job = without_probes(as_asked)
    requests = list(requests_of(job))
    seconds, tokens = _replay(weights, job)
    size = f"{sum(map(len, job))} drafts, {len(requests)} requests, {tokens:,} tokens computed"
    yield Figure(f"ours: {size}", seconds, "s")
    if "llama.cpp" in parts:
        yield from _against_llama_cpp(weights, job, seconds, flags)
    if "transformers" in parts:
        plain_seconds = Plain(weights).estimated_seconds(requests)
        yield Figure("plain transformers, estimated from a sample", plain_seconds, "s")
        yield Figure("ours against plain transformers", plain_seconds / seconds, "x", at_least=5)
    if "probes" in parts:
        yield Figure("ours, with probes at half depth", _replay(weights, as_asked)[0], "s")
    if "crowded" in parts:
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other:
            try:
                crowded, _ = _replay(weights, job)
            finally:
                other.kill()
        yield Figure(
            "ours beside a program that takes a core, against alone", crowded / seconds, "x", at_most=2.2
        )


def _in_new_process(measure: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, time.time(), *arguments).result()


def _replay(weights: Checkpoint, job: Job) -> tuple[float, int]:
    """Return the seconds, and how many tokens went through the whole model."""

    async def ask_again(draft: Draft) -> None:
        for call in draft:
            await (generate if isinstance(call[0], Request) else choose)(*call)

    gc.collect()  # An earlier replay's model.
    models = Models(weights.name)
    models.writer = ours = LocalModel(weights)
    briefings = {(each.prompt.briefing, getattr(each, "probe", None)) for each in requests_of(job)}
    list(ours.choose(Choice(Prompt(briefing, ""), ("a",), probe) for briefing, probe in briefings))
    started, known = time.perf_counter(), ours.reader.tokens_computed
    for batch in job:
        run_together(map(ask_again, batch), models)
    return time.perf_counter() - started, ours.reader.tokens_computed - known


def _against_llama_cpp(
    weights: Checkpoint, job: Job, our_seconds: float, flags: list[str]
) -> Iterator[Figure]:
    chat = ChatFormat(AutoTokenizer.from_pretrained(weights.folder))
    files = {form: gguf(weights, form) for form in FORMS}
    slots = min(MOST_SLOTS, max(map(len, job)))
    rates, seconds = {}, []
    for form, file in files.items():
        with llama_server(file, slots, flags) as url:
            rates[form] = reading, writing = Replayer(url, slots, chat).trial()
        yield Figure(f"llama.cpp {form}: reading", reading, "tokens/s")
        yield Figure(f"llama.cpp {form}: writing in {slots} slots", writing, "tokens/s")
    for form, (reading, writing) in rates.items():
        # A form that is slower at both cannot be the faster at the job.
        if any(other[0] > reading and other[1] > writing for other in rates.values()):
            continue
        with llama_server(files[form], slots, flags) as url:
            replayer = Replayer(url, slots, chat)
            replayer.learn({each.prompt.briefing for each in requests_of(job)})
            started = time.perf_counter()
            tokens = replayer.replay(job)
            seconds.append(time.perf_counter() - started)
        yield Figure(f"llama.cpp {form}: the same requests, {tokens:,} tokens computed", seconds[-1], "s")
    yield Figure("ours against llama.cpp", min(seconds) / our_seconds, "x", at_least=2)


def _agreement(ours: LocalModel, plain: Plain, course: Path) -> Figure:
    reader, agreed = ours.reader, []
    for passage in Random(0).sample(read_course(course).in_use().passages, COMPARED_PASSAGES):
        tokens = ours.chat.encode(passage.text)
        path, step = reader.tree.extend(EMPTY_PATH, tokens), Step(reader.tree, len(tokens))
        # The first half is read as a briefing would be, so that both ways of attending count.
        half = len(tokens) // 2
        step.add(path[:half], half, wanted=half)
        step.add(path, half, wanted=len(tokens) - half)
        agreed.append(reader.logits(reader.compute(step)).argmax(1).cpu() == plain.top_tokens(tokens))
        reader.tree.release(path)
    same = torch.cat(agreed).float()
    name = f"same top token as bf16, over {len(same):,} tokens"
    return Figure(name, 100 * same.mean().item(), "%", at_least=95)
