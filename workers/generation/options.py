"""Picks the wrong options from the candidates, so that nothing but knowledge points to the key."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random

from questions.core.flaws import find_flaws
from questions.core.question import Kind, Option, Question
from questions.core.words import FUNCTION_WORDS, capitalised, content_roots, overlap
from workers.concepts.names import abbreviates, nested
from workers.generation.drafting import GIVEN_AWAY
from workers.generation.work import Dropped

TOO_FEW = "had too few wrong options that were surely wrong"
# A third wrong option must be better than this. A weak one adds nothing but a hint that it is wrong.
FAIR_MERIT = 0.72
FLAW_COST = 0.3
PATTERN_COST = 0.15
NEAR_TWINS = 0.75
CUES = {"word_repeats", "longest_option_correct"}


def choose_options(stem: str, key: str, merits: Mapping[str, float], random: Random) -> tuple[Option, ...]:
    """``merits`` says how good a distractor each candidate is, from 0 to 1."""
    flaws = {
        wrong: find_flaws(Question("", Kind.CHOICE, stem, options=(Option(key, True), *map(Option, wrong))))
        for wrong in (*combinations(merits, 3), *combinations(merits, 2))
        if not any(twins(*two) for two in combinations(wrong, 2))
    }
    if not flaws:
        raise Dropped(TOO_FEW)
    fair = [wrong for wrong in flaws if CUES.isdisjoint(flaws[wrong])]
    if not fair:
        raise Dropped(GIVEN_AWAY)
    # A key that is never the longest would help a guesser too, so it is meant to be as often as any option.
    lot = random.random()

    def merit(wrong: tuple[str, ...]) -> float:
        off_pattern = (len(key) > max(map(len, wrong))) != (lot < 1 / (len(wrong) + 1))
        gain = sum(merits[text] - FAIR_MERIT for text in wrong)
        return gain - FLAW_COST * len(flaws[wrong]) - PATTERN_COST * off_pattern

    texts = in_one_style([key, *max(fair, key=merit)])
    options = [Option(text, correct=at == 0) for at, text in enumerate(texts)]
    random.shuffle(options)
    return tuple(options)


def telling_roots(term: str, others: Sequence[str]) -> tuple[str, ...]:
    """The term's roots that would point to it among the others."""
    own = content_roots(term).difference(*map(content_roots, others)) or content_roots(term)
    return tuple(sorted(root for root in own if len(root) > 3))


def twins(first: str, second: str) -> bool:
    return nested(first, second) or overlap(content_roots(first), content_roots(second)) > NEAR_TWINS


def in_one_style(texts: Sequence[str]) -> list[str]:
    """Lower case would spoil names, so if one option is in title case, all are."""
    ending = "." if texts[0].endswith(".") else ""
    texts = [_without_initials(text).rstrip(".") + ending for text in texts]
    if any(_is_title(text) for text in texts):
        texts = [re.sub(r"(?<= )\S+", _title_word, text) for text in texts]
    return [capitalised(text) for text in texts]


def _without_initials(text: str) -> str:
    """Anything else in brackets may be what sets the option apart, as in "iron (II)"."""
    name, _, bracketed = text.partition(" (")
    return name if bracketed and abbreviates(bracketed.removesuffix(")"), name) else text


def _is_title(text: str) -> bool:
    later = [word for word in text.split()[1:] if word not in FUNCTION_WORDS and len(word) > 2]
    return bool(later) and len(text.split()) <= 6 and all(map(str.istitle, later))


def _title_word(word: re.Match[str]) -> str:
    return word[0] if word[0] in FUNCTION_WORDS else capitalised(word[0])
