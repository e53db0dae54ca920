"""The job that writes questions: plan, work down the plan in batches, and explain any shortfall."""

from collections import Counter

from pydantic import TypeAdapter

from questions.bank.api import information, storing
from questions.core.errors import UserError
from questions.core.order import Order
from questions.courses.api import concepts, content
from questions.jobs.api import ORDER, Claim
from questions.jobs.models import State, Step
from workers import pipeline
from workers.generation.mix import now_and_later
from workers.generation.work import REPEATED, Assignment
from workers.handlers.concepts import fresh_concepts
from workers.handlers.loaded import models

ASSIGNMENTS = {name: TypeAdapter(method.assignment) for name, method in pipeline.METHODS.items()}


def generate(claim: Claim) -> str | None:
    step = {Step.OPENING: _plan, Step.ITEM: _write, Step.CLOSING: _explain_shortfall}[claim.step]
    return step(claim, ORDER.validate_python(claim.payload))


def _plan(claim: Claim, order: Order) -> None:
    claim.report(stage="Finding the course's key concepts.")
    course = claim.job.course
    text = content.current_course(course)
    plan = pipeline.plan(text, order, fresh_concepts(course, text), storing.known_questions(course), models())
    items = _as_items(plan, order)
    with claim.committing() as job:
        job.stage = "Writing and checking questions."
        claim.split(job, items)


def _as_items(assignments: list[Assignment], order: Order) -> list[tuple[object, int]]:
    return [(ASSIGNMENTS[order.method].dump_python(each, mode="json"), each.wanted) for each in assignments]


def _write(claim: Claim, order: Order) -> None:
    course = claim.job.course
    assignments = [ASSIGNMENTS[order.method].validate_python(row.payload) for row in claim.rows]
    bank_size, known = course.questions.count(), storing.known_questions(course)
    used = concepts.current(course)
    now, later = now_and_later(assignments, order, storing.kinds_made(course, claim.job.pk))
    outcomes = pipeline.write(now, order, used, known, models()) if now else []
    best_first = pipeline.ranked((question for outcome in outcomes for question in outcome.kept), order)
    predictions = [prediction for outcome in outcomes for prediction in outcome.predictions]
    dropped = Counter(reason for outcome in outcomes for reason in outcome.dropped)
    while True:
        with claim.committing() as job:
            compared, bank_size = bank_size, course.questions.count()
            if bank_size == compared:
                kept = best_first[: job.wanted - job.done]
                storing.store_generated(course, kept, job_id=job.pk)
                information.catch_up(course, used)
                storing.store_predictions(course, predictions, job_id=job.pk)
                job.result["dropped"] = Counter(job.dropped) + dropped
                claim.add_items(_as_items(later, order))
                claim.finish_items(job, added=len(kept))
                return
        # Another worker has stored questions meanwhile. Comparing takes a model, so it holds no transaction.
        added = set(storing.known_questions(course)).difference(known)
        unrepeated = pipeline.unrepeated(best_first, added, order, models())
        dropped.update([REPEATED] * (len(best_first) - len(unrepeated)))
        best_first = unrepeated


def _explain_shortfall(claim: Claim, order: Order) -> str:
    failures = claim.job.work.filter(step=Step.ITEM, state=State.FAILED).values_list("error", flat=True)
    explanation = pipeline.shortfall(order, claim.job.done, Counter(claim.job.dropped))
    if failures:
        passages = "One passage" if len(failures) == 1 else f"{len(failures)} passages"
        explanation += f" {passages} had to be left out. {failures[0]}"
    if not claim.job.done:
        raise UserError(explanation)
    return explanation
