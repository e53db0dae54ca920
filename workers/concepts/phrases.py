"""Finds the phrases that could name a concept: runs of adjectives and nouns that end in a noun."""

import re
from collections.abc import Iterator

from textblob.en import parser

from questions.core.words import FUNCTION_WORDS

LONGEST = 6

_TOKEN = re.compile(r"[^\W_]+(?:[-‐'’][^\W_]+)*|\S")
_NOT_PROSE = re.compile(r"```.*?```|`[^`]*`|\\\(.*?\\\)|https?://\S+", re.DOTALL)
# The tagger reads these as adjectives, but they point or count instead of naming.
_POINTERS = frozenset(
    {"certain", "different", "following", "given", "previous", "particular", "similar", "various"}
)


def noun_phrases(text: str) -> Iterator[str]:
    for line in _NOT_PROSE.sub(" | ", text).replace("*", "").splitlines():
        run: list[tuple[str, str]] = []
        for word, tag in [*parser.find_tags(_TOKEN.findall(line)), ("", ".")]:
            if _can_name(word, tag, inside=bool(run)):
                run.append((word, tag))
                continue
            while run and not _can_end(*run[-1], alone=len(run) == 1):
                run.pop()
            if 0 < len(run) <= LONGEST and len(phrase := " ".join(word for word, _ in run)) > 2:
                yield phrase
            run = []


def _can_name(word: str, tag: str, *, inside: bool) -> bool:
    if not word[:1].isalpha() or word.lower() in FUNCTION_WORDS or word.lower() in _POINTERS:
        return False
    return tag == "JJ" or tag.startswith("NN") or (inside and tag == "VBG")


def _can_end(_word: str, tag: str, *, alone: bool) -> bool:
    """An -ing word after a noun or adjective is usually a noun: "feature engineering", "random sampling"."""
    return tag.startswith("NN") or (tag == "VBG" and not alone)


def is_name(phrase: str) -> bool:
    """Whether stressed words could name something, unlike a stressed "not", verb or clause."""
    tagged = parser.find_tags(_TOKEN.findall(phrase))
    if not 0 < len(tagged) <= LONGEST or len(phrase) < 3 or re.search(r"[,;:=?!\\]| (?:and|or) ", phrase):
        return False
    (first, _), (last, last_tag) = tagged[0], tagged[-1]
    return FUNCTION_WORDS.isdisjoint({first.lower(), last.lower()}) and last_tag.startswith(("NN", "VBG"))
