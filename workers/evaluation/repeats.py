"""Tells when a question tests the same fact, in the same way, as one that we already have."""

from collections.abc import Iterable

import numpy as np

from questions.core.question import Kind, Question
from questions.core.words import content_roots, overlap
from workers.runtime.requests import Embedder

# Cosines of two stems.
SAME_QUESTION, SAME_QUESTION_GIVEN_SAME_ANSWER = 0.93, 0.6
# Shares of words that two answers have in common. "Return" lies within "return keyword".
SAME_ANSWER, SAME_ANSWER_IF_WITHIN = 0.6, 0.5
# Two short answers to stems that are nearly alike can be opposites: "imports" and "exports".
LONGEST_SHORT_ANSWER = 4


class Asked:
    def __init__(self, questions: Iterable[Question], embedder: Embedder) -> None:
        self._embedder = embedder
        self._questions = list(questions)
        self._answers = [content_roots(_answer(question)) for question in self._questions]
        self._vectors = embedder.embed([_gist(question) for question in self._questions])

    def add_if_new(self, question: Question) -> bool:
        [vector] = self._embedder.embed([_gist(question)])
        answer = content_roots(_answer(question))
        for other, other_answer, closeness in zip(
            self._questions, self._answers, self._vectors @ vector, strict=True
        ):
            within = answer <= other_answer or other_answer <= answer
            same_answer = overlap(answer, other_answer) >= (SAME_ANSWER_IF_WITHIN if within else SAME_ANSWER)
            same_quote = question.source.quote and question.source.quote == other.source.quote
            if same_answer and (same_quote or closeness >= SAME_QUESTION_GIVEN_SAME_ANSWER):
                return False
            if closeness >= SAME_QUESTION and (within or len(answer) > LONGEST_SHORT_ANSWER):
                return False
        self._questions.append(question)
        self._answers.append(answer)
        self._vectors = np.vstack([self._vectors, vector])
        return True


def _gist(question: Question) -> str:
    return (
        " ".join(meaning for _, meaning in question.pairs)
        if question.kind is Kind.MATCHING
        else question.stem
    )


def _answer(question: Question) -> str:
    return " ".join([*question.keys, *(term for term, _ in question.pairs)])
