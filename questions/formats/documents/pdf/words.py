"""Mend words that were broken at the end of a line."""

import re

_BROKEN = re.compile(r"\b(\w[\w-]*)- (?!(?:and|or|to) )(\w+)")


class Words:
    """A document's own words, which tell "mem- brane" from "well- known"."""

    def __init__(self, text: str) -> None:
        whole = _BROKEN.sub(" ", text.lower())
        self._known = {*re.findall(r"\w+", whole), *re.findall(r"\b\w+-\w+", whole)}

    def unwrapped(self, text: str) -> str:
        return _BROKEN.sub(self._mended, text.strip())

    def _mended(self, broken: re.Match[str]) -> str:
        start, end = broken.groups()
        is_word = (start + end).lower() in self._known
        has_two_words = len(start) > 3 and {start.lower(), end} <= self._known
        is_compound = "-" in start or f"{start}-{end}".lower() in self._known or has_two_words
        return start + end if end.islower() and (is_word or not is_compound) else f"{start}-{end}"
