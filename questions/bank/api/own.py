"""The questions that came with the course. They stay out of the bank until an instructor brings them in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db import transaction

from questions.bank.api import storing
from questions.bank.models import Origin, Version
from questions.core.flaws import find_flaws
from questions.courses.api import content
from questions.courses.api.imports import ROWS_PER_TRANSACTION
from questions.courses.models import Course

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(frozen=True, slots=True)
class OwnQuestions:
    apart: int
    """Not in the bank: only used so that generation never repeats them."""
    brought_in: int
    recognised: int
    """Questions from this bank that came back in an import, after an export or a push."""


def count(course: Course) -> OwnQuestions:
    apart, brought_in, recognised = _sort(course)
    return OwnQuestions(len(apart), len(brought_in), recognised)


def authored(course: Course) -> list[int]:
    """The ids of the ``OwnQuestion`` rows that did not come from this bank, without repeats."""
    apart, brought_in, _ = _sort(course)
    return sorted([*apart.values(), *brought_in.values()])


def bring_into_review(course: Course) -> int:
    """Copy them into the bank with their flaws, waiting for review like any other. Returns how many."""
    row_ids = list(_sort(course)[0].values())
    added = 0
    for start in range(0, len(row_ids), ROWS_PER_TRANSACTION):
        checked = {}
        for row in content.own_questions(course).filter(pk__in=row_ids[start : start + ROWS_PER_TRANSACTION]):
            question = content.QUESTION.validate_python(row.content)
            checked[row.fingerprint] = replace(question, method=Origin.IMPORTED, flaws=find_flaws(question))
        with transaction.atomic():
            # Held so that a second click, at the same moment, adds nothing twice.
            Course.objects.select_for_update().get(pk=course.pk)
            present = _origins_in_bank(course, list(checked))
            missing = [question for fingerprint, question in checked.items() if fingerprint not in present]
            added += len(storing.add_questions(course, missing, Origin.IMPORTED))
    return added


def _sort(course: Course) -> tuple[dict[str, int], dict[str, int], int]:
    """Row ids by fingerprint of those still apart, and of those brought in; how many are ours.

    A file keeps our id even if its text was then edited. A push keeps only the text.
    """
    rows = list(content.own_questions(course).values_list("pk", "key", "fingerprint"))
    origins = _origins_in_bank(course, content.own_questions(course).values_list("fingerprint", flat=True))
    uuids = {key: match[0] for _, key, _ in rows if (match := _UUID.match(key))}
    our_ids = set(map(str, course.questions.filter(uuid__in=uuids.values()).values_list("uuid", flat=True)))
    apart: dict[str, int] = {}
    brought_in: dict[str, int] = {}
    recognised = 0
    for row_id, key, fingerprint in rows:
        if uuids.get(key) in our_ids or origins.get(fingerprint) in (Origin.GENERATED, Origin.WRITTEN):
            recognised += 1
        elif fingerprint in origins:
            brought_in.setdefault(fingerprint, row_id)
        else:
            apart.setdefault(fingerprint, row_id)
    return apart, brought_in, recognised


def _origins_in_bank(course: Course, fingerprints: Iterable[str]) -> dict[str, str]:
    versions = Version.objects.filter(fingerprint__in=fingerprints, question__course=course)
    return dict(versions.values_list("fingerprint", "question__origin"))
