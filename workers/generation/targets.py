"""What a passage holds that is worth asking about, and how promising each thing looks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log
from statistics import mean

from questions.core.course import Passage
from questions.core.words import content_roots, words
from workers.concepts.definitions import Definition, definitions, term_pattern
from workers.concepts.names import is_plural, nested
from workers.concepts.sentences import Sentence, paragraphs, plain, sentences
from workers.concepts.slides import titled_points
from workers.concepts.vocabulary import Mention, Vocabulary
from workers.generation.work import Form, Sibling, Target

Found = Iterator[tuple[Target, float]]

WEAKEST_DEFINITION = 0.65
SURE_DEFINITION = 1.0
FEWEST_PAIRS, MOST_PAIRS = 3, 5
LONGEST_QUOTE = 700
FEWEST_PARAGRAPH_WORDS = 20
OPENING_LETTERS = 12

_REASON = re.compile(
    r"\b(?:because|so that|in order to|due to|reasons? (?:for|why|is|that)|therefore|thus(?! far)"
    r"|porque|para que|debido a|por eso|parce que|car (?:il|elle|l[ae]s?)|afin de|donc"
    r"|weil|damit|deshalb|perché)\b",
    re.IGNORECASE,
)
_EFFECT = re.compile(
    r"\b(?:caus(?:es?|ed|ing)|(?:leads?|led|leading) to|result(?:s|ed|ing)? in|as a result|consequently"
    r"|by \w{3,}ing|prevent(?:s|ing)|allow(?:s|ing)|enables|ensures|helps|used to|serves? to"
    r"|(?:dis)?advantages?|whereas|unlike|(?:in|de)creases|reduces|making|which means"
    r"|should|must|avoid|make sure)\b",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"\b(?:this (?:course|module|unit|chapter|section|page|lesson|book|example|case)"
    r"|(?:next|previous|last) (?:module|unit|chapter|section)"
    r"|(?:you|we) will (?:learn|see|study|discuss|explore|cover)|now we|let(?:'|’| u)s|suppose"
    r"|imagine|assume|consider|for (?:example|instance)"
    r"|(?:shown|seen|listed) (?:above|below)|click|video|figure|example of)\b|\?|https?:",
    re.IGNORECASE,
)
_PERSONAL = re.compile(r"\b(?:I|my|[Yy]our?|[Ww]e|our|[Hh]e|[Ss]he|his|her)\b")
# Only an idea or a process has cases. A case of a bone is just a description of it.
_ABSTRACT = re.compile(
    r"(?:[ts]ion|ing|ism|ment|ity|[ae]nce|sis|ory|ure|effect|bias|error|good|cost|study|sample|ción|ung)s?$"
)
_UNFINISHED = re.compile(r"\b(?:to|of|the|an?|and|or|in|with|than)$")
# Numbers other than years mark a worked example.
_FIGURES = re.compile(r"(?<![\w.])(?!1\d{3}\b|20\d\d\b)\d{2,}|[$€£]\d|\d ?%")


def find_targets(passage: Passage, vocabulary: Vocabulary) -> Found:
    defined = [each for each in definitions(passage) if each.strength >= WEAKEST_DEFINITION]
    for each in (*defined, *titled_points(passage.text)):
        yield from _about_a_term(each, vocabulary)
    yield from _matching(passage, defined)
    for sentence in sentences(passage.text):
        is_plain = 8 <= len(words(sentence.text)) <= 55 and not sentence.text.endswith(":")
        if is_plain and all(each.sentence != sentence for each in defined):
            yield from _about_a_fact(sentence, vocabulary)
    for quote in paragraphs(passage.text):
        yield from _about_an_idea(quote, vocabulary)


def _distance(sentence: Sentence) -> float:
    """How much it looks like talk around the subject."""
    signs = ((_ASIDE, 0.6), (_PERSONAL, 0.15), (_FIGURES, 0.2), (_UNFINISHED, 1.0))
    return sum(cost for sign, cost in signs if sign.search(sentence.text))


def _echoes(term: str, sentence: Sentence) -> bool:
    """Whether the sentence cannot be asked without the words that set the term apart."""
    first, *rest = term.split()
    return bool(rest) and not content_roots(first).isdisjoint(
        content_roots(term_pattern(term).sub("", sentence.text))
    )


def _about_a_term(definition: Definition, vocabulary: Vocabulary) -> Found:
    sentence = definition.sentence
    term = vocabulary.in_full(definition.term, sentence)
    name = vocabulary.name(term)
    is_word = len(words(term)) == 1 and not name.is_proper
    worth = (
        min(definition.strength + 0.3 * bool(definition.gloss), 0.8 if name.is_proper else 1.1)
        + 0.4 * name.concept_score
        + 0.1 * bool(name.listed_with)
        # "The result was ..." looks like a definition.
        - 0.4 * (is_word and not name.concept_score)
        - _distance(sentence) * (0.3 if definition.gloss else 1)
    )
    # A glossary defines one of a thing, even where the sentence speaks of many.
    answer = vocabulary.as_written(term, plural=is_plural(term) and not definition.gloss)
    target = Target(Form.TERM, sentence.with_context, answer, definition.gloss, is_defined=not name.is_proper)
    yield target, worth - 0.3 * _echoes(term, sentence)
    if (definition.strength >= SURE_DEFINITION or definition.gloss) and not name.is_proper:
        yield replace(target, form=Form.MEANING), worth - 0.3 * _echoes(term, sentence)
        yield replace(target, form=Form.CONTRAST), worth + 0.2 * vocabulary.has_kin(term)
        if _ABSTRACT.search(term):
            yield replace(target, form=Form.SCENARIO), worth
    if _makes_a_cloze(definition):
        yield Target(Form.CLOZE, sentence.quote, term), worth


def _about_a_fact(sentence: Sentence, vocabulary: Vocabulary) -> Found:
    """A sentence that defines nothing may still say something about one of the course's names."""

    def salience(mention: Mention) -> float:
        name = vocabulary.names[mention.key]
        uses = name.uses.total()
        return (
            0.45 * name.concept_score
            + 0.15 * (name.definition is not None)
            + 0.3 * (name.is_proper and len(mention.key) > 1 and uses > 1)
            + 0.1 * (len(mention.key) > 1)
            + 0.25 * (mention.start < OPENING_LETTERS)
            + 0.1 * bool(name.listed_with)
            # A name that is everywhere answers too many questions.
            - 0.15 * max(0, log(max(uses, 1) / 12))
        )

    if best := max(vocabulary.mentions(sentence), key=salience, default=None):
        term = sentence.text[best.start : best.end]
        worth = 0.1 + salience(best) - _distance(sentence) - 0.3 * _echoes(term, sentence)
        answer = vocabulary.as_written(term, plural=is_plural(term))
        yield Target(Form.TERM, sentence.with_context, answer), worth


