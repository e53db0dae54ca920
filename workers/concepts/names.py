"""Compares two names by their words alone."""

from functools import cache

from questions.core.marking.spelling import plurals
from questions.core.words import FUNCTION_WORDS, content_roots, roots, words
from workers.concepts.phrases import tagged

_FILLERS = content_roots("approach method process technique")


def nested(first: str, second: str) -> bool:
    """Whether one term's words hold the other's, as a kind's hold its parent's, or are its initials."""
    one, other = (content_roots(text) - _FILLERS for text in (first, second))
    return one <= other or other <= one or abbreviates(first, second) or abbreviates(second, first)


def abbreviates(short: str, long: str) -> bool:
    return "".join(word[0] for word in roots(long)) == short.casefold().removesuffix("s")


@cache
def is_plural(name: str) -> bool:
    """By the word that it turns on: "laws of motion" is."""
    head = tagged(name.partition(" of ")[0].partition(" (")[0].lower())[-1:]
    return any(
        word.tag in {"NNS", "NNPS", "VBZ"} and not word.text.endswith(("ics", "ss", "is", "us"))
        for word in head
    )


def same_but_for_number(first: str, second: str) -> bool:
    one, other = words(first), words(second)
    return len(one) == len(other) and all(
        a == b or a in plurals(b) or b in plurals(a) for a, b in zip(one, other, strict=True)
    )


def is_proper(name: str) -> bool:
    """Of a name as it stands inside a sentence."""
    return (
        all(word[0].isupper() for word in name.split() if word not in FUNCTION_WORDS) and not name.isupper()
    )
