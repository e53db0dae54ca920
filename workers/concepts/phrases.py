"""Finds the phrases that could name a concept: runs of adjectives and nouns that end in a noun."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from questions.core.words import FUNCTION_WORDS

LONGEST = 6

_TOKEN = re.compile(r"[^\W_]+(?:[-‐'’][^\W_]+)*|\S")
_NOT_PROSE = re.compile(r"```.*?```|`[^`]*`|\\\(.*?\\\)|https?://\S+", re.DOTALL)
# The tagger reads these as adjectives, but they point or count instead of naming.
_POINTERS = frozenset(
    {"certain", "different", "following", "given", "previous", "particular", "similar", "various"}
)


class Word(NamedTuple):
    text: str
    tag: str
    """Its commonest part of speech, as the Penn Treebank writes it."""
    start: int
    end: int

    @property
    def names(self) -> bool:
        """False for numbers, signs, function words and pointers."""
        lower = self.text.lower()
        return lower[:1].isalpha() and lower not in FUNCTION_WORDS and lower not in _POINTERS

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")


EDGE = Word("", ".", 0, 0)
"""Stands before a line's first word or after its last."""


def prose(text: str) -> str:
    """Without code, maths, addresses or emphasis marks."""
    return _NOT_PROSE.sub(" | ", text).replace("*", "")


def tagged(line: str) -> list[Word]:
    from textblob.en import parser  # It loads NLTK and scikit-learn, which would slow every worker's start.

    tokens = list(_TOKEN.finditer(line))
    tags = parser.find_tags([token[0] for token in tokens])
    return [Word(text, tag, *token.span()) for token, (text, tag) in zip(tokens, tags, strict=True)]


def noun_phrases(text: str) -> Iterator[str]:
    for line in prose(text).splitlines():
        run: list[Word] = []
        for word in [*tagged(line), EDGE]:
            if word.names and (word.tag == "JJ" or word.is_noun or (run and word.tag == "VBG")):
                run.append(word)
                continue
            # An -ing word after a noun or adjective is usually a noun: "feature engineering".
            while run and not (run[-1].is_noun or (run[-1].tag == "VBG" and len(run) > 1)):
                run.pop()
            if 0 < len(run) <= LONGEST and len(phrase := " ".join(word.text for word in run)) > 2:
                yield phrase
            run = []


def is_name(phrase: str) -> bool:
    """Whether stressed words could name something, unlike a stressed "not", verb or clause."""
    words = tagged(phrase)
    if not 0 < len(words) <= LONGEST or len(phrase) < 3 or re.search(r"[,;:=?!\\]| (?:and|or) ", phrase):
        return False
    ends = {words[0].text.lower(), words[-1].text.lower()}
    return FUNCTION_WORDS.isdisjoint(ends) and words[-1].tag.startswith(("NN", "VBG"))
