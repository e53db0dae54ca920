"""Six quick judgements of a draft.

The default model gives them by probes of its middle layer, which are surer than its own words and cost half.
``python -m benchmarks judges --write`` fits them. Any other model answers in words.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from questions.core.question import Source
from questions.core.words import capitalised
from workers.concepts.sentences import plain
from workers.concepts.slides import as_prose
from workers.prompts import CRITIC, DEFINITION, KINSHIP, OPTION, SUPPORT, WORTH, PromptFile, topic
from workers.runtime.requests import Choice, LanguageModel, Probe, Prompt
from workers.runtime.together import choose

PROBES = Path(__file__).with_name("probes.npz")


class Worth(NamedTuple):
    """Of a sentence of the course, under its heading."""

    key: float
    example: float
    tangent: float
    filler: float


class Critique(NamedTuple):
    """Of a stem and its answer, as a student would meet them."""

    good: float
    vague: float
    minor: float
    broken: float
    clumsy: float
    obvious: float

    @property
    def unusable(self) -> float:
        return self.vague + self.minor + self.broken


class Support(NamedTuple):
    """Of a stem and its answer, beside the text that they came from."""

    right: float
    wrong: float
    beside: float


class Fit(NamedTuple):
    """Of a wrong option."""

    good: float
    right: float
    poor: float

    @property
    def plausibility(self) -> float:
        """The chance that it tempts anyone, if it is wrong."""
        return self.good / max(self.good + self.poor, 1e-9)


class Kinship(NamedTuple):
    """Of one term to another."""

    peer: float
    same: float
    nested: float
    apart: float

    @property
    def overlap(self) -> float:
        return self.same + self.nested


class Entry(NamedTuple):
    """Of a sentence, as a glossary's entry for a term."""

    defines: float
    remark: float
    wrong: float


Verdict = TypeVar("Verdict", Worth, Critique, Support, Fit, Kinship, Entry)


@dataclass(frozen=True)
class Judge(Generic[Verdict]):
    prompts: PromptFile
    verdict: type[Verdict]

    def prompt(self, source: Source | None = None, **texts: str) -> Prompt:
        # Options are shown with capitals, and must be judged alike before and after they get them.
        return self.prompts.prompt(
            "judge", source, **{name: capitalised(plain(as_prose(text))) for name, text in texts.items()}
        )

    async def on_each(self, prompts: Sequence[Prompt]) -> list[Verdict]:
        answers = tuple(f" {name.title()}" for name in self.verdict._fields)
        probe = _probe(self.prompts.name)
        return [self.verdict(*found) for found in await choose(*(Choice(p, answers, probe) for p in prompts))]

    async def on(self, source: Source | None = None, **texts: str) -> Verdict:
        [verdict] = await self.on_each([self.prompt(source, **texts)])
        return verdict


WORTH_JUDGE = Judge(WORTH, Worth)
CRITIC_JUDGE = Judge(CRITIC, Critique)
SUPPORT_JUDGE = Judge(SUPPORT, Support)
OPTION_JUDGE = Judge(OPTION, Fit)
KINSHIP_JUDGE = Judge(KINSHIP, Kinship)
DEFINITION_JUDGE = Judge(DEFINITION, Entry)


async def worths(source: Source, *sentences: str) -> list[Worth]:
    return await WORTH_JUDGE.on_each(
        [WORTH_JUDGE.prompt(topic=topic(source), sentence=each) for each in sentences]
    )


async def kinships(source: Source, term: str, others: Sequence[str]) -> list[Kinship]:
    return await KINSHIP_JUDGE.on_each(
        [KINSHIP_JUDGE.prompt(topic=topic(source), term=term, other=each) for each in others]
    )


async def entries(source: Source, sentences: Mapping[str, str]) -> list[Entry]:
    """Of each term's sentence."""
    return await DEFINITION_JUDGE.on_each(
        [
            DEFINITION_JUDGE.prompt(topic=topic(source), term=term, sentence=each)
            for term, each in sentences.items()
        ]
    )


async def fits(stem: str, key: str, options: Sequence[str]) -> list[Fit]:
    return await OPTION_JUDGE.on_each(
        [OPTION_JUDGE.prompt(stem=stem, answer=key, option=each) for each in options]
    )


def has_probes(writer: LanguageModel) -> bool:
    return writer.fingerprint == _probe(OPTION.name).fingerprint


@cache
def _probe(name: str) -> Probe:
    with np.load(PROBES) as saved:
        table = saved[name].astype(np.float32)
        return Probe(str(saved["fingerprint"]), table[:, :-1], table[:, -1])
