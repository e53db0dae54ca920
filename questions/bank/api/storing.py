"""Putting questions into the bank, and what the workers read from it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, Subquery

from questions.accounts.models import User
from questions.bank.models import Origin, Prediction, Question, Score, Status, Version
from questions.bank.wording import to_plain, unsaved_scores, unsaved_version
from questions.core import prediction
from questions.core import question as plain
from questions.courses.api import content, imports, quotas
from questions.courses.models import Course

UNSCORED = -1.0


@transaction.atomic
def store_generated(
    course: Course, questions: Sequence[plain.Question], *, job_id: UUID | None = None
) -> list[Question]:
    quotas.count_use(course, questions=len(questions))
    return add_questions(course, questions, Origin.GENERATED, job_id=job_id)


@transaction.atomic
def add_questions(
    course: Course,
    questions: Sequence[plain.Question],
    origin: Origin,
    *,
    author: User | None = None,
    job_id: UUID | None = None,
) -> list[Question]:
    """They wait for review, under ids of the bank's own."""
    passage_ids = imports.store_passages(
        course, (each.source.passage for each in questions if each.source.passage)
    )
    rows = Question.objects.bulk_create(
        Question(
            course=course,
            origin=origin,
            job_id=job_id,
            section=each.source.section,
            path=each.source.path,
            passage_id=passage_ids.get(each.source.passage),
            quote=each.source.quote,
            header_level=each.source.header_level or "",
            objective=each.objective or "",
            rank=_rank(each.scores),
        )
        for each in questions
    )
    versions = Version.objects.bulk_create(
        unsaved_version(row, each, number=1, author=author) for row, each in zip(rows, questions, strict=True)
    )
    Score.objects.bulk_create(
        score
        for version, each in zip(versions, questions, strict=True)
        for score in unsaved_scores(version, each.scores)
    )
    first_version = Version.objects.filter(question=OuterRef("pk")).values("pk")
    Question.objects.filter(pk__in=[row.pk for row in rows]).update(latest=Subquery(first_version))
    for row, version in zip(rows, versions, strict=True):
        row.latest = version
    return rows


def store_predictions(
    course: Course, predictions: Sequence[prediction.Prediction], *, job_id: UUID | None = None
) -> list[Prediction]:
    return Prediction.objects.bulk_create(
        Prediction(course=course, job_id=job_id, **asdict(each)) for each in predictions
    )


def kinds_made(course: Course, job_id: UUID) -> list[plain.Kind]:
    """The kind of each question that this run has stored so far."""
    kinds = course.questions.filter(job_id=job_id).values_list("latest__kind", flat=True)
    return [plain.Kind(kind) for kind in kinds]


def known_questions(course: Course) -> list[plain.Question]:
    """Everything not to ask again: the course's own questions and the bank's, rejected ones included.

    Every batch reads this, so the bank's come with only the parts by which a repeat is told.
    """
    own = content.own_questions(course).values_list("content", flat=True)
    rows = course.questions.values_list(
        "latest__kind", "latest__stem", "latest__answer", "latest__pairs", "quote"
    )
    in_bank = (
        plain.Question(
            "",
            plain.Kind(kind),
            stem,
            answer,
            pairs=tuple(map(tuple, pairs)),
            source=plain.Source(quote=quote),
        )
        for kind, stem, answer, pairs, quote in rows
    )
    return [*map(content.QUESTION.validate_python, own), *in_bank]


def unscored(course: Course, *, limit: int | None = None) -> dict[int, plain.Question]:
    """Imported, written and edited questions that no model has checked, by version id."""
    rows = course.questions.exclude(status=Status.REJECTED).filter(latest__scores=None).order_by("pk")
    rows = rows.select_related("latest", "passage").prefetch_related("latest__scores")
    return {row.version.pk: to_plain(row.version, row) for row in rows[:limit]}


@transaction.atomic
def store_checks(course: Course, checked: Mapping[int, plain.Question]) -> None:
    """Keep the scores and flaws that the models found, given by version id. Safe to run twice."""
    versions = list(Version.objects.filter(question__course=course, pk__in=checked).only("pk"))
    for version in versions:
        version.flaws = checked[version.pk].flaws
    Version.objects.bulk_update(versions, ["flaws"])
    Score.objects.bulk_create(
        [score for version in versions for score in unsaved_scores(version, checked[version.pk].scores)],
        update_conflicts=True,
        unique_fields=["version", "scorer"],
        update_fields=["value"],
    )
    quality = Score.objects.filter(version=OuterRef("latest"), scorer="quality").values("value")
    rated = [version_id for version_id, each in checked.items() if each.scores.quality is not None]
    course.questions.filter(latest__in=rated).update(rank=Subquery(quality))


def _rank(scores: plain.Scores) -> float:
    return UNSCORED if scores.quality is None else scores.quality
