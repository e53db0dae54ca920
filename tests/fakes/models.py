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
    """``replies`` maps a pattern in a request to the reply. It takes the answers in ``right`` for right."""

    name, commit = "scripted", "0"

    def __init__(self, replies, right, synonyms=()):
        self.replies, self.right, self.synonyms = replies, right, synonyms

    def generate(self, requests):
        for request in requests:
            asked = f"{request.prompt.suffix} {request.prompt.lead}"
            text = next(
                (reply for pattern, reply in self.replies.items() if re.search(pattern, asked, re.S | re.I)),
                "",
            )
            yield Reply(text, finished=True)

    def choose(self, choices):
        for choice in choices:
            weights = [
                1.0 if self._favours(choice.prompt, answer.strip()) else 1e-5 for answer in choice.answers
            ]
            yield tuple(weight / sum(weights) for weight in weights)

    def _favours(self, prompt, answer):
        if answer in ("right", "wrong"):
            return self._is_right(prompt.lead.split("\n")[0].removeprefix("Proposed answer: ")) == (
                answer == "right"
            )
        if answer in ("Same", "Rivals"):
            return (prompt.lead.removesuffix(":") in self.synonyms) == (answer == "Same")
        if option := re.search(rf"^{re.escape(answer)}\. (.*)", prompt.suffix, re.M):
            return self._is_right(option[1])
        return answer in ("Key", "process", "Yes") or self._is_right(answer)

    def _is_right(self, text):
        return text.casefold() in {each.casefold() for each in self.right}


def fake_models(writer=None):
    return SimpleNamespace(writer=writer, judge=None, embedder=WordEmbedder(), entailer=WordEntailer())
