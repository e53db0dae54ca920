"""The order in which one student sees a question's options, and what their picks mean.

A browser sends only positions in that order, so nothing in a page hints at the key. What is stored is the
*response*: an option's id, the typed text, or for matching the index of the pair picked for each term.
"""

import re
from collections.abc import Sequence
from random import Random

from questions.core.errors import UserError
from questions.core.question import Option, Question

_STAYS_LAST = re.compile(r"\b(?:all|none|both|neither) of (?:the above|these)\b", re.IGNORECASE)
_NAMES_OTHERS = re.compile(r"(?i:both |neither )?[A-E](?:, [A-E])*,? (?:and|n?or|&) [A-E](?i: only)?\.?")


def options_in_order(question: Question, seed: int) -> list[Option]:
    options = list(question.options)
    if not any(_NAMES_OTHERS.fullmatch(option.text) for option in options):
        Random(seed).shuffle(options)
    return sorted(options, key=lambda option: bool(_STAYS_LAST.search(option.text)))


def meanings_in_order(question: Question, seed: int) -> list[str]:
    """Terms that share a meaning share its one entry."""
    meanings = list(dict.fromkeys(meaning for _, meaning in question.pairs))
    Random(seed).shuffle(meanings)
    return meanings


def choice_response(question: Question, seed: int, picks: Sequence[int]) -> str:
    if len(picks) != 1 or picks[0] not in range(len(question.options)):
        raise UserError("Choose one of the options.")
    return options_in_order(question, seed)[picks[0]].id


def matching_response(question: Question, seed: int, picks: Sequence[int]) -> str:
    shown = meanings_in_order(question, seed)
    if len(picks) != len(question.pairs) or any(pick not in range(len(shown)) for pick in picks):
        raise UserError("Choose a match for every term.")
    meanings = [meaning for _, meaning in question.pairs]
    return ",".join(str(meanings.index(shown[pick])) for pick in picks)


def meanings_picked(question: Question, response: str) -> list[str]:
    return [question.pairs[int(index)][1] for index in response.split(",") if index]
