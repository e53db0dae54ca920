"""A real run's speed and memory, its drafts against plain bf16 transformers, and what int8 changes."""

import resource
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from benchmarks.figures import SHARED_DATA, Figure
from questions.core.order import Order
from questions.core.question import Kind
from questions.formats.reading import read_course
from workers.local_run import LocalRun
from workers.runtime.catalogue import GIB, checkpoint, chosen_model
from workers.runtime.local import LocalModel
from workers.runtime.models import Models
from workers.runtime.requests import Reply, Request

PLAIN_SAMPLE = 4
COMPARED_PASSAGES = 15


class RecordingModel(LocalModel):
    """Keeps the requests that draft a question, for the replay."""

    drafts: tuple[Request, ...] = ()

    def generate(self, requests: Iterable[Request]) -> Iterator[Reply]:
        asked = tuple(requests)
        self.drafts += tuple(each for each in asked if each.prompt.lead == "Question:")
        return super().generate(asked)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--course", type=Path, default=SHARED_DATA / "courses/oli/data-science")
    parser.add_argument("--count", type=int, default=8)


def run(arguments: Namespace) -> Iterator[Figure]:
    started = time.perf_counter()
    course = read_course(arguments.course).in_use()
    weights = checkpoint(chosen_model())
    models = Models(weights.name)
    models.writer = recorder = RecordingModel(weights)
    work = LocalRun(course, Order(arguments.count, kinds=(Kind.CHOICE,)), models)
    times = [time.perf_counter() - started for added in work.batches() if added]
    yield Figure("first questions, loading included", times[0], "s", at_most=120)
    yield Figure(
        f"per finished multiple-choice question, of {len(work.kept)}", times[-1] / len(work.kept), "s"
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    yield Figure("peak memory", peak / GIB, "GiB", at_most=8)

    drafts = recorder.drafts[:24]
    del work, models, recorder
    ours = LocalModel(weights)
    started = time.perf_counter()
    list(ours.generate(drafts))
    our_rate = len(drafts) / (time.perf_counter() - started)
    yield Figure(f"our drafts a second, {len(drafts)} from an empty cache", our_rate)

    plain = AutoModelForCausalLM.from_pretrained(weights.folder, dtype=torch.bfloat16).eval()
    plain_rate = _plain_rate(
        plain, ours, Random(0).sample(drafts, min(PLAIN_SAMPLE, len(drafts))), weights.folder
    )
    yield Figure(f"plain bf16 drafts a second, {PLAIN_SAMPLE} of the same one at a time", plain_rate)
    yield Figure("ours against plain", our_rate / plain_rate, "x", at_least=3)

    texts = [passage.text for passage in Random(0).sample(course.passages, COMPARED_PASSAGES)]
    agreed = torch.cat([_agreement(plain, ours, text) for text in texts])
    yield Figure(
        f"same top token as bf16, over {len(agreed)} tokens", 100 * agreed.mean().item(), "%", at_least=95
    )


def _plain_rate(plain: torch.nn.Module, ours: LocalModel, drafts: list[Request], folder: Path) -> float:
    settings = {"do_sample": False, "use_cache": True, "tokenizer": AutoTokenizer.from_pretrained(folder)}
    plain(torch.zeros((1, 8), dtype=torch.long))  # Brings its weights into memory before the clock starts.
    started = time.perf_counter()
    for draft in drafts:
        tokens = torch.tensor([ours.chat.tokens(draft.prompt)])
        plain.generate(tokens, max_new_tokens=draft.max_tokens, stop_strings=draft.stop, **settings)
    return len(drafts) / (time.perf_counter() - started)


@torch.inference_mode()
def _agreement(plain: torch.nn.Module, ours: LocalModel, text: str) -> torch.Tensor:
    tokens = list(ours.chat.encode(text))
    [path] = ours.reader.read([tokens], [text])
    theirs = plain(torch.tensor([tokens])).logits[0].argmax(1)
    return (ours.reader.next_token_logits(path).argmax(1).cpu() == theirs).float()
