"""Whether what a student typed into a gap is the key."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum, auto

from questions.core.marking.spelling import is_same_word, is_slip
from questions.core.marking.tokens import THOUSANDS_OR_DECIMAL, Phrase, Token, read
from questions.core.marking.vocabulary import Vocabulary, long_form
from questions.core.question import BLANK
from questions.core.words import FUNCTION_WORDS

FEWEST_INITIALS = 3
_ARTICLES = frozenset({"a", "an", "the"}) | frozenset(
    {"el", "la", "los", "las", "un", "una", "l", "le", "les", "une", "der", "die", "das", "ein", "eine"}
)
_UNITS = {"%": "percent", "°": "degree", "c": "celsius", "f": "fahrenheit", "k": "kelvin", "j": "joule"}
_UNITS |= {"s": "second", "sec": "second", "min": "minute", "h": "hour", "hr": "hour", "hz": "hertz"}
_UNITS |= {"kcal": "kilocalorie", "kj": "kilojoule", "v": "volt", "mv": "millivolt", "ms": "millisecond"}
_UNITS |= {
    prefix + symbol: size + unit
    for symbol, unit in {"m": "meter", "g": "gram", "l": "liter"}.items()
    for prefix, size in {"": "", "k": "kilo", "c": "centi", "m": "milli", "n": "nano"}.items()
}
_GENOTYPE = re.compile(r"(?:([a-z])\1)+", re.IGNORECASE)
_WITH_ASIDE = re.compile(r"(.+?) \(([^()]+)\)(.*)")


class Match(IntEnum):
    """Best first."""

    SAME = auto()
    MISSPELT = auto()
    """Right, and worth showing the spelling."""
    DIFFERENT = auto()


def match_typed(typed: str, keys: Iterable[str], vocabulary: Vocabulary, *, stem: str = "") -> Match:
    """The keys and the stem are plain text, with any maths as LaTeX."""
    marker = _Marker(keys, vocabulary, stem)
    found = marker.match(typed)
    if found is Match.DIFFERENT and (aside := _WITH_ASIDE.fullmatch(typed.strip())):
        # "ATP (adenosine triphosphate)" is right, and "mitosis (meiosis)" is a bet on both.
        found = max(marker.match(aside[1] + aside[3]), marker.match(aside[2] + aside[3]))
    return found


class _Marker:
    def __init__(self, keys: Iterable[str], vocabulary: Vocabulary, stem: str) -> None:
        self.vocabulary = vocabulary
        self.before, _, self.after = map(read, stem.partition(BLANK))
        self.keys = [
            form for key in keys for name in _names_in(key) for form in self._with_and_without_article(name)
        ]

    def match(self, typed: str) -> Match:
        # "2,3" may be a number or a list of two.
        readings = {read(typed), read(typed.replace(",", ", "))}
        phrases = {form for reading in readings for form in self._trimmed(reading) if form}
        found = (self._match_phrase(phrase, key) for phrase in phrases for key in self.keys)
        return min(found, default=Match.DIFFERENT)

    def _with_and_without_article(self, key: str) -> Iterator[Phrase]:
        yield (phrase := read(key))
        # In mid-sentence a capital is a label, as in "A band" and "L chain".
        is_label = bool(phrase) and phrase[0].written.isupper() and bool(self.before)
        if len(phrase) > 1 and _is_article(phrase) and not is_label:
            yield phrase[1:]

    def _trimmed(self, typed: Phrase) -> Iterator[Phrase]:
        """As it is, and without an article, or words that the sentence already has beside the gap."""
        for phrase in (typed, typed[1:]) if _is_article(typed) else (typed,):
            starts = [n for n in range(3) if n == 0 or _texts(phrase[:n]) == _texts(self.before[-n:])]
            ends = [n for n in range(3) if n == 0 or _texts(phrase[-n:]) == _texts(self.after[:n])]
            yield from (phrase[start : len(phrase) - end] for start in starts for end in ends)

    def _match_phrase(self, typed: Phrase, key: Phrase) -> Match:
        if _texts(typed) != _texts(key) and _positions(_texts(typed), _texts(self.before + self.after)):
            # Copied from the question, which may be asking for its plural or for what it stands for.
            return Match.DIFFERENT
        if self._is_initials(typed, key):
            return Match.SAME
        pairs = [(typed, key), *((full, key) for full in self._spelt_out(typed, _texts))]
        # The key has its proper case, so Ca is not taken for CA.
        pairs += [(typed, full) for full in self._spelt_out(key, _as_written)]
        return min(self._match_tokens(*pair) for pair in pairs)

    def _spelt_out(self, phrase: Phrase, spelling: Callable[[Phrase], tuple[str, ...]]) -> Iterator[Phrase]:
        words = spelling(phrase)
        singular = tuple(re.sub("(?<=..)s$", "", word) for word in words)
        for short, longs in self.vocabulary.abbreviations.items():
            for start in {*_positions(spelling(short), words), *_positions(spelling(short), singular)}:
                yield from (phrase[:start] + long + phrase[start + len(short) :] for long in longs)

    def _is_initials(self, typed: Phrase, key: Phrase) -> bool:
        """Unless the course gives those letters a meaning of their own."""
        words = [token.text for token in key if token.text not in FUNCTION_WORDS]
        letters = "".join(_texts(typed))
        return (
            len(words) >= FEWEST_INITIALS
            and all(word.isalpha() and len(word) > 2 for word in words)
            and letters == "".join(word[0] for word in words)
            and all(_texts(short) != (letters,) for short in self.vocabulary.abbreviations)
        )

    def _match_tokens(self, typed: Phrase, key: Phrase) -> Match:
        if len(typed) == len(key):
            return max(self._match_token(*pair) for pair in zip(typed, key, strict=True))
        one, other = _run_together(typed), _run_together(key)
        # A last word of one letter is a label, as in "protein S".
        may_be_plural = min(len(typed[-1].text), len(key[-1].text)) > 2 if key else False
        same = one == other or (may_be_plural and is_same_word(one, other, self.vocabulary))
        return Match.SAME if same else Match.DIFFERENT

    def _match_token(self, typed: Token, key: Token) -> Match:
        if typed.text == key.text:
            same = not self._case_matters(typed.written, key.written)
        elif typed.value is not None and key.value is not None:
            same = _is_same_number(typed, key)
        else:
            one, other = (_UNITS.get(token.text, token.text) for token in (typed, key))
            same = is_same_word(one, other, self.vocabulary)
            # One letter is all that parts NADH from NADPH.
            is_word = key.written[1:].islower() and typed.text.isalpha()
            if not same and is_word and is_slip(typed.text, key.text, self.vocabulary):
                return Match.MISSPELT
        return Match.SAME if same else Match.DIFFERENT

    def _case_matters(self, typed: str, key: str) -> bool:
        """Only in genotypes, and between symbols that the course uses both of, such as CO and Co."""
        if typed == key:
            return False
        both_used = {typed, key} <= self.vocabulary.symbols
        if _GENOTYPE.fullmatch(key) and key.casefold() not in ("ii", "xx"):
            return both_used or not (key.islower() or key.isupper())
        return both_used and len(key) == 2 and not typed.islower() and not key.islower()


def _names_in(key: str) -> Iterator[str]:
    """A key such as "sinoatrial (SA) node" gives two names, but "iron (III)" only one."""
    yield key
    if found := _WITH_ASIDE.fullmatch(key):
        name, aside, rest = found.groups()
        if long := long_form(aside, name):
            yield from (name + rest, name.removesuffix(long) + aside + rest)
        elif long_form(name, aside):
            yield from (name + rest, aside + rest)


def _is_article(phrase: Phrase) -> bool:
    return len(phrase) > 1 and phrase[0].text in _ARTICLES and phrase[1].text.isalnum()


def _is_same_number(typed: Token, key: Token) -> bool:
    if typed.value == key.value:
        return True
    # The other reading of 1.000 or 1,250 is taken only if it has the key's very digits.
    assert typed.value is not None
    return (
        bool(THOUSANDS_OR_DECIMAL.fullmatch(typed.written))
        and re.sub(r"\D", "", typed.written) == re.sub(r"\D", "", key.written)
        and key.value == (typed.value * 1000 if "." in typed.written else typed.value / 1000)
    )


def _texts(phrase: Phrase) -> tuple[str, ...]:
    return tuple(token.text for token in phrase)


def _as_written(phrase: Phrase) -> tuple[str, ...]:
    return tuple(token.written for token in phrase)


def _positions(part: tuple[str, ...], whole: tuple[str, ...]) -> list[int]:
    return [start for start in range(len(whole)) if whole[start : start + len(part)] == part]


def _run_together(phrase: Phrase) -> str:
    return "".join(token.text if token.text.isalpha() else f" {token.text} " for token in phrase)
