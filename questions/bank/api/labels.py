"""An instructor's reviews, as labels for training the soundness classifier."""

import re
from collections.abc import Iterator

from questions.bank.models import Decision, Review
from questions.core.labelled import Labelled
from questions.courses.models import Course

# The classifier sees only the stem, which is not at fault in these.
_OTHER_FAULT = re.compile(r"answer|option|repeat|duplicate", re.IGNORECASE)


def reviewed(course: Course) -> Iterator[Labelled]:
    """Each wording that was approved or rejected, by the last decision on it that still stands."""
    reviews = Review.objects.filter(question__course=course, undone_at=None).exclude(decision=Decision.EDIT)
    rows = reviews.order_by("pk").values_list("version__stem", "decision", "reason", "question__section")
    for stem, decision, reason, section in {row[0]: row for row in rows}.values():
        if decision == Decision.APPROVE or (decision == Decision.REJECT and not _OTHER_FAULT.search(reason)):
            yield Labelled(stem, decision == Decision.APPROVE, section)