def _about_an_idea(quote: str, vocabulary: Vocabulary) -> Found:
    """A sentence that gives a reason or an effect. Where there is none, as on slides, the whole paragraph."""
    within = sentences(quote)
    named = {each.key for sentence in within for each in vocabulary.mentions(sentence)}
    substance = 0.3 * min(1.0, sum(vocabulary.names[key].concept_score for key in named) / 3)
    worths = {
        each.with_context: strength + substance - _distance(each) - 0.1 * (not each.stands_alone)
        for each in within
        if (strength := _explaining(each))
    }
    if not worths and within and len(words(quote)) >= FEWEST_PARAGRAPH_WORDS:
        worths[quote] = 0.35 + substance - mean(map(_distance, within))
    for text, worth in worths.items():
        yield Target(Form.OPEN, text), worth
        yield Target(Form.REASON, text), worth


def _explaining(sentence: Sentence) -> float:
    """More if much follows the word that marks the reason or the effect, since that will be the answer."""
    for marks, strength in ((_REASON, 0.85), (_EFFECT, 0.6)):
        if (found := marks.search(sentence.text)) and 10 <= len(words(sentence.text)) <= 60:
            return strength + 0.04 * min(6, len(content_roots(sentence.text[found.end() :])))
    return 0.0


def _matching(passage: Passage, defined: Sequence[Definition]) -> Found:
    """Terms that the passage defines side by side."""
    distinct: list[Definition] = []
    for each in defined:
        if each.strength >= 0.75 and not any(nested(each.term, other.term) for other in distinct):
            distinct.append(each)
    distinct = sorted(distinct[:MOST_PAIRS], key=lambda each: passage.text.index(each.sentence.quote))
    if len({each.sentence for each in distinct}) >= FEWEST_PAIRS:
        first, last = distinct[0].sentence.quote, distinct[-1].sentence.quote
        quote = passage.text[passage.text.index(first) : passage.text.index(last) + len(last)]
        terms = tuple(Sibling(each.term, plain(each.sentence.with_context)) for each in distinct)
        target = Target(Form.MATCHING, quote if len(quote) <= LONGEST_QUOTE else first, siblings=terms)
        yield target, min(1.25, *(each.strength for each in distinct))


def _makes_a_cloze(definition: Definition) -> bool:
    sentence = definition.sentence
    stands_alone = sentence.stands_alone and not _ASIDE.search(sentence.text) and "\n" not in sentence.quote
    named_once = len(term_pattern(definition.term).findall(sentence.text)) == 1
    return stands_alone and named_once and definition.strength >= 0.9 and 9 <= len(words(sentence.text)) <= 42
