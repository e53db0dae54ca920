"""The job that reads an instructor's uploads into their course."""

from questions.courses.api import uploads
from questions.jobs.api import Claim


def import_course(claim: Claim) -> str:
    claim.report(stage="Reading the course.")
    snapshot = uploads.import_uploads(
        claim.job.course,
        claim.payload["uploads"],
        replace=claim.payload["replace"],
        before_storing=lambda: claim.report(stage="Storing the course."),
    )
    with claim.committing() as job:
        job.result = {"import": snapshot.pk}
    # One bad file of several costs only that file, but the instructor has to hear of it.
    names = set(snapshot.uploads.values_list("name", flat=True))
    refusals = [
        each["reason"]
        for each in snapshot.skipped
        if each["file"] in names and each["file"] in each["reason"]
    ]
    return " ".join(["Not every file could be read.", *refusals]) if refusals else ""
