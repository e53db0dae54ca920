"""Stand-ins for the three models. The writer says what a test tells it to."""

import re
from types import SimpleNamespace
from zlib import crc32

import numpy as np

from questions.core.words import content_roots
from workers.runtime.requests import Reply


class WordEmbedder:
    """Texts are close when they share words."""

    commit = "0"

    def embed_spans(self, spans):
        return np.zeros((len(spans), 384), dtype=np.float32)

    def embed(self, texts):
        vectors = np.full((len(texts), 384), 1e-6, dtype=np.float32)
        for row, text in zip(vectors, texts, strict=True):
            row[[crc32(root.encode()) % 384 for root in content_roots(text)]] = 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


class WordEntailer:
    """A claim follows when the premise holds most of its words."""

    def entailment(self, pairs):
        held = [(content_roots(premise), content_roots(claim)) for premise, claim in pairs]
        return [0.98 if len(premise & claim) > 0.6 * len(claim) else 0.02 for premise, claim in held]


class ScriptedWriter:
    """``replies`` maps a pattern in a request to the reply. It takes the answers in ``right`` for right.

    ``verdicts`` maps a pattern in a judge's lead and message to its verdicts. Otherwise it finds no fault.
    """

    name, commit, fingerprint = "scripted", "0", ""

    def __init__(self, replies, right, verdicts=()):
        self.replies, self.right, self.verdicts = replies, right, dict(verdicts)

    def generate(self, requests):
        for request in requests:
            text = _first_match(self.replies, f"{request.prompt.suffix} {request.prompt.lead}")
            yield Reply(text.partition(request.stop)[0], finished=True)

    def choose(self, choices):
        for choice in choices:
            favoured = self._favoured(choice.prompt, [answer.strip() for answer in choice.answers])
            weights = [1.0 if answer.strip() in favoured else 1e-5 for answer in choice.answers]
            yield tuple(weight / sum(weights) for weight in weights)

    def _favoured(self, prompt, answers):
        if told := set(_first_match(self.verdicts, f"{prompt.lead} {prompt.suffix}").split()) & set(answers):
            return told
        if "Poor" in answers:
            return ["Right" if self._is_right(prompt.lead.removesuffix(":")) else "Good"]
        if "Beside" in answers:
            return ["Right" if self._is_right(prompt.suffix.rpartition("Answer: ")[2]) else "Wrong"]
        if "wrong" in answers:
            proposed = prompt.lead.split("\n")[0].removeprefix("Proposed answer: ")
            return ["right" if self._is_right(proposed) else "wrong"]
        if options := re.findall(r"^([A-Z])\. (.*)", prompt.suffix, re.M):
            return [letter for letter, text in options if self._is_right(text)]
        return [
            answer
            for answer in answers
            if answer in ("Key", "Good", "Peer", "Defines") or self._is_right(answer)
        ]

    def _is_right(self, text):
        return text.casefold() in {each.casefold() for each in self.right}


def _first_match(table, text):
    return next((found for pattern, found in table.items() if re.search(pattern, text, re.S | re.I)), "")


def fake_models(writer=None):
    return SimpleNamespace(writer=writer, judge=None, embedder=WordEmbedder(), entailer=WordEntailer())
