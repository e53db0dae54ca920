"""Finds the terms that a passage defines, each with the author's defining sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from questions.core.course import Passage
from questions.core.words import capitalised, mentions, roots, words
from workers.concepts.phrases import is_name, noun_phrases
from workers.concepts.sentences import Sentence, plain, sentences

_ASIDE = r"(?: \([^)]{1,60}\))?(?:,? (?:or|also [^,]{1,20}) [^,]{1,40},)?"
_OPENING = r"^(?:[^,]{1,45}, )?(?:(?:an?|the) )?(?:term )?"
# How surely each wording defines the term. In a pattern, @ stands for the term.
_WORDINGS = [
    (re.compile(pattern, re.IGNORECASE), strength)
    for pattern, strength in (
        (
            rf"@{_ASIDE},? (?:refers to|(?:is|are|can be) defined as|means|is the term"
            r"|occurs? when|is when|se define como|se refiere a|désigne|bezeichnet)\b",
            1.0,
        ),
        (r"\b(?:called|known as|termed|referred to as|we call(?: this| these)?) (?:an? |the )?[“\"]?@", 0.9),
        (rf"{_OPENING}@{_ASIDE} (?:is|are|was|were) (?:an?|the|used|\w+s (?:that|of|in which))\b", 0.9),
        (r"\b(?:se (?:llama|denomina|conoce como)n?|llamad[ao]s?|appel[ée]e?s?|heißt|nennt man) @", 0.9),
        (rf"^(?:\w{{2,4}} |l['’])?@{_ASIDE} (?:es|son|est|sont|ist|sind) (?:un|l[aeo'’]|el|d[eia]|ein)", 0.9),
        (r"^(?:the )?@(?: \([^)]*\))? ?(?::|\.| [-–—]|[–—]) ?\S", 0.8),
        (r"@(?:, (?:which (?:is|are)|in which|where|an?|the)\b| ?[—:])", 0.7),
        (rf"{_OPENING}@{_ASIDE} (?:\w+ly )?(?!is\b|was\b|has\b)\w{{3,}}s\b", 0.55),
        (rf"{_OPENING}@|\bin @,|\b(?:is|are) (?:an? |the )?@\W*$", 0.45),
    )
]
_CALLOUTS = frozenset(
    {
        "answer",
        "example",
        "exercise",
        "hint",
        "note",
        "question",
        "reading",
        "reminder",
        "source",
        "thought",
        "tip",
    }
)
# Its nouns keep their capitals.
_GERMAN = re.compile(r"\b(?:ist|sind|bezeichnet|heißt|nennt)\b")
UNWORDED = 0.25
MARKED, STRESSED = 0.5, 0.25
DEFINING = 0.7


@dataclass(frozen=True, slots=True)
class Definition:
    term: str
    sentence: Sentence
    strength: float
    """From ``DEFINING`` up, the sentence very likely says what the term is."""
    gloss: str = ""
    """The author's glossary entry, if any."""


@lru_cache(maxsize=4096)
def definitions(passage: Passage) -> tuple[Definition, ...]:
    """The best sentence for each term, surest first."""
    best: dict[tuple[str, ...], Definition] = {}
    for sentence in sentences(passage.text):
        for each in _candidates(sentence, passage):
            key = roots(each.term)
            if key not in best or each.strength > best[key].strength:
                best[key] = each
    return tuple(sorted(best.values(), key=lambda each: -each.strength))


def _candidates(sentence: Sentence, passage: Passage) -> Iterator[Definition]:
    if len(words(sentence.text)) < 6 or sentence.text.endswith(("?", ":")):
        return
    stressed = [_bare(phrase) for phrase in sentence.stressed]
    marked = {_bare(term.text): term.definition for term in passage.terms}
    terms = dict.fromkeys(noun_phrases(sentence.text), 0.0)
    terms |= {phrase: STRESSED for phrase in stressed if is_name(phrase)}
    terms |= {
        term: MARKED if term in stressed else STRESSED for term in marked if mentions(sentence.text, term)
    }
    # A sentence that stresses many terms lists them and defines none.
    crowding = 0.15 * max(0, len(stressed) - 2)
    for term, emphasis in terms.items():
        masked, count = term_pattern(term).subn("@", sentence.text.replace("@", " "))
        wording = next((strength for pattern, strength in _WORDINGS if pattern.search(masked)), UNWORDED)
        if count and term.lower() not in _CALLOUTS and (emphasis or wording >= DEFINING):
            strength = wording + (emphasis or -0.2) - crowding
            yield Definition(
                _uncapitalised(term, sentence, passage), sentence, strength, marked.get(term, "")
            )


def glossary_entry(term: str, gloss: str) -> str:
    return f"{capitalised(term)}: {gloss.rstrip('.')}."


def term_pattern(term: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-]){re.escape(term)}(?![\w-])", re.IGNORECASE)


def _bare(phrase: str) -> str:
    """Without its article, or an abbreviation in brackets."""
    return re.sub(r"^(?:an?|the) | \([^)]*\)$", "", plain(phrase).strip(" .,:;"), flags=re.IGNORECASE)


def _uncapitalised(term: str, sentence: Sentence, passage: Passage) -> str:
    """The term as it would stand inside a sentence."""
    if _GERMAN.search(sentence.text):
        return term
    if term.lower() in passage.text:
        return term.lower()
    first, *rest = term.split()
    opens = sentence.text.startswith(term) and first.istitle() and all(word.islower() for word in rest)
    named_elsewhere = re.search(rf"[a-z,] \**{re.escape(first)}", passage.text)
    return term[0].lower() + term[1:] if opens and not named_elsewhere else term
