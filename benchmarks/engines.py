"""A real job's speed and memory, and its requests replayed through our runtime, llama.cpp and transformers.

Every engine has the same model (QG_MODEL) and threads. Ours and llama.cpp read the briefings before the clock
starts, as a worker has after its first batch, so that a short replay stands for a long job.
"""

import pickle
import shlex
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import TypeVar

import torch

from benchmarks import whole_job
from benchmarks.figures import SHARED_DATA, Figure
from benchmarks.peers.llama_build import gguf
from benchmarks.peers.llama_server import MOST_SLOTS, Replayer, llama_server
from benchmarks.peers.plain import Plain
from benchmarks.recording import Draft, Job, excerpt, requests_of, without_probes
from questions.formats.reading import read_course
from workers.runtime.catalogue import checkpoint, chosen_model
from workers.runtime.local import LocalModel
from workers.runtime.models import Models
from workers.runtime.reader import Step
from workers.runtime.requests import Choice, Prompt, Request
from workers.runtime.together import choose, generate, run_together
from workers.runtime.token_tree import EMPTY_PATH

T = TypeVar("T")

PARTS = ["job", "llama.cpp", "transformers", "agreement"]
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
    peers = parts & {"llama.cpp", "transformers"}
    if "job" in parts:
        figures, each_question, job = _in_new_process(whole_job.record, arguments.course, arguments.count)
        if arguments.job:
            arguments.job.write_bytes(pickle.dumps(job))
        yield from figures
        yield Figure(
            "all three models ready, on a second start", _in_new_process(whole_job.load), "s", at_most=15
        )
        draft = Plain(weights).draft_seconds()
        yield Figure("one unchecked draft in plain transformers", draft, "s")
        yield Figure("a finished question against that", each_question / draft, "x", at_most=1 / 3)
    elif peers:
        if not arguments.job:
            sys.exit("Without the part “job”, name a recorded one with --job.")
        job = pickle.loads(arguments.job.read_bytes())
    if parts == {"job"}:
        return
    if peers:
        as_asked = excerpt(job, arguments.drafts) if arguments.drafts else job
        # The peers cannot stop half-way for a probe, so all engines are compared at full depth.
        job = without_probes(as_asked)
        if job != as_asked:
            yield Figure("ours, with probes at half depth", _replay(LocalModel(weights), as_asked)[0], "s")
    ours = LocalModel(weights)
    if peers:
        seconds, tokens = _replay(ours, job)
        size = f"{sum(map(len, job))} drafts, {len(list(requests_of(job)))} requests"
        yield Figure(f"ours: {size}, {tokens:,} tokens computed", seconds, "s")
    if "llama.cpp" in parts:
        yield from _against_llama_cpp(ours, job, seconds, arguments.llama_flags)
    if "transformers" in parts:
        plain_seconds = Plain(weights).estimated_seconds(list(requests_of(job)))
        yield Figure("plain transformers, estimated from a sample", plain_seconds, "s")
        yield Figure("ours against plain transformers", plain_seconds / seconds, "x", at_least=5)
    if "agreement" in parts:
        yield _agreement(ours, Plain(weights), arguments.course)


def _in_new_process(measure: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, time.time(), *arguments).result()


def _replay(ours: LocalModel, job: Job) -> tuple[float, int]:
    async def ask_again(draft: Draft) -> None:
        for call in draft:
            await (generate if isinstance(call[0], Request) else choose)(*call)

    models = Models(ours.name)
    models.writer = ours
    briefings = {(each.prompt.briefing, getattr(each, "probe", None)) for each in requests_of(job)}
    list(ours.choose(Choice(Prompt(briefing, ""), ("a",), probe) for briefing, probe in briefings))
    started, known = time.perf_counter(), ours.reader.tokens_computed
    for batch in job:
        run_together(map(ask_again, batch), models)
    return time.perf_counter() - started, ours.reader.tokens_computed - known


def _against_llama_cpp(ours: LocalModel, job: Job, our_seconds: float, flags: list[str]) -> Iterator[Figure]:
    files = {form: gguf(checkpoint(ours.name), form) for form in FORMS}
    slots = min(MOST_SLOTS, max(map(len, job)))
    rates, seconds = {}, []
    for form, file in files.items():
        with llama_server(file, slots, flags) as url:
            rates[form] = reading, writing = Replayer(url, slots, ours.chat).trial()
        yield Figure(f"llama.cpp {form}: reading", reading, "tokens/s")
        yield Figure(f"llama.cpp {form}: writing in {slots} slots", writing, "tokens/s")
    for form, (reading, writing) in rates.items():
        # A form that is slower at both cannot be the faster at the job.
        if any(other[0] > reading and other[1] > writing for other in rates.values()):
            continue
        with llama_server(files[form], slots, flags) as url:
            replayer = Replayer(url, slots, ours.chat)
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
