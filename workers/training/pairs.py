"""The answer predictor's examples, from what a course's authors marked as terms and asked about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from questions.core.course import Course, Passage
from questions.core.errors import UserError
from questions.core.question import Question
from questions.core.words import content_roots, words
from workers.concepts.definitions import term_pattern
from workers.concepts.sentences import Sentence
from workers.generation.papers.common import askable_sentences, closest_objective

LONGEST_KEY_WORDS, FEWEST_SHARED_WORDS = 6, 2
OTHERS_PER_TARGET, MISMATCHES_PER_TARGET = 1.5, 0.3
FEWEST_TARGETS, TUNING_ONE_IN = 20, 8


@dataclass(frozen=True, slots=True)
class Pair:
    section: str
    objective: str
    sentence: str
    answers: tuple[tuple[int, int], ...]
    """Offsets in the sentence. Empty if it is no target."""


def course_pairs(course: Course) -> list[Pair]:
    """Every sentence that serves an objective, under the objective that it is closest to."""
    answers: defaultdict[Sentence, list[str]] = defaultdict(list)
    asked_for: dict[Sentence, str | None] = {}
    for passage in course.passages:
        for sentence, term in _marked_terms(passage):
            answers[sentence].append(term)
    for question in course.questions:
        if found := _answering_sentence(question, course.passages):
            answers[found].append(question.answer.strip(" ."))
            asked_for[found] = question.objective
    pairs = []
    for passage in course.passages:
        served = [each for each in course.objectives if each.id in passage.objectives]
        for sentence in askable_sentences(passage.text) if served else ():
            named = [each for each in served if each.id == asked_for.get(sentence)]
            matches = (term_pattern(answer).search(sentence.text) for answer in answers[sentence])
            spans = tuple(sorted({match.span() for match in matches if match}))
            objective = closest_objective(named or served, sentence.text)
            pairs.append(Pair(passage.section, objective.text, sentence.text, spans))
    if not any(each.answers for each in pairs):
        raise UserError(
            f"“{course.title}” has no target sentence to learn from. That takes text tied to a learning "
            "objective, holding a marked term or the short answer to one of the course's questions."
        )
    return pairs


def split(pairs: Sequence[Pair], test: Sequence[Pair], seed: int) -> tuple[list[Pair], list[Pair]]:
    """Pairs to train on, and whole other sections to set the threshold on. Neither is in the test."""
    unseen = {each.sentence for each in test}
    pairs = [each for each in pairs if each.sentence not in unseen]
    sections = list(dict.fromkeys(each.section for each in pairs if each.answers))
    targets = sum(bool(each.answers) for each in pairs)
    if targets < FEWEST_TARGETS or len(sections) < 2:
        raise UserError(
            f"Training needs at least {FEWEST_TARGETS} target sentences, in two sections or more, "
            f"beside those of the test course. The courses have {targets}, in {len(sections)}."
        )
    kept_out = set(list(dict.fromkeys([*sections, *(each.section for each in pairs)]))[::TUNING_ONE_IN])
    tuning = [each for each in pairs if each.section in kept_out]
    return _balanced([each for each in pairs if each.section not in kept_out], seed), tuning


def _balanced(pairs: Sequence[Pair], seed: int) -> list[Pair]:
    """All targets, some of the many other sentences, and some targets under an objective foreign to them."""
    random = Random(seed)
    targets = [each for each in pairs if each.answers]
    others = [each for each in pairs if not each.answers]
    mismatched = [
        replace(each, objective=foreign.objective, answers=())
        for each in random.sample(targets, int(MISMATCHES_PER_TARGET * len(targets)))
        if (foreign := random.choice(pairs)).section != each.section and foreign.objective != each.objective
    ]
    return (
        targets + random.sample(others, min(len(others), int(OTHERS_PER_TARGET * len(targets)))) + mismatched
    )


def _marked_terms(passage: Passage) -> Iterator[tuple[Sentence, str]]:
    """Each term with the sentence that stresses it, or else the first that holds it."""
    for term in passage.terms:
        pattern = term_pattern(term.text)
        holding = [each for each in askable_sentences(passage.text) if pattern.search(each.text)]
        if holding:
            yield next((each for each in holding if term.text in each.stressed), holding[0]), term.text


def _answering_sentence(question: Question, passages: Sequence[Passage]) -> Sentence | None:
    """Of the sentences for its objective or section that hold its key, the one most like its stem."""
    key = question.answer.strip(" .")
    if not content_roots(key) or len(words(key)) > LONGEST_KEY_WORDS or key.lower() in ("true", "false"):
        return None
    pattern, asked = term_pattern(key), content_roots(question.stem) - content_roots(key)
    shared = {
        sentence: len(asked & content_roots(sentence.text))
        for passage in passages
        if question.objective in passage.objectives or question.source.section == passage.section
        for sentence in askable_sentences(passage.text)
        if pattern.search(sentence.text)
    }
    best = max(shared, key=shared.__getitem__, default=None)
    return best if best and shared[best] >= FEWEST_SHARED_WORDS else None
