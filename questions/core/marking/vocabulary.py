"""What a course's own text says about its words: which exist, and which abbreviate which."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from spellchecker import SpellChecker

from questions.core.marking.tokens import ROMAN_NUMERALS, Phrase, fold, read

LONGEST_SYMBOL = 6
_WORD = re.compile(r"[^\W\d_]+")
_BRACKETED = re.compile(r" \((?:or )?([^()\n]{2,80})\)")
_SHORT_FORM = re.compile(r"[A-Z][a-z]|(?=.+[A-Z])[^\W_][\w-]{1,9}")


class Vocabulary:
    def __init__(self, texts: Iterable[str] = ()) -> None:
        text = "\n".join(texts).replace("*", "")
        written = {fold(word) for word in set(_WORD.findall(text))}
        self.words = frozenset(word.casefold() for word in written)
        self.symbols = frozenset(word for word in written if len(word) <= LONGEST_SYMBOL)
        """Short words with their case, which tells Co from CO."""
        self.abbreviations: defaultdict[Phrase, set[Phrase]] = defaultdict(set)
        for short, long in set(_definitions(text)):
            self.abbreviations[read(short)].add(read(long))

    def knows(self, word: str) -> bool:
        return word in self.words or word in english_words()


@cache
def english_words() -> frozenset[str]:
    return frozenset(SpellChecker().word_frequency.dictionary)


def _definitions(text: str) -> Iterator[tuple[str, str]]:
    for found in _BRACKETED.finditer(text):
        before = re.split(r"[.,;:()\[\]\n]", text[max(found.start() - 120, 0) : found.start()])[-1]
        last_word = before.rpartition(" ")[2]
        if long := long_form(found[1], before):
            yield found[1].removesuffix("s"), long
        elif long_form(last_word, found[1]) == found[1]:
            yield last_word.removesuffix("s"), found[1]


def long_form(short: str, words: str) -> str:
    """The end of ``words`` that ``short`` abbreviates, if any does (Schwartz and Hearst, 2003)."""
    if not _SHORT_FORM.fullmatch(short) or short.casefold() in ROMAN_NUMERALS:
        return ""
    first, *rest = (re.escape(letter) for letter in short.removesuffix("s") if letter.isalnum())
    candidates = words.split()[-(len(rest) + 3) :]
    for start in reversed(range(len(candidates))):
        long = " ".join(candidates[start:])
        letters = iter(long.casefold()[1:])
        if long.casefold().startswith(first.casefold()) and all(each.casefold() in letters for each in rest):
            return long if len(long) > len(short) + 1 else ""
    return ""
