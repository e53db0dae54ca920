"""Item-writing flaws that show in a question's wording alone. Quick enough to run on every edit."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from questions.core.question import BLANK, Kind, Question
from questions.core.words import content_roots, mentions, words

LONG_STEM_WORDS = 70
AKIN_LETTERS = 5

_PAGE_REFERENCE = re.compile(
    r"\b(?:th(?:e|is)|given|above) (?:passage|text|excerpt|paragraph|article|author|module|chapter|lesson"
    r"|lecture|slide|reading|video|figure|diagram|book)\b(?! of\b)"
    r"|\bthis (?:course|unit|section|page|example|table|study|book)\b|\b(?:figure|table|equation) \d"
    r"|\b(?:mentioned|discussed|(?:shown|described|listed) (?:above|below|earlier))\b"
    r"|\b(?:our|did the) example|\bdid we\b|\bthe given \w+(?![^`]*```)"
    r"|\b(?:does|in) the (?:\w+ )?(?:code|program|script|algorithm)\b(?![^`]*```)"
    r"|\bin the (?:example|table|scenario|case study)\b"
    # With no sentence before it, "these nations" has nothing to point at.
    r"|^[^.:;]*\b(?:in|of|for|are|is|do|does|did) th(?:is|ese) \w+ (?![^?]*\.)[^.]*\?$"
    r"|^[^.:;]*\bin this \w+\?$",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[$€£]?(-?\d[\d,]*(?:\.\d+)?)\s*[^\d\s]*")


@dataclass(frozen=True, slots=True)
class _Choices:
    stem: str
    key: str
    wrong: tuple[str, ...]
    texts: tuple[str, ...]


def _any_option(pattern: str) -> Callable[[_Choices], bool]:
    return lambda item: any(re.search(pattern, text, re.IGNORECASE) for text in item.texts)


def _longest_option_correct(item: _Choices) -> bool:
    return len(words(item.key)) >= 4 and all(len(text) < 0.75 * len(item.key) for text in item.wrong)


def _word_repeats(item: _Choices) -> bool:
    asked = content_roots(item.stem)

    def echoes(text: str) -> set[str]:
        return {root for root in asked if any(_are_akin(root, other) for other in content_roots(text))}

    key, others = echoes(item.key), list(map(echoes, item.wrong))
    # A stem that names something from every option points to none.
    return bool(key.difference(*others)) and not all(each - key for each in others)


def _are_akin(one: str, other: str) -> bool:
    """As "progress" is to "progressivism", and "random" to "pseudorandom"."""
    short, long = sorted((one, other), key=len)
    return one == other or (len(short) >= AKIN_LETTERS and (short in long or one[:6] == other[:6]))


def _absolute_terms(item: _Choices) -> bool:
    absolute = {"always", "never", "only", "solely", "completely", "entirely", "exclusively"}
    return any(absolute.intersection(words(text)) for text in item.wrong) and absolute.isdisjoint(
        words(item.key)
    )


def _true_false_options(item: _Choices) -> bool:
    asks_for_truth = re.search(r"\b(?:is|are) (?:true|false|correct|incorrect)\W*$", item.stem, re.IGNORECASE)
    return bool(asks_for_truth) and all(len(words(text)) >= 5 for text in item.texts)


def _numbers_out_of_order(item: _Choices) -> bool:
    matches = [_NUMBER.fullmatch(text.strip()) for text in item.texts]
    numbers = [float(match[1].replace(",", "")) for match in matches if match]
    return len(numbers) == len(matches) and numbers not in (sorted(numbers), sorted(numbers, reverse=True))


def _convergence_cue(item: _Choices) -> bool:
    """Each part of the key comes back in other options, and that is true of no other option."""
    uses = Counter(part for text in item.texts for part in content_roots(text))

    def converges(text: str) -> bool:
        parts = [part for part in content_roots(text) if uses[part] < len(item.texts)]
        return len(parts) > 1 and all(uses[part] > 1 for part in parts)

    return converges(item.key) and not any(map(converges, item.wrong))


def _grammatical_cue(item: _Choices) -> bool:
    article = re.search(rf"\b(an?)\s*(?:{BLANK}_*|[:…]|\.\.\.|$)", item.stem)
    if not article:
        return False
    return any((text[:1].lower() in "aeiou") != (article[1] == "an") for text in item.wrong)


def _logical_cue(item: _Choices) -> bool:
    """A wrong option that the stem names as its subject rules itself out."""
    return not mentions(item.stem, item.key) and any(mentions(item.stem, text) for text in item.wrong)


_CHOICE_RULES: dict[str, Callable[[_Choices], bool]] = {
    "same_options": lambda item: (
        len({" ".join(text.casefold().split()) for text in item.texts}) < len(item.texts)
    ),
    "none_of_the_above": _any_option(r"\bnone of (?:the above|these)\b"),
    "all_of_the_above": _any_option(r"\ball of (?:the above|these)\b"),
    "combination_options": _any_option(
        r"^(?:both |only )?(?:[a-e]|i{1,3}|iv)(?:(?:,| and|, and| or) \w{1,3})+\W*$"
    ),
    "blank_in_stem": lambda item: bool(re.search(r"_{3,}\W*\w", item.stem.rstrip("_"))),
    "true_false_options": _true_false_options,
    "absolute_terms": _absolute_terms,
    "vague_terms": _any_option(r"\b(?:often|usually|sometimes|frequently|occasionally|rarely|seldom)\b"),
    "longest_option_correct": _longest_option_correct,
    "negative_stem": lambda item: bool(
        re.search(
            r"\b(?:NOT|EXCEPT|(?i:which\b[^.?]{0,40}\b(?:is|are) (?:not|false|incorrect)))\b", item.stem
        )
    ),
    "word_repeats": _word_repeats,
    "logical_cue": _logical_cue,
    "numbers_out_of_order": _numbers_out_of_order,
    "convergence_cue": _convergence_cue,
    "grammatical_cue": _grammatical_cue,
    "unfocused_stem": lambda item: (
        len(content_roots(item.stem) - {"follow", "statement", "true", "correct"}) < 1
    ),
}

WORDING_FLAWS = {
    "no_key": "No answer is marked as right.",
    "states_answer": "The question gives its own answer away.",
    "needs_page": "It refers to a page, figure or example that students will not see.",
    "long_stem": "The question is long, and may hold more than is needed to answer it.",
    "same_options": "Two options are the same.",
    "none_of_the_above": "“None of the above” can be picked without knowing the right answer.",
    "all_of_the_above": "“All of the above” can be picked by knowing only two of the options.",
    "combination_options": "Options such as “A and C” test logic, and break when the options are shuffled.",
    "blank_in_stem": "A blank in mid-sentence makes students reread the sentence for each option.",
    "true_false_options": "The options are unrelated true-or-false claims.",
    "absolute_terms": "Words such as “always” and “never” mark an option as wrong.",
    "vague_terms": "Words such as “often” mean different things to different students.",
    "longest_option_correct": "The right option is much the longest.",
    "negative_stem": "It asks for what is not so, which students easily misread.",
    "word_repeats": "A word of the question comes back only in the right option.",
    "logical_cue": "The question names a wrong option, which rules that option out.",
    "numbers_out_of_order": "The numbers in the options are not in order.",
    "convergence_cue": "The right option combines the parts that the other options repeat most.",
    "grammatical_cue": "“A” or “an” rules some of the options out.",
    "unfocused_stem": "The question does not say what it is about until the options are read.",
}
"""What ``find_flaws`` finds: each code, with its explanation for an instructor."""

MODEL_FLAWS = {
    "key_doubtful": "The answer marked as right may be wrong.",
    "second_right_answer": "Another option may be right as well.",
    "ambiguous": "The wording leaves it unclear which answer is meant.",
    "implausible_options": "Some wrong options are of another sort than the right one, so tempt nobody.",
}
"""What only the models can find, when a question is scored."""

FLAWS = WORDING_FLAWS | MODEL_FLAWS


def find_flaws(question: Question) -> tuple[str, ...]:
    keys = [option.text for option in question.options if option.correct]
    wrong = question.distractors
    answer = keys[0] if len(keys) == 1 else question.answer
    names_every_option = bool(wrong) and all(mentions(question.stem, text) for text in wrong)
    found = {
        "no_key": bool(question.options) and not keys,
        "states_answer": question.kind != Kind.MATCHING
        and mentions(question.stem, answer)
        and not names_every_option,
        "needs_page": bool(_PAGE_REFERENCE.search(question.stem)),
        "long_stem": len(words(question.stem)) > LONG_STEM_WORDS,
    }
    if len(keys) == 1 and wrong:
        item = _Choices(question.stem, answer, wrong, tuple(option.text for option in question.options))
        found |= {code: rule(item) for code, rule in _CHOICE_RULES.items()}
    return tuple(code for code, present in found.items() if present)
