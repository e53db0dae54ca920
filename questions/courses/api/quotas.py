"""What a course may use in a calendar month (UTC), and what it has used."""

from datetime import date
from typing import NoReturn

from django.db.models import F, Q
from django.utils import timezone

from questions.core.errors import UserError
from questions.courses.models import Course, Quota, Usage

MB = 1024**2


def this_month() -> date:
    return timezone.now().date().replace(day=1)


def quota_of(course: Course) -> Quota:
    """Its own, else the site's, else one that limits nothing."""
    rows = Quota.objects.filter(Q(course=course) | Q(course=None))
    return rows.order_by(F("course").asc(nulls_last=True)).first() or Quota()


def usage_of(course: Course) -> Usage:
    return course.usage.filter(month=this_month()).first() or Usage()


def count_use(course: Course, *, questions: int = 0, model_seconds: float = 0) -> None:
    usage, _ = course.usage.get_or_create(month=this_month())
    course.usage.filter(pk=usage.pk).update(
        questions=F("questions") + questions, model_seconds=F("model_seconds") + model_seconds
    )


def require_model_time(course: Course) -> None:
    """Nobody knows beforehand how long a job will take, so one that has begun may finish."""
    limit = quota_of(course).model_minutes
    if limit is not None and usage_of(course).model_seconds >= 60 * limit:
        _refuse(f"This course has used its {limit:,} minutes of the model for this month.")


def require_questions(course: Course, wanted: int, *, promised: int) -> None:
    """``promised`` is what the course's other unfinished runs have still to write."""
    limit = quota_of(course).questions
    if limit is None:
        return
    left = limit - usage_of(course).questions - promised
    if wanted > left:
        counting = ", counting those still being written" if promised else ""
        advice = f" Ask for {left:,} at most." if left > 0 else ""
        _refuse(
            f"This course has {max(left, 0):,} of its {limit:,} questions left this month{counting}.{advice}"
        )


def require_upload_room(course: Course, size: int) -> None:
    limit = quota_of(course).upload_mb
    if limit is not None and size > limit * MB:
        raise UserError(
            f"That is {-(-size // MB):,} MB, and this course may import {limit:,} MB at a time. "
            "Leave out its videos, or ask an administrator to raise the quota."
        )


def _refuse(cause: str) -> NoReturn:
    raise UserError(f"{cause} The quota starts afresh on the 1st, and an administrator can raise it.")
