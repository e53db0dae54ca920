"""When two names are one concept, and where in the outline a concept belongs."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from questions.core.course import Concept
from questions.core.words import FUNCTION_WORDS, words

NAME_LENGTH = 100
MOST_USES = 0.6

# A stemmer would go too far, and make one concept of "condition" and "conditioning".
_PLURALS = [
    (re.compile(ending), singular)
    for ending, singular in (
        (r"(?<=\w\w)ies$", "y"),
        (r"(?<=\w[ey]s)es$", "is"),
        (r"(?:(?<=ss|ch|sh|.x)|(?<=[^aeo]us|ias))es$", ""),
        (r"(?<=\w\w[^sui])(?<!^bia)s$", ""),
    )
]


@dataclass(frozen=True, slots=True)
class Extraction:
    made_from: str
    """A digest of the text, the model and its commit, and the ranker."""
    concepts: tuple[Concept, ...]


def concept_key(name: str) -> str:
    """The same for any case, number or punctuation of a name, with or without its abbreviation."""
    return " ".join(singular_words(without_abbreviation(name)))


def singular_words(text: str) -> list[str]:
    return [word if word in FUNCTION_WORDS else _singular(word) for word in words(text)]


def without_abbreviation(name: str) -> str:
    return re.sub(r"(?<=\S) \(.*\)$", "", name)


def home_of(uses: Counter[str], parents: Mapping[str, str | None]) -> str:
    """The narrowest section that holds most of the uses, which are counted by section key; else ""."""
    within: Counter[str] = Counter()
    depths: dict[str, int] = {}
    for section, count in uses.items():
        line = [section]
        while parent := parents.get(line[-1]):
            line.append(parent)
        for depth, key in enumerate(reversed(line)):
            within[key] += count
            depths[key] = depth
    holders = [key for key, count in within.items() if count >= MOST_USES * uses.total()]
    return max(holders, key=depths.__getitem__, default="")


@lru_cache(maxsize=100_000)
def _singular(word: str) -> str:
    word = re.sub(r"['’]s$", "", word)
    return next((ending.sub(singular, word) for ending, singular in _PLURALS if ending.search(word)), word)
