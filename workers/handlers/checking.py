"""The job that scores the questions that no model has seen: imported, written and edited ones."""

from questions.bank.api import information, storing
from questions.core.errors import UserError
from questions.courses.api import concepts, content
from questions.jobs.api import Claim
from questions.jobs.models import State, Step
from workers import pipeline
from workers.handlers.concepts import fresh_concepts
from workers.handlers.loaded import models


def check(claim: Claim) -> None:
    {Step.OPENING: _list_unchecked, Step.ITEM: _score, Step.CLOSING: _report_failures}[claim.step](claim)


def _list_unchecked(claim: Claim) -> None:
    claim.report(stage="Finding the course's key concepts.")
    course = claim.job.course
    fresh_concepts(course, content.current_course(course))
    version_ids = list(storing.unscored(course))
    with claim.committing() as job:
        job.wanted, job.stage = len(version_ids), "Checking questions."
        claim.split(job, [(version_id, 1) for version_id in version_ids])


def _score(claim: Claim) -> None:
    course = claim.job.course
    unscored = storing.unscored(course)
    # A question that was edited or rejected since the job began needs no check.
    due = {row.payload: unscored[row.payload] for row in claim.rows if row.payload in unscored}
    used = concepts.current(course)
    scored = pipeline.score(list(due.values()), content.current_course(course), used, models())
    checked = dict(zip(due, scored, strict=True))
    with claim.committing() as job:
        storing.store_checks(course, checked)
        information.catch_up(course, used)
        claim.finish_items(job, added=len(claim.rows))


def _report_failures(claim: Claim) -> None:
    failures = claim.job.work.filter(state=State.FAILED)
    raise UserError(f"{len(failures)} of {claim.job.wanted} could not be checked. {failures[0].error}")
