"""Starting, closing and deleting a study."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.db.models import Count, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from questions.accounts.models import User
from questions.core.errors import UserError
from questions.core.rating.designs import Design
from questions.courses.api.courses import clean_title
from questions.courses.models import Course
from questions.studies.api import sampling
from questions.studies.models import Item, Rating, Study

DEFAULT_SIZE = 50
LARGEST_SIZE = 500
"""Of each origin."""
LARGEST_SEED = 2**31 - 1


def start(
    course: Course,
    *,
    by: User,
    title: str,
    design: Design,
    origins: Collection[str],
    size: int = DEFAULT_SIZE,
    seed: int = 0,
    runs: Collection[UUID] = (),
) -> Study:
    """Draw the sample. With no ``runs``, everything that the course has generated may be drawn."""
    title = clean_title(title)
    known = sampling.origins_of(course, design)
    if not origins or not set(origins) <= set(known):
        raise UserError(f"Choose what to sample, from: {', '.join(known)}.")
    if not 1 <= size <= LARGEST_SIZE:
        raise UserError(f"Sample from 1 to {LARGEST_SIZE} of each.")
    if not 0 <= seed <= LARGEST_SEED:
        raise UserError(f"The seed is a whole number from 0 to {LARGEST_SEED}.")
    chosen = [origin for origin in known if origin in origins]
    items = sampling.draw_items(course, chosen, size=size, seed=seed, runs=runs)
    with transaction.atomic():
        study = course.studies.create(title=title, design=design, seed=seed, created_by=by)
        for item in items:
            item.study = study
        Item.objects.bulk_create(items)
    return study


def studies_of(course: Course) -> QuerySet[Study]:
    """Newest first, each with its ``size``."""
    return course.studies.annotate(size=Count("items")).order_by("-created_at")


def study_for(course: Course, study_id: UUID) -> Study:
    return get_object_or_404(studies_of(course), pk=study_id)


def sample_of(study: Study) -> dict[str, int]:
    """How many items each origin gave."""
    return dict(study.items.order_by("origin").values_list("origin").annotate(Count("pk")))


def models_of(study: Study) -> list[tuple[str, str]]:
    """Each origin with each model that made some of its items."""
    return list(
        study.items.exclude(model="").order_by("origin", "model").values_list("origin", "model").distinct()
    )


def close(study: Study) -> None:
    """End the rating for good: once raters have seen one another's answers, theirs are not independent."""
    if not Rating.objects.filter(item__study=study).exists():
        raise UserError("Nobody has rated anything yet.")
    Study.objects.filter(pk=study.pk, closed_at=None).update(closed_at=timezone.now())
    study.refresh_from_db()


def delete(study: Study) -> None:
    study.delete()
