"""Compares two names by their words alone."""

from questions.core.words import content_roots, roots

_FILLERS = content_roots("approach method process technique")


def nested(first: str, second: str) -> bool:
    """Whether one term's words hold the other's, as a kind's hold its parent's, or are its initials."""
    one, other = (content_roots(text) - _FILLERS for text in (first, second))
    return one <= other or other <= one or abbreviates(first, second) or abbreviates(second, first)


def abbreviates(short: str, long: str) -> bool:
    return "".join(word[0] for word in roots(long)) == short.casefold().removesuffix("s")
