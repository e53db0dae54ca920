"""Finds the passage for a question that came without one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import log

from questions.core.course import Passage
from questions.core.question import Question, Source
from questions.core.words import content_roots

# The share of a question's words, weighted by rarity, that its passage must hold.
LEAST_COVERAGE = 0.5


class PassageFinder:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = {passage: content_roots(passage.text) for passage in passages}
        self._uses = Counter(root for roots in self._passages.values() for root in roots)

    def with_source(self, question: Question) -> Question:
        if question.source.passage or not self._passages:
            return question
        asked = content_roots(" ".join([question.stem, *question.keys, *map(" ".join, question.pairs)]))
        rarity = {root: log(1 + len(self._passages) / (1 + self._uses[root])) for root in asked}
        held = {
            passage: sum(rarity[root] for root in asked & roots) for passage, roots in self._passages.items()
        }
        best = max(held, key=held.__getitem__)
        if held[best] <= LEAST_COVERAGE * sum(rarity.values()):
            return question
        return replace(question, source=Source(best.path, best.text, section=best.section))
