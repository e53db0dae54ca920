"""Picks three wrong options from the candidates, so that nothing but knowledge points to the key."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random

from questions.core.flaws import find_flaws
from questions.core.question import Kind, Option, Question
from questions.core.words import FUNCTION_WORDS, content_roots, overlap
from workers.concepts.names import nested
from workers.evaluation.evidence import capitalised
from workers.generation.work import Dropped

WRONG_OPTIONS = 3
CONSIDERED = 7
FLAW_COST = 0.3
PATTERN_COST = 0.25
NEAR_TWINS = 0.75
_ABBREVIATION = re.compile(r" \([A-Z]{2,}s?\).*")


def choose_options(stem: str, key: str, merits: Mapping[str, float], random: Random) -> tuple[Option, ...]:
    """``merits`` says how good a distractor each candidate is, from 0 to 1."""
    best = sorted(merits, key=lambda text: -merits[text])[:CONSIDERED]
    sets = [
        each
        for each in combinations(best, WRONG_OPTIONS)
        if not any(twins(*two) for two in combinations(each, 2))
    ]
    if not sets:
        raise Dropped("had too few wrong options that were surely wrong")
    # A key that is never the longest would help a guesser too, so it is meant to be one time in four.
    longest = random.randrange(WRONG_OPTIONS + 1) == 0

    def merit(wrong: tuple[str, ...]) -> float:
        flaws = find_flaws(Question("", Kind.CHOICE, stem, options=(Option(key, True), *map(Option, wrong))))
        off_pattern = (len(key) > max(map(len, wrong))) != longest
        return sum(merits[text] for text in wrong) - FLAW_COST * len(flaws) - PATTERN_COST * off_pattern

    texts = in_one_style([key, *max(sets, key=merit)])
    options = [Option(text, correct=at == 0) for at, text in enumerate(texts)]
    random.shuffle(options)
    return tuple(options)


def twins(first: str, second: str) -> bool:
    return nested(first, second) or overlap(content_roots(first), content_roots(second)) > NEAR_TWINS


def in_one_style(texts: Sequence[str]) -> list[str]:
    """Lower case would spoil names, so if one option is in title case, all are."""
    ending = "." if texts[0].endswith(".") else ""
    texts = [_ABBREVIATION.sub("", text).rstrip(".") + ending for text in texts]
    if any(_is_title(text) for text in texts):
        texts = [re.sub(r"(?<= )\S+", _title_word, text) for text in texts]
    return [capitalised(text) for text in texts]


def _is_title(text: str) -> bool:
    later = [word for word in text.split()[1:] if word not in FUNCTION_WORDS and len(word) > 2]
    return bool(later) and len(text.split()) <= 6 and all(map(str.istitle, later))


def _title_word(word: re.Match[str]) -> str:
    return word[0] if word[0] in FUNCTION_WORDS else capitalised(word[0])
