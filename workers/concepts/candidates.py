"""Every phrase of a course that could name a concept, with what the words around it say of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from questions.core.concepts import concept_key
from questions.core.course import Passage
from workers.concepts.phrases import EDGE, LONGEST, Word, prose, tagged
from workers.concepts.sentences import sentences
from workers.runtime.requests import Span

_REACH = 70
_ARTICLE = r"(?:(?:an?|the) )?[“\"]?"
_BEFORE = {
    cue: re.compile(pattern + "$", re.IGNORECASE)
    for cue, pattern in {
        "called": rf"\b(?:called|call(?: \w+){{0,3}}|(?:known|to|defined?) as|term(?:ed)?|named) {_ARTICLE}",
        "subject": rf"^(?:[^,]{{1,45}}, )?{_ARTICLE}",
        "alias": rf"(?:, or |\(or |—|: ){_ARTICLE}",
        "predicate": rf"\b(?:is|are) {_ARTICLE}",
        "indefinite": r"\ban? ",
        "definite": r"\bthe ",
        "pointed_at": r"\b(?:this|these|that|those|their|its|his|her|y?our|each|some|many|other|same|more) ",
    }.items()
}
_AFTER = {
    cue: re.compile(r"[”\"]?(?: \([^)]{1,40}\))?" + pattern)
    for cue, pattern in {
        "means": r",? (?:refers? to|(?:is|are|can be) defined|occurs?|means|involves|describes|states"
        r"|measures)\b",
        "is": r" (?:is|are|(?:was|were) (?:an?|the))\b",
        "glossed": r"(?:, (?:which|in which|where|an?|the|or|also|meaning)\b| ?[—:])",
        "of": r" of\b",
        "last": r"[.,;]",
    }.items()
} | {"abbreviated": re.compile(r" \(\w?[A-Z°]\w{0,5}\)"), "bracketed": re.compile(r" \([a-z]")}
CUES = (*_BEFORE, *_AFTER)
_LEAD_INS = frozenset({"called", "considered", "including", "known", "named", "termed", "used", "using"})
_SORT_OF = re.compile(r"\b(?:concept|example|form|kind|number|type) of\b")
_PAGE_PART = re.compile(r"chapter|example|exercise|figure|lesson|module|page|section|step|table|unit")


@dataclass(frozen=True, slots=True)
class Mention:
    span: Span
    passage: int
    tags: tuple[str, ...]
    opens: bool
    """No adjective or noun runs into it."""
    closes: bool
    """It runs into none."""
    cues: tuple[str, ...]
    """Those of ``CUES`` that the words before and after it give."""

    @property
    def text(self) -> str:
        return self.span.text[self.span.start : self.span.end]


@dataclass(slots=True)
class Candidate:
    mentions: list[Mention] = field(default_factory=list)

    @property
    def whole(self) -> list[Mention]:
        """The mentions that are not part of a longer name."""
        return [each for each in self.mentions if each.opens and each.closes]

    @property
    def typical(self) -> Mention:
        """One with the commonest spelling, in lower case if it was ever written so."""
        spellings = Counter(each.text for each in self.mentions)
        return max(self.mentions, key=lambda each: (each.text.islower(), spellings[each.text]))


def find_candidates(passages: Sequence[Passage]) -> dict[str, Candidate]:
    """By concept key."""
    found: defaultdict[str, Candidate] = defaultdict(Candidate)
    for number, passage in enumerate(passages):
        for sentence in sentences(passage.text):
            text = prose(sentence.text)
            for run in _runs(text):
                for mention in _mentions(run, text, number):
                    found[concept_key(mention.text)].mentions.append(mention)
    return {key: each for key, each in found.items() if _can_name(key, each)}


def _can_name(key: str, candidate: Candidate) -> bool:
    if _PAGE_PART.fullmatch(key) or _SORT_OF.search(key):
        return False
    # A lone -ing word is a verb, such as "classifying", unless a sentence names or defines it.
    if candidate.typical.tags == ("VBG",):
        return any({"called", "means", "is"}.intersection(each.cues) for each in candidate.whole)
    return bool(candidate.whole) or len(candidate.mentions) > 1


def _runs(sentence: str) -> Iterator[list[Word]]:
    """Adjectives, participles and nouns in a row, with any "of" between them."""
    run: list[Word] = []
    for previous, word in pairwise([EDGE, *tagged(sentence), EDGE]):
        # The tagger knows only each word's commonest use, but no verb follows these.
        if word.tag in ("VB", "VBP", "VBZ") and (
            previous.tag == "JJ" or previous.text.lower() in ("a", "an", "the", "of", "called")
        ):
            word = word._replace(tag="NN")
        leads_in = word.text.lower() in _LEAD_INS or (previous is EDGE and word.text.endswith("ally"))
        describes = word.names and not leads_in and (word.is_noun or word.tag in ("JJ", "VBG", "VBN"))
        if describes or (word.text == "of" and run and (run[-1].is_noun or run[-1].tag == "VBG")):
            run.append(word)
        elif run:
            yield run
            run = []


def _mentions(run: list[Word], sentence: str, passage: int) -> Iterator[Mention]:
    before = sentence[max(0, run[0].start - _REACH) : run[0].start]
    left = [cue for cue, pattern in _BEFORE.items() if pattern.search(before)]
    for end, (last, following) in enumerate(pairwise([*run, EDGE]), 1):
        # "Dependent variable" and "quantity demanded" end in what the tagger takes for an adjective.
        trails = following is EDGE and end > 1 and "of" not in (last.text, run[end - 2].text)
        if not (last.is_noun or last.tag == "VBG" or trails) or last.text.endswith(("’s", "'s")):
            continue
        closes = not following.is_noun and following.tag not in ("JJ", "VBG")
        right = [cue for cue, pattern in _AFTER.items() if closes and pattern.match(sentence, last.end)]
        for start in range(max(0, end - LONGEST), end):
            words = run[start:end]
            if words[0].text == "of" or [word.text for word in words].count("of") > 1:
                continue
            opens = not start or not (run[start - 1].is_noun or run[start - 1].tag == "JJ")
            cues = (*right, *(() if start else left)) if opens and closes else ()
            if last.end - words[0].start > 2:
                span = Span(sentence, words[0].start, last.end)
                yield Mention(span, passage, tuple(word.tag for word in words), opens, closes, cues)
