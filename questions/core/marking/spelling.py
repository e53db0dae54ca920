"""Whether one typed word is the key's word: as its plural, in another spelling, or with a slip."""

import re
from itertools import permutations

from rapidfuzz import process
from rapidfuzz.distance import OSA

from questions.core.marking.vocabulary import Vocabulary, english_words
from questions.core.words import root

SHORTEST_WITH_A_SLIP = 5

_PLURALS = [
    (re.compile(f"{singular}$"), plural)
    for singular, plural in [
        ("(?<!s)", "s"),
        ("((?<!si)s|x|z|ch|sh|o)", r"\1es"),
        ("y", "ies"),
        ("fe?", "ves"),
        ("(s|x|st|lv)is", r"\1es"),
        ("us", "i"),
        ("a", "ae"),
        ("(?<!alumin)(?<!magnesi)um", "a"),  # Alumina and magnesia are oxides.
        ("(i|en|at|edr|zo)on", r"\1a"),
        ("[ei]x", "ices"),
        ("nx", "nges"),
        ("ma", "mata"),
        ("men", "mina"),
        ("(corp|gen|visc)us", r"\1era"),
        ("corpus", "corpora"),
        ("man", "men"),
        ("child", "children"),
        ("person", "people"),
        ("([lm])ouse", r"\1ice"),
        ("([ftg])oo(t|th|se)", r"\1ee\2"),
        ("(e?au)", r"\1x"),
    ]
]
# Both words go through these, so that British and American spellings meet.
_SPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        ("ph", "f"),
        ("ae(?=m|d|c|sth|ti|ol)|oe(?=sof|str|dem|tus|tal|li|a|ba)", "e"),
        (r"(?<=\w\w[^f])our", "or"),
        (r"(?<=\w\w\w[iy])s(?=e|ing|ation)", "z"),
        ("(?<=[bt])re(?=s?$)", "er"),
        ("leuc", "leuk"),
        ("ogue", "og"),
        ("aluminium", "aluminum"),
    ]
]
# An LMS marks against a list, so for it the British forms are written out. These must make only real words.
_BRITISH = [
    (re.compile(pattern), british)
    for pattern, british in [
        (r"\b(behavi|col|fav|flav|harb|hon|hum|lab|neighb|od|tum|vap)or(?=(?:s|ed|ing|hood)?\b)", r"\1our"),
        (r"\b(cent|epicent|fib|lit|theat|(?:kilo|centi|milli|nano)met)er(?=s?\b)", r"\1re"),
        (r"(?<=\w\w[^aes])([iy])z(?=e[drs]?\b|ing|ation)(?<!priz)", r"\1s"),
        (r"\bhem(?=o|at)", "haem"),
    ]
]
# Within each group, one part in place of another names something else, whether or not a dictionary has it.
_CONTRASTS = [
    (re.compile(place.format(one)), other)
    for place, groups in [
        ("^{}", "hyper hypo, micro macro, inter intra, ab ad, endo exo ecto, anti ante, pre pro, per peri"),
        ("^{}", "homo hemo, myo myco, peri pero, ile ili, deca deci"),
        ("{}(?=s?$)", "ase ose, ate ite ide, ol al, ium eum, blast clast, tropic trophic, cyte cyst"),
        ("(?<=[kthxpnc]){}(?=s?$)", "ane ene yne"),
    ]
    for group in groups.split(", ")
    for one, other in permutations(group.split(), 2)
]
_KEYBOARD = {
    letter: (row, column + row / 3)
    for row, letters in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, letter in enumerate(letters)
}
_SOUND_ALIKE = ("aeiouy", "cks", "sz", "gj", "bv", "mn")


def is_same_word(one: str, other: str, vocabulary: Vocabulary) -> bool:
    """But for number and regional spelling."""
    singular, plural = sorted((one, other), key=len)
    # As in Spanish, unless that reads "tubes" as the plural of "tub".
    if len(singular) > 2 and plural == f"{singular}es" and not vocabulary.knows(f"{singular}e"):
        return True
    return _plain(other) in _forms(one) or _plain(one) in _forms(other)


def other_forms(word: str) -> list[str]:
    """The dictionary's words that differ from this one only in number or regional spelling."""
    near = process.extract(word, list(english_words()), scorer=OSA.distance, score_cutoff=3, limit=None)
    vocabulary = Vocabulary()
    # Marking forgives "f" for "ph", but only sulphur has both spellings.
    alike = (other for other, _, _ in near if other.count("ph") == word.count("ph") or "sul" in word)
    return sorted(other for other in alike if other != word and is_same_word(word, other, vocabulary))


def plurals(word: str) -> set[str]:
    """All that the rules allow, real or not."""
    return {pattern.sub(plural, word, count=1) for pattern, plural in _PLURALS if len(word) > 2}


def in_british(text: str) -> str:
    for pattern, british in _BRITISH:
        text = pattern.sub(british, text)
    return text


def is_slip(typed: str, key: str, vocabulary: Vocabulary) -> bool:
    """One slip of the finger or of spelling, which makes no other word and could mean no other."""
    if len(key) < SHORTEST_WITH_A_SLIP or vocabulary.knows(typed):
        return False
    # A slip may come on top of a plain plural.
    meant = {key, key.removesuffix("s"), f"{key}s"} if typed.endswith("s") != key.endswith("s") else {key}
    if not any(
        _is_one_slip(*pair) for word in meant for pair in [(typed, word), (_plain(typed), _plain(word))]
    ):
        return False
    contrasts = {pattern.sub(other, key) for pattern, other in _CONTRASTS} - {key}
    if any(is_same_word(typed, contrast, vocabulary) for contrast in contrasts):
        return False
    known = [*vocabulary.words, *filter(vocabulary.knows, contrasts)]
    near = process.extract(typed, known, scorer=OSA.distance, score_cutoff=1, limit=None)
    return not any(_could_mean(typed, word, key, vocabulary) for word, _, _ in near)


def _could_mean(typed: str, other: str, key: str, vocabulary: Vocabulary) -> bool:
    if root(other) == root(key) or is_same_word(other, key, vocabulary):
        return False
    # A stray letter is the least likely slip: "sytem" is "system", and not "stem".
    return _is_one_slip(typed, other) and (len(typed) <= len(other) or len(typed) > len(key))


def _plain(word: str) -> str:
    if len(word) >= SHORTEST_WITH_A_SLIP:
        for pattern, plain in _SPELLINGS:
            word = pattern.sub(plain, word)
    return word


def _forms(word: str) -> set[str]:
    return set(map(_plain, (word, *plurals(word))))


def _is_one_slip(typed: str, key: str) -> bool:
    if OSA.distance(typed, key) != 1:
        return False
    if sorted(typed) == sorted(key):
        return True
    # The first letter is where opposites differ: afferent and efferent, typical and atypical.
    if typed[0] != key[0]:
        return False
    if len(typed) != len(key):
        return True
    return all(one == other or _are_confused(one, other) for one, other in zip(typed, key, strict=True))


def _are_confused(one: str, other: str) -> bool:
    if any(one in letters and other in letters for letters in _SOUND_ALIKE):
        return True
    if one not in _KEYBOARD or other not in _KEYBOARD:
        return False
    return all(abs(a - b) <= 1.01 for a, b in zip(_KEYBOARD[one], _KEYBOARD[other], strict=True))
