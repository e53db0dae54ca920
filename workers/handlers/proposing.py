"""The job that proposes objectives for the modules that have none."""

from pydantic import TypeAdapter

from questions.core.errors import UserError
from questions.courses.api import content, objectives
from questions.jobs.api import Claim
from questions.jobs.models import Step
from workers.generation.proposing import Outline, outline_of, propose
from workers.handlers.concepts import fresh_concepts
from workers.handlers.loaded import models

OUTLINE = TypeAdapter(Outline)


def propose_objectives(claim: Claim) -> str | None:
    step = {Step.OPENING: _outline_modules, Step.ITEM: _propose, Step.CLOSING: _report_misses}[claim.step]
    return step(claim)


def _outline_modules(claim: Claim) -> None:
    claim.report(stage="Finding the course's key concepts.")
    course = claim.job.course
    text, headings, modules = (
        content.current_course(course),
        content.headings(course),
        objectives.modules_without(course),
    )
    concepts = [each for each in fresh_concepts(course, text) if each.sections]
    outlines = [
        outline_of(
            text,
            concepts,
            module.key,
            module.title,
            {key for key, each in headings.items() if each.module == module.key},
        )
        for module in modules
    ]
    with claim.committing() as job:
        job.wanted, job.stage = len(outlines), "Proposing objectives, module by module."
        claim.split(job, [(OUTLINE.dump_python(outline, mode="json"), 1) for outline in outlines])


def _propose(claim: Claim) -> None:
    outlines = [OUTLINE.validate_python(row.payload) for row in claim.rows]
    proposed = propose(outlines, models().writer)
    with claim.committing() as job:
        objectives.store_proposed(
            job.course, {each.key: texts for each, texts in zip(outlines, proposed, strict=True)}
        )
        claim.finish_items(job, added=sum(map(bool, proposed)))


def _report_misses(claim: Claim) -> str:
    job = claim.job
    misses = (
        f"The model gave no usable objective for {job.wanted - job.done} of the {job.wanted} modules. "
        "You can add your own under Content."
    )
    if not job.done:
        raise UserError(misses)
    return misses
