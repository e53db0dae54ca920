"""Decides what to ask before anything is drafted, and spreads it over the course."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import heapify, heappop, heappush
from random import Random
from typing import NamedTuple

from questions.core.course import Concept, Course, Passage
from questions.core.order import Order
from questions.core.question import Kind, Level, Question
from questions.core.words import content_roots, roots
from workers.concepts.vocabulary import Vocabulary
from workers.generation.attribution import Attribution
from workers.generation.languages import language_of
from workers.generation.siblings import Siblings
from workers.generation.targets import find_targets
from workers.generation.work import Assignment, Form, Target
from workers.runtime.models import Models


class _Use(NamedTuple):
    kind: Kind
    level: Level
    share: int
    """Roughly its part in a hundred drafts, where the text allows."""


FORMS = {
    Form.TERM: _Use(Kind.CHOICE, Level.REMEMBER, 50),
    Form.MEANING: _Use(Kind.CHOICE, Level.REMEMBER, 12),
    Form.SCENARIO: _Use(Kind.CHOICE, Level.APPLY, 10),
    Form.REASON: _Use(Kind.CHOICE, Level.UNDERSTAND, 1),
    Form.CLOZE: _Use(Kind.CLOZE, Level.REMEMBER, 5),
    Form.MATCHING: _Use(Kind.MATCHING, Level.REMEMBER, 1),
    Form.OPEN: _Use(Kind.OPEN, Level.UNDERSTAND, 18),
    Form.CONTRAST: _Use(Kind.OPEN, Level.UNDERSTAND, 18),
}
# In blind ratings about a third of these were unusable, so they serve only an order that nothing else can.
LAST_RESORTS = {Form.REASON, Form.SCENARIO}
DRAFTS_PER_QUESTION = 8
LEAST_WORTH = 0.3
# Most drafts are dropped, so an objective needs several tries before others get more.
TRIES_PER_OBJECTIVE, URGENCY = 4, 0.2


@dataclass(frozen=True, slots=True)
class _Candidate:
    passage: Passage
    target: Target
    worth: float


class _Spread:
    """Counts what has been picked, and lowers the worth of more of the same."""

    def __init__(self, known: Sequence[Question]) -> None:
        self._uses: Counter[tuple[str, object]] = Counter()
        for question in known:
            if question.source.quote:
                self._uses.update([("quote", question.source.quote), ("term", roots(question.answer))])

    def add(self, candidate: _Candidate) -> None:
        self._uses.update(self._costs(candidate).keys())

    def worth(self, candidate: _Candidate) -> float:
        costs = self._costs(candidate).items()
        tries = self._uses["objective", candidate.target.objective]
        urgency = URGENCY * max(0, TRIES_PER_OBJECTIVE - tries) if candidate.target.objective else 0
        return float(candidate.worth + urgency - sum(cost * self._uses[key] ** 0.5 for key, cost in costs))

    def _costs(self, candidate: _Candidate) -> dict[tuple[str, object], float]:
        passage, target = candidate.passage, candidate.target
        # Telling a term from another is not the same task as naming it.
        again = 0.3 if target.form is Form.CONTRAST else 1.0
        costs: dict[tuple[str, object], float] = {
            ("quote", target.quote): 0.9 * again,
            ("passage", passage.text): 0.05,
            ("section", passage.section): 0.15,
            ("module", passage.path[:2]): 0.05,
            ("objective", target.objective or passage.section): 0.25,
            ("form", target.form): 1.5 / FORMS[target.form].share ** 0.5,
        }
        return costs | ({("term", roots(target.answer)): 0.7 * again} if target.answer else {})


def plan_grounded(
    course: Course, order: Order, concepts: Sequence[Concept], known: Sequence[Question], models: Models
) -> Iterator[Assignment]:
    vocabulary = Vocabulary(course.passages, concepts)
    candidates = list(_candidates(course, order, vocabulary))
    picked = _pick(candidates, _Spread(known), DRAFTS_PER_QUESTION * order.count + 20)
    siblings = Siblings(vocabulary, models.embedder)
    language = language_of(course.passages)
    # Targets of one round that share a passage go together, so that it is read once.
    round_length = max(8, 2 * order.count)
    for start in range(0, len(picked), round_length):
        by_passage: dict[Passage, list[Target]] = {}
        for each in picked[start : start + round_length]:
            target = each.target
            if target.form in (Form.TERM, Form.MEANING, Form.SCENARIO, Form.CONTRAST):
                target = replace(target, siblings=siblings.of(target.answer, each.passage))
            by_passage.setdefault(each.passage, []).append(target)
        yield from (
            Assignment(passage, len(targets), tuple(targets), language)
            for passage, targets in by_passage.items()
        )


def _candidates(course: Course, order: Order, vocabulary: Vocabulary) -> Iterator[_Candidate]:
    objectives = {each.id: each for each in course.objectives}
    chosen = frozenset(order.passages)
    forms = _forms(order)
    hinted = content_roots(order.hint)
    random = Random(order.seed)
    for passage in course.passages:
        served = [each for each in passage.objectives if not order.objectives or each in order.objectives]
        if (chosen and passage.digest not in chosen) or (order.objectives and not served):
            continue
        attribution = Attribution(passage, [objectives[each] for each in served if each in objectives])
        for target, worth in find_targets(passage, vocabulary):
            if worth >= LEAST_WORTH and target.form in forms:
                worth += random.uniform(0, 0.15) + 1.5 * len(hinted & content_roots(target.quote)) ** 0.5
                serving = [replace(target, objective=each) for each in attribution.of(target.quote)]
                yield from (_Candidate(passage, each, worth) for each in serving or [target])


def _forms(order: Order) -> set[Form]:
    fitting = {
        form for form, use in FORMS.items() if use.kind in order.kinds and order.level in (None, use.level)
    }
    return fitting - LAST_RESORTS or fitting


def _pick(candidates: list[_Candidate], spread: _Spread, count: int) -> list[_Candidate]:
    # Worth only ever falls, so a candidate that still leads after its own is brought up to date is the best.
    queue = [(-spread.worth(each), index) for index, each in enumerate(candidates)]
    heapify(queue)
    picked: dict[Target, _Candidate] = {}
    while queue and len(picked) < count:
        stale, index = heappop(queue)
        candidate = candidates[index]
        worth = spread.worth(candidate)
        if worth < -stale:
            heappush(queue, (-worth, index))
        elif (target := replace(candidate.target, objective=None)) not in picked:
            picked[target] = candidate
            spread.add(candidate)
    return list(picked.values())
