"""Posts one score by Assignment and Grade Services, and says what the platform's answer means."""

import re
from datetime import datetime
from urllib.parse import urlsplit

from requests import Response

from lti import services
from lti.configuration import CANVAS_EXTENSION
from lti.models import Family, Registration
from lti.outbound import LmsError
from lti.replies import refusal, succeeded
from lti.vocabulary import SCORE_SCOPE

MEDIA_TYPE = "application/vnd.ims.lis.v1.score+json"
MAXIMUM = 100
NOT_LATER = re.compile(r"timestamp.*(before|earlier|later)|already exists", re.IGNORECASE)

# Status, words in the reply, and what to tell the instructor. The first match counts.
CAUSES = (
    (
        401,
        "",
        "The LMS no longer accepts grades from this tool; ask its administrator to check the installation.",
    ),
    (404, "", "The assignment has been deleted, or the course is closed."),
    (412, "", "The gradebook column belongs to another link; remove this link and add it again."),
    (422, "course has concluded", "The course has concluded."),
    (422, "not a student", "This person is no longer a student of the course."),
    (422, "still unpublished", "The assignment is unpublished; publish it, then send again."),
    (
        422,
        "maximum number of allowed attempts",
        "The assignment's attempts are used up; allow more, then send again.",
    ),
)


def post(registration: Registration, line_item: str, sub: str, score: float, scored_at: datetime) -> None:
    """Posting the same score and time again changes nothing, so a lost reply is safe to retry."""
    if not line_item:
        raise LmsError(
            "The LMS gave this link no gradebook column. Make it a graded assignment there, or ask the "
            "administrator to allow scores; the grade is sent when the student next opens the link."
        )
    # Any other progress clears the grade in Canvas, and is dropped or refused by Moodle and Torus.
    body: dict[str, object] = {
        "userId": sub,
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded",
        "scoreGiven": round(score * MAXIMUM, 2),
        "scoreMaximum": MAXIMUM,
        "timestamp": scored_at.isoformat(timespec="milliseconds"),
    }
    if registration.family == Family.CANVAS:
        # Otherwise each post would use up an attempt, and replace a grade that the teacher typed in.
        body[f"{CANVAS_EXTENSION}submission"] = {"new_submission": False, "prioritize_non_tool_grade": True}
    # Moodle's line items have a query, which must stay after the path.
    parts = urlsplit(line_item)
    url = parts._replace(path=f"{parts.path.rstrip('/')}/scores").geturl()
    response = services.call(
        registration, SCORE_SCOPE, "POST", url, json=body, headers={"Content-Type": MEDIA_TYPE}
    )
    if not succeeded(response) and not _is_already_there(response):
        raise _error(response)


def _is_already_there(response: Response) -> bool:
    """The platform holds this score or a later one. Moodle says so with 409, the others with 400."""
    return response.status_code == 409 or (
        response.status_code == 400 and bool(NOT_LATER.search(response.text))
    )


def _error(response: Response) -> LmsError:
    for status, words, sentence in CAUSES:
        if response.status_code == status and words in response.text:
            return LmsError(sentence)
    return refusal(response, "a grade to be recorded")
