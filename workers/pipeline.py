"""From a course to checked questions. The workers and the commands both run this."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

from questions.core.concepts import Extraction
from questions.core.course import Concept, Course
from questions.core.errors import UserError
from questions.core.information import concept_tokens, information_score
from questions.core.order import PAPER_METHODS, Order
from questions.core.prediction import Prediction
from questions.core.question import Option, Question
from questions.core.sourcing import PassageFinder
from workers.concepts.extraction import extract_concepts, fingerprint
from workers.evaluation.assessment import assess
from workers.evaluation.repeats import Asked
from workers.evaluation.soundness import with_soundness
from workers.generation.grounded import draft_grounded
from workers.generation.papers.checking import Drafted, Stems, check_drafts
from workers.generation.papers.quadl import Lesson, draft_quadl, plan_quadl
from workers.generation.papers.t5 import Topic, draft_t5, plan_t5
from workers.generation.planning import plan_grounded
from workers.generation.revising import replace_option
from workers.generation.work import DRAFTS_PER_KEPT, REPEATED, Assignment, Dropped, Outcome
from workers.runtime.catalogue import remote_endpoint
from workers.runtime.gpus import drafts_that_fill_the_gpu
from workers.runtime.models import Models
from workers.runtime.together import run_together

# Drafts taken at once. The first batch is small, so that the instructor soon has something to read.
FIRST_BATCH, FULL_BATCH = 6, 48


@dataclass(frozen=True, slots=True)
class Method:
    plan: Callable[[Course, Order, Sequence[Concept], Sequence[Question], Models], Iterable[Assignment]]
    draft: Callable[[Sequence[Any], Order, Models], Sequence[Sequence[Drafted]]]
    assignment: type[Assignment]
    """What ``plan`` gives and ``draft`` takes."""


METHODS = {
    "grounded": Method(plan_grounded, draft_grounded, Assignment),
    "t5": Method(plan_t5, draft_t5, Topic),
    "quadl": Method(plan_quadl, draft_quadl, Lesson),
}


def find_concepts(course: Course, models: Models, *, earlier: Extraction | None = None) -> Extraction:
    """``earlier`` itself, if it was made from the same text by the same model."""
    made_from = fingerprint(course, models.embedder)
    if earlier and earlier.made_from == made_from:
        return earlier
    return Extraction(made_from, extract_concepts(course, models.embedder))


def plan(
    course: Course, order: Order, concepts: Sequence[Concept], known: Sequence[Question], models: Models
) -> list[Assignment]:
    """``known`` holds the questions that are not to be repeated."""
    if not course.passages:
        raise UserError(
            f"“{course.title}” has no text to draw questions from in the sections that are switched on."
        )
    return list(METHODS[order.method].plan(course, order, concepts, known, models))


def batch_length(wanted: Sequence[int], *, missing: int, first: bool) -> int:
    """How many of the next assignments to take at once, given what each can yield."""
    drafts = min(FIRST_BATCH if first else _full_batch(), DRAFTS_PER_KEPT * missing + 1)
    return next((taken for taken, total in enumerate(accumulate(wanted), 1) if total >= drafts), len(wanted))


def write(
    assignments: Sequence[Assignment],
    order: Order,
    concepts: Sequence[Concept],
    known: Sequence[Question],
    models: Models,
) -> list[Outcome]:
    drafted = METHODS[order.method].draft(assignments, order, models)
    if order.method in PAPER_METHODS:
        drafted = check_drafts(drafted, order, known, models)
    asked = _asked(known, order, models)
    tokens = concept_tokens(concepts)
    outcomes = []
    for drafts in drafted:
        kept, dropped = [], [str(each) for each in drafts if isinstance(each, Dropped)]
        for question in ranked((each for each in drafts if isinstance(each, Question)), order):
            if asked.add_if_new(question):
                kept.append(question)
            else:
                dropped.append(REPEATED)
        predictions = tuple(each for each in drafts if isinstance(each, Prediction))
        outcomes.append(Outcome(_with_papers_scores(kept, tokens, models), tuple(dropped), predictions))
    return outcomes


def unrepeated(
    questions: Sequence[Question], known: Iterable[Question], order: Order, models: Models
) -> list[Question]:
    return list(filter(_asked(known, order, models).add_if_new, questions))


def score(
    questions: Sequence[Question], course: Course | None, concepts: Sequence[Concept], models: Models
) -> Iterator[Question]:
    """Yield the questions in order, with scores and flaws. The course gives missing passages."""
    tokens = concept_tokens(concepts)
    questions = list(map(PassageFinder(course.passages if course else ()).with_source, questions))
    for start in range(0, len(questions), _full_batch()):
        assessed = run_together(map(assess, questions[start : start + _full_batch()]), models)
        yield from _with_papers_scores(assessed, tokens, models)


def revise(
    question: Question,
    unwanted: Option,
    earlier: Sequence[str],
    course: Course,
    concepts: Sequence[Concept],
    models: Models,
    *,
    seed: int,
) -> Question:
    """Put a new wrong option, unlike the ``earlier`` ones, in this one's place. UserError if none is safe."""
    revised = replace_option(question, unwanted, earlier, course, concepts, models, seed=seed)
    return _with_papers_scores([revised], concept_tokens(concepts), models)[0]


def ranked(questions: Iterable[Question], order: Order) -> list[Question]:
    """Best first. Paper mode leaves them as they came, so that stopping at the count is no filter."""
    return sorted(questions, key=lambda each: 0 if order.paper_mode else -(each.scores.quality or 0))


def shortfall(order: Order, delivered: int, dropped: Counter[str]) -> str:
    """Why a run ended with fewer questions than were asked for."""
    reasons = "; ".join(f"{count} {reason}" for reason, count in dropped.most_common(4))
    asked_for = "questions in all" if order.paper_mode else f"of the {order.count} questions asked for"
    return f"The text gave {delivered} {asked_for}." + (
        f" Of {dropped.total()} drafts that were dropped, {reasons}." if dropped else ""
    )


def _asked(known: Iterable[Question], order: Order, models: Models) -> Asked | Stems:
    return Stems(known) if order.paper_mode else Asked(known, models.embedder)


def _full_batch() -> int:
    return FULL_BATCH if remote_endpoint() else max(FULL_BATCH, drafts_that_fill_the_gpu())


def _with_papers_scores(
    questions: Sequence[Question], tokens: frozenset[str], models: Models
) -> tuple[Question, ...]:
    """Information and soundness, which every method's questions get and which gate nothing."""
    return tuple(
        replace(each, scores=replace(each.scores, information=information_score(each.stem, tokens)))
        for each in with_soundness(questions, models)
    )
