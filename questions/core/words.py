"""Words of a text, for rules that compare one text with another."""

import re
from functools import lru_cache

import snowballstemmer

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_STEMMER_LANGUAGE = "english"

_ENGLISH = """
a about above after again against all also although am among an and another any are as at be because been
before being below between both but by can cannot could did do does doing down during each either else even
ever every few for from further had has have having he her here hers him his how however i if in into is it
its itself just least less many may me might more most much must my neither no nor not of off often on once
one only onto or other others our out over own per rather same several shall she should since so some such
than that the their theirs them themselves then there therefore these they this those though through thus to
too toward towards under until up upon us usually various very via was we were what when where whereas
whether which while who whom whose why will with within without would yet you your
"""
_SPANISH_FRENCH_GERMAN = """
al como con cual cuál cuando de del el en entre es esta este la las lo los más para por qué que se su sus un
una y au aux avec ce cette dans des du est et le les ou par pour quel quelle qui sont sur une à als auf bei
das dem den der durch ein eine einem einen einer eines für im ist mit nicht oder sich sind und von welche
welcher welches werden wie wird zu zum zur
"""
FUNCTION_WORDS = frozenset((_ENGLISH + _SPANISH_FRENCH_GERMAN).split())


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


@lru_cache(maxsize=100_000)
def root(word: str) -> str:
    """The part that a word's plural and other endings share."""
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer(_STEMMER_LANGUAGE).stemWord(word.replace("’", "'")))


def roots(text: str) -> tuple[str, ...]:
    return tuple(map(root, words(text)))


def content_roots(text: str) -> frozenset[str]:
    """The roots of the words that carry the meaning. "A" and "I" do after another word, as in "type I"."""
    found = words(text)
    labels = {"i"}.intersection(found[1:]) | {"a"}.intersection(found[1:][-1:])
    return frozenset([*(root(word) for word in found if word not in FUNCTION_WORDS), *labels])


def capitalised(text: str) -> str:
    """With a capital, unless its case means something, as in "pH" or "k-means"."""
    first = text.split(" ", 1)[0]
    return (
        text[0].upper() + text[1:]
        if first.islower() and (len(first.split("-")[0]) > 1 or first == "a")
        else text
    )


def as_typed(text: str) -> str:
    """Without the capitals of a heading or an option, which would sway a model."""
    return " ".join(word.lower() if word.istitle() else word for word in text.split())


def mentions(text: str, phrase: str) -> bool:
    """Whether the phrase stands in the text, whatever its case and endings."""
    wanted = roots(phrase)
    return bool(wanted) and f" {' '.join(wanted)} " in f" {' '.join(roots(text))} "


def overlap(first: frozenset[str], second: frozenset[str]) -> float:
    """The share of all their roots that both hold."""
    return len(first & second) / len(first | second) if first or second else 0.0
