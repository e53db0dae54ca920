"""The job that replaces one wrong option."""

from secrets import randbits
from uuid import UUID

from django.db import transaction

from questions.bank.api import distractors, queue, review
from questions.core.errors import UserError
from questions.courses.api import concepts, content
from questions.jobs.api import Claim, NotReady
from workers import pipeline
from workers.handlers.loaded import models


def replace_option(claim: Claim) -> None:
    course, user = claim.job.course, claim.job.requested_by
    if user is None:
        raise UserError("The person who asked for this no longer has an account.")
    entry = queue.entry_for(course, UUID(claim.payload["question"]))
    unwanted = distractors.replaceable(entry, claim.payload["option"])
    claim.report(stage="Writing and checking another option.")
    revised = pipeline.revise(
        entry.question,
        unwanted,
        distractors.earlier_options(course, entry.id),
        content.current_course(course),
        concepts.current(course),
        models(),
        seed=randbits(31),
    )
    new = revised.options[entry.question.options.index(unwanted)]
    try:
        with transaction.atomic():
            with claim.committing() as job:
                job.result = {"action": str(distractors.store(course, user, entry, revised))}
            claim.finish(f"“{new.text}” took the place of “{unwanted.text}”.")
    except review.Conflict as conflict:
        # The option was checked against the old wording, so begin again from the new.
        raise NotReady(0) from conflict
