"""The questions that came with the course. They stay out of the bank until an instructor brings them in."""

from dataclasses import dataclass, replace
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from questions.bank.api import storing
from questions.bank.models import Origin, Version
from questions.core.flaws import find_flaws
from questions.courses.api import content
from questions.courses.api.imports import ROWS_PER_TRANSACTION
from questions.courses.models import Course, OwnQuestion

UUID_PATTERN = r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
UUID_LENGTH = 36


@dataclass(frozen=True, slots=True)
class OwnQuestions:
    apart: int
    """Not in the bank: only used so that generation never repeats them."""
    brought_in: int
    recognised: int
    """Questions from this bank that came back in an import, after an export or a push."""


def count(course: Course) -> OwnQuestions:
    authors = _by_the_authors(course)
    return OwnQuestions(
        apart=_apart(course, authors).values("fingerprint").distinct().count(),
        brought_in=course.questions.filter(origin=Origin.IMPORTED).count(),
        recognised=content.own_questions(course).count() - authors.count(),
    )


def bring_into_review(course: Course) -> int:
    """Copy them into the bank with their flaws, waiting for review like any other. Returns how many."""
    rows = _apart(course, _by_the_authors(course)).values_list("fingerprint", "content")
    pending = list(dict(rows).items())
    added = 0
    for start in range(0, len(pending), ROWS_PER_TRANSACTION):
        checked = {}
        for fingerprint, fields in pending[start : start + ROWS_PER_TRANSACTION]:
            question = content.QUESTION.validate_python(fields)
            checked[fingerprint] = replace(question, method=Origin.IMPORTED, flaws=find_flaws(question))
        with transaction.atomic():
            # Held so that a second click, at the same moment, adds nothing twice.
            Course.objects.select_for_update().get(pk=course.pk)
            present = set(
                _wordings(course).filter(fingerprint__in=checked).values_list("fingerprint", flat=True)
            )
            missing = [question for fingerprint, question in checked.items() if fingerprint not in present]
            added += len(storing.add_questions(course, missing, Origin.IMPORTED))
    return added


def _wordings(course: Course) -> QuerySet[Version]:
    return Version.objects.filter(question__course=course)


def _apart(course: Course, questions: QuerySet[OwnQuestion]) -> QuerySet[OwnQuestion]:
    imported = _wordings(course).filter(question__origin=Origin.IMPORTED)
    return questions.exclude(fingerprint__in=imported.values("fingerprint"))


def _by_the_authors(course: Course) -> QuerySet[OwnQuestion]:
    """Without ours. A file keeps our id even if the text was edited; a push keeps only the text."""
    found = content.own_questions(course)
    with_uuid = {
        pk: UUID(key[:UUID_LENGTH])
        for pk, key in found.filter(key__regex=UUID_PATTERN).values_list("pk", "key")
    }
    in_bank = set(course.questions.filter(uuid__in=with_uuid.values()).values_list("uuid", flat=True))
    ours = _wordings(course).exclude(question__origin=Origin.IMPORTED)
    return found.exclude(pk__in=[pk for pk, uuid in with_uuid.items() if uuid in in_bank]).exclude(
        fingerprint__in=ours.values("fingerprint")
    )
