"""What a passage holds that is worth asking about, and how promising each thing looks."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from questions.core.course import Passage, Term
from questions.core.words import content_roots, words
from workers.concepts.definitions import Definition, definitions, term_pattern
from workers.concepts.names import nested
from workers.concepts.sentences import Sentence, plain, sentences
from workers.generation.work import Form, Target

WEAKEST_DEFINITION = 0.65
SURE_DEFINITION = 1.0
FEWEST_PAIRS, MOST_PAIRS = 3, 5
LONGEST_CONTRAST = 700
FULL_PASSAGE_WORDS = 80

# What follows each of these is a cause, a purpose, a means or an effect: the answer to a why or how question.
_REASONS = [
    (re.compile(rf"\b(?:{marks}),? (?P<answer>[^;]+)", re.IGNORECASE), strength)
    for marks, strength in (
        (r"(?<!^)because|so that|(?<!^)in order to|(?<!^)due to|(?:reason|purpose) \w+ .{3,60}? is", 0.7),
        (r"porque|para que|debido a|parce que|car(?= (?:il|elle|l[ae]s?)\b)|afin de|weil|damit", 0.7),
        (r"(?:dis)?advantages? .{0,60}?\b(?:is|are)|(?:drawback|benefit|limitation) .{0,60}?\bis", 0.7),
        (
            r"caus(?:es|ed by|ing)|(?:can|may|will) cause|(?:leads?|led|leading) to|result(?:s|ed|ing)? in",
            0.55,
        ),
        (r"by(?= \w{3,}ing\b)|therefore|thus|as a result|consequently|prevent(?:s|ing)", 0.5),
        (r"allow(?:s|ing)|enables|ensures|helps|(?:is|are) used to|serves? to|functions? to", 0.4),
    )
]
FEWEST_REASON_WORDS = 3
_ASIDE = re.compile(
    r"\b(?:this (?:course|module|unit|chapter|section|page|lesson|book|example|case)"
    r"|(?:next|previous|last) (?:module|unit|chapter|section)"
    r"|(?:you|we) will (?:learn|see|study|discuss|explore|cover)|now we|let(?:'|’| u)s|suppose"
    r"|imagine|assume|consider|for (?:example|instance)"
    r"|(?:shown|seen|listed) (?:above|below)|click|video|figure|example of)\b|\?|https?:",
    re.IGNORECASE,
)
_PERSONAL = re.compile(r"\b(?:I|my|[Yy]our?|[Ww]e|our|[Hh]e|[Ss]he|his|her)\b")


def find_targets(passage: Passage, concepts: frozenset[str]) -> Iterator[tuple[Target, float]]:
    """``concepts`` holds the roots of the course's concepts."""
    on_topic = content_roots(" ".join(passage.path[-2:]))

    def promise(sentence: Sentence) -> float:
        used = content_roots(sentence.text)
        about_concepts = len(used & concepts) / max(len(used), 8)
        distance = 0.6 * bool(_ASIDE.search(sentence.text)) + 0.15 * bool(_PERSONAL.search(sentence.text))
        return 0.4 * about_concepts + 0.1 * bool(used & on_topic) - distance - 0.1 * sentence.leans_back

    defined = [each for each in definitions(passage) if each.strength >= WEAKEST_DEFINITION]
    for each in defined:
        worth = min(each.strength, 1.25) + promise(each.sentence)
        quote = each.sentence.with_context
        yield Target(Form.TERM, quote, each.term), worth
        if each.strength >= SURE_DEFINITION:
            yield Target(Form.SCENARIO, quote, each.term), worth
        if _makes_a_cloze(each):
            yield Target(Form.CLOZE, each.sentence.quote, each.term), worth
    yield from _term_sets(passage, defined)
    if central := max(sentences(passage.text), key=promise, default=None):
        length = min(1.0, len(words(passage.text)) / FULL_PASSAGE_WORDS)
        yield Target(Form.GIST, central.quote), 0.6 * length + promise(central)
    for sentence in sentences(passage.text):
        if 9 <= len(words(sentence.text)) <= 60 and not sentence.text.endswith(":"):
            if reason := _reason(sentence):
                answer, strength = reason
                for form in (Form.REASON, Form.OPEN):
                    yield Target(form, sentence.with_context, answer), 0.35 + strength + promise(sentence)
            if all(each.sentence != sentence for each in defined):
                yield Target(Form.FACT, sentence.with_context), 0.25 + promise(sentence)


def _reason(sentence: Sentence) -> tuple[str, float] | None:
    for marks, strength in _REASONS:
        if found := marks.search(sentence.text):
            before = content_roots(sentence.text[: found.start()])
            if min(len(before) + 1, len(content_roots(found["answer"]) - before)) >= FEWEST_REASON_WORDS:
                return found[0].rstrip(". "), strength
    return None


def _term_sets(passage: Passage, defined: Sequence[Definition]) -> Iterator[tuple[Target, float]]:
    """Terms that the passage defines side by side can be matched, or told apart."""
    distinct: list[Definition] = []
    for each in defined:
        if each.strength >= 0.8 and not any(nested(each.term, other.term) for other in distinct):
            distinct.append(each)
    distinct = sorted(distinct[:MOST_PAIRS], key=lambda each: passage.text.index(each.sentence.quote))

    def target(form: Form, members: Sequence[Definition]) -> tuple[Target, float]:
        first, last = members[0].sentence.quote, members[-1].sentence.quote
        quote = passage.text[passage.text.index(first) : passage.text.index(last) + len(last)]
        terms = tuple(Term(each.term, plain(each.sentence.with_context)) for each in members)
        worth = min(1.25, *(each.strength for each in members))
        return Target(form, quote if len(quote) <= LONGEST_CONTRAST else first, siblings=terms), worth

    if len({each.sentence for each in distinct}) >= FEWEST_PAIRS:
        yield target(Form.MATCHING, distinct)
    for one, other in combinations(distinct, 2):
        contrast, worth = target(Form.CONTRAST, [one, other])
        if other.sentence.quote in contrast.quote:
            share_a_word = not content_roots(one.term).isdisjoint(content_roots(other.term))
            yield contrast, worth + (0.2 if share_a_word else -0.2)


def _makes_a_cloze(definition: Definition) -> bool:
    sentence = definition.sentence
    stands_alone = sentence.stands_alone and not _ASIDE.search(sentence.text)
    named_once = len(term_pattern(definition.term).findall(sentence.text)) == 1
    return stands_alone and named_once and definition.strength >= 0.9 and 9 <= len(words(sentence.text)) <= 42
