"""The job that reads an instructor's uploads into their course."""

from questions.courses.api import uploads
from questions.jobs.api import Claim


def import_course(claim: Claim) -> None:
    claim.report(stage="Reading the course.")
    snapshot = uploads.import_uploads(
        claim.job.course, claim.payload["uploads"], replace=claim.payload["replace"]
    )
    with claim.committing() as job:
        job.result = {"import": snapshot.pk}
