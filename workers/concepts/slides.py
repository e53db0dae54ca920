"""A slide seldom has a defining sentence. Its title names a thing, and its first points say what it is."""

import re
from collections.abc import Iterator

from questions.core.words import as_typed
from workers.concepts.definitions import Definition
from workers.concepts.phrases import is_name
from workers.concepts.sentences import Sentence, plain

MOST_TITLE_WORDS = 4
STRENGTH = 1.0

_TITLE = r"(?P<title>[^\n.:?!]+)\n+"
_POINTS = r"(?P<points>(?P<indent> *)- .+(?:\n(?P=indent)- .+){0,2})"
_TITLED_POINTS = re.compile(_TITLE + _POINTS)
_UNDER_A_TITLE = re.compile(
    rf"^(?:#+|(?P<bullet>-)) (?=(?P<quote>{_TITLE}(?(bullet)(?= )){_POINTS}))", re.MULTILINE
)


def titled_points(passage: str) -> Iterator[Definition]:
    """Each heading, or point with points under it, that could be a term."""
    for found in _UNDER_A_TITLE.finditer(passage):
        term = as_typed(_title(found))
        if len(term.split()) <= MOST_TITLE_WORDS and is_name(term):
            quote = found["quote"]
            yield Definition(
                term, Sentence(as_prose(quote), quote, (), True, quote), STRENGTH, _points(found)
            )


def as_prose(quote: str) -> str:
    """A title and its points as one sentence. Any other quote stays as it is."""
    found = _TITLED_POINTS.fullmatch(quote)
    return f"{_title(found)}: {_points(found)}." if found else quote


def _title(found: re.Match[str]) -> str:
    return plain(found["title"]).partition(" (")[0].strip()


def _points(found: re.Match[str]) -> str:
    return "; ".join(plain(line).strip(" -.:;") for line in found["points"].splitlines())
