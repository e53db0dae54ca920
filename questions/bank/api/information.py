"""Keeps the information scores true to the course's concepts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Exists, OuterRef, Subquery

from questions.bank.models import Score, Version
from questions.core.course import Concept
from questions.core.information import concept_tokens, information_score
from questions.courses.api import concepts
from questions.courses.models import Course

SCORER = "information"


@contextmanager
def changing_concepts(course: Course) -> Iterator[None]:
    """The change and the new scores are stored together."""
    with transaction.atomic():
        yield
        _rescore(course, concepts.current(course))


def catch_up(course: Course, used: Sequence[Concept]) -> None:
    """For a worker that has just stored scores: the concepts may have been edited while it worked."""
    if (current := concepts.current(course)) != tuple(used):
        _rescore(course, current)


def _rescore(course: Course, current: Sequence[Concept]) -> None:
    tokens = concept_tokens(current)
    scores = Score.objects.filter(version=OuterRef("pk"))
    # A version with no score at all is waiting for the check job, and must go on looking so.
    checked = Version.objects.filter(Exists(scores), question__course=course)
    stored = checked.values_list("pk", "stem", Subquery(scores.filter(scorer=SCORER).values("value")))
    changed = {pk: new for pk, stem, old in stored if (new := information_score(stem, tokens)) != old}
    Score.objects.bulk_create(
        [Score(version_id=pk, scorer=SCORER, value=new) for pk, new in changed.items() if new is not None],
        update_conflicts=True,
        unique_fields=["version", "scorer"],
        update_fields=["value"],
    )
    if not tokens:
        Score.objects.filter(version__question__course=course, scorer=SCORER).delete()
