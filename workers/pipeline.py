"""From a course to checked questions. The workers and the commands both run this."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from questions.core.course import Concept, Course
from questions.core.errors import UserError
from questions.core.order import Order
from questions.core.question import Option, Question
from questions.core.sourcing import PassageFinder
from workers.concepts.extraction import extract_concepts
from workers.evaluation.assessment import assess
from workers.evaluation.information import concept_tokens, information_score
from workers.evaluation.repeats import Asked
from workers.generation.grounded import draft_grounded
from workers.generation.planning import plan_grounded
from workers.generation.revising import replace_option
from workers.generation.work import Assignment, Dropped, Outcome, Plan
from workers.runtime.models import Models
from workers.runtime.together import run_together

# Drafts taken at once. The first batch is small, so that the instructor soon has something to read.
FIRST_BATCH, FULL_BATCH = 6, 32
DRAFTS_PER_QUESTION = 2.5
REPEATED = "repeated another question"


@dataclass(frozen=True, slots=True)
class Method:
    plan: Callable[[Course, Order, Sequence[Concept], Sequence[Question], Models], Iterable[Assignment]]
    draft: Callable[[Sequence[Assignment], Order, Models], list[list[Question | Dropped]]]


METHODS = {"grounded": Method(plan_grounded, draft_grounded)}


def plan(course: Course, order: Order, known: Sequence[Question], models: Models) -> Plan:
    """``known`` holds the questions that are not to be repeated."""
    if not course.passages:
        raise UserError(
            f"“{course.title}” has no text to draw questions from in the sections that are switched on."
        )
    concepts = extract_concepts(course, models.embedder)
    return Plan(concepts, tuple(METHODS[order.method].plan(course, order, concepts, known, models)))


def batch_length(wanted: Sequence[int], *, missing: int, first: bool) -> int:
    """How many of the next assignments to take at once, given what each can yield."""
    drafts = min(FIRST_BATCH if first else FULL_BATCH, DRAFTS_PER_QUESTION * missing + 1)
    return next((taken for taken, total in enumerate(accumulate(wanted), 1) if total >= drafts), len(wanted))


def write(
    assignments: Sequence[Assignment],
    order: Order,
    concepts: Sequence[Concept],
    known: Sequence[Question],
    models: Models,
) -> list[Outcome]:
    asked = Asked(known, models.embedder)
    tokens = concept_tokens(concepts)
    outcomes = []
    for drafts in METHODS[order.method].draft(assignments, order, models):
        kept, dropped = [], [str(each) for each in drafts if isinstance(each, Dropped)]
        for question in best_first(each for each in drafts if isinstance(each, Question)):
            if asked.add_if_new(question):
                kept.append(_with_information(question, tokens))
            else:
                dropped.append(REPEATED)
        outcomes.append(Outcome(tuple(kept), tuple(dropped)))
    return outcomes


def unrepeated(questions: Sequence[Question], known: Iterable[Question], models: Models) -> list[Question]:
    return list(filter(Asked(known, models.embedder).add_if_new, questions))


def score(questions: Sequence[Question], course: Course | None, models: Models) -> Iterator[Question]:
    """Yield the questions in order, with scores and flaws. The course gives concepts and missing passages."""
    tokens = concept_tokens(extract_concepts(course, models.embedder) if course else ())
    questions = list(map(PassageFinder(course.passages if course else ()).with_source, questions))
    for start in range(0, len(questions), FULL_BATCH):
        for question in run_together(map(assess, questions[start : start + FULL_BATCH]), models):
            yield _with_information(question, tokens)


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
    revised = replace_option(question, unwanted, earlier, course, models, seed=seed)
    return _with_information(revised, concept_tokens(concepts))


def best_first(questions: Iterable[Question]) -> list[Question]:
    return sorted(questions, key=lambda question: -(question.scores.quality or 0))


def shortfall(order: Order, delivered: int, dropped: Counter[str]) -> str:
    """Why a run ended with fewer questions than were asked for."""
    reasons = "; ".join(f"{count} {reason}" for reason, count in dropped.most_common(4))
    return f"The text gave {delivered} of the {order.count} questions asked for." + (
        f" Of {dropped.total()} drafts that were dropped, {reasons}." if dropped else ""
    )


def _with_information(question: Question, tokens: frozenset[str]) -> Question:
    return replace(
        question, scores=replace(question.scores, information=information_score(question.stem, tokens))
    )
