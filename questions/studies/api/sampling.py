"""What a course has to rate, and drawing a sample of it."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from itertools import islice
from random import Random
from typing import Any
from uuid import UUID

from django.db.models import Min, QuerySet

from questions.bank.api import own
from questions.bank.models import Origin, Version
from questions.bank.wording import to_plain
from questions.core import prediction
from questions.core.errors import UserError
from questions.core.question import Kind, Question
from questions.core.rating.designs import Design
from questions.core.rating.sheet import AUTHORS, blind, comparable, draw, shuffled
from questions.courses.api import content
from questions.courses.models import Course
from questions.jobs.models import Job
from questions.studies.models import Item

TARGETS, SKIPPED = "targets", "skipped"
"""The origins in a study of QUADL: sentences in which it chose an answer, and those that it passed over."""
_PREDICTED = ("objective", "sentence", "start", "end", "stem")


def available(course: Course, design: Design) -> dict[str, int]:
    """How many items each origin has. Some of the authors' may turn out to lack a key or a passage."""
    return {origin: len(_pool(course, origin, ())) for origin in origins_of(course, design)}


def origins_of(course: Course, design: Design) -> tuple[str, ...]:
    if design == Design.ALIGNMENT:
        return TARGETS, SKIPPED
    return *_first_wordings(course, ()).order_by("method").values_list(
        "method", flat=True
    ).distinct(), AUTHORS


def runs_of(course: Course, design: Design) -> QuerySet[Job]:
    """The generation jobs that a sample can be narrowed to, newest first."""
    made: QuerySet[Any] = (course.predictions if design == Design.ALIGNMENT else course.questions).all()
    return course.jobs.filter(pk__in=made.values("job_id")).order_by("-created_at")


def draw_items(
    course: Course, origins: Sequence[str], *, size: int, seed: int, runs: Collection[UUID]
) -> list[Item]:
    """Up to ``size`` of each origin, shuffled together and not yet saved."""
    items = []
    for origin in origins:
        # Seeded apart, so that an origin's sample does not depend on which others stand beside it.
        drawn = _draw(course, origin, _pool(course, origin, runs), size, Random(f"{seed} {origin}"))
        if not drawn:
            raise UserError(_why_none(origin, runs))
        items += drawn
    sheet = shuffled(items, Random(seed))
    for number, item in enumerate(sheet, start=1):
        item.number = number
    return sheet


def _pool(course: Course, origin: str, runs: Collection[UUID]) -> list[int]:
    """Row ids in a fixed order. What several runs made alike counts once."""
    if origin == AUTHORS:
        return own.authored(course)
    alike: QuerySet[Any, Any]
    if origin in (TARGETS, SKIPPED):
        made = course.predictions.filter(job_id__in=runs) if runs else course.predictions.all()
        alike = (made.filter(end=0) if origin == SKIPPED else made.exclude(end=0)).values(*_PREDICTED)
    else:
        alike = _first_wordings(course, runs).filter(method=origin).values("fingerprint")
    return sorted(alike.annotate(first=Min("pk")).values_list("first", flat=True))


def _first_wordings(course: Course, runs: Collection[UUID]) -> QuerySet[Version]:
    """Of rejected questions too: an instructor's edits and choices would flatter the method."""
    found = Version.objects.filter(question__course=course, question__origin=Origin.GENERATED, number=1)
    return found.filter(question__job_id__in=runs) if runs else found


def _draw(course: Course, origin: str, pool: Sequence[int], size: int, random: Random) -> list[Item]:
    if origin == AUTHORS:
        contents = dict(content.own_questions(course).values_list("pk", "content"))
        theirs = (content.QUESTION.validate_python(contents[pk]) for pk in shuffled(pool, random))
        questions = list(islice(comparable(theirs, content.current_course(course).passages), size))
        return [_question_item(origin, each, random) for each in questions]
    chosen = draw(pool, size, random)
    if origin in (TARGETS, SKIPPED):
        rows = course.predictions.filter(pk__in=chosen).order_by("pk").values("model", *_PREDICTED)
        return [_prediction_item(origin, prediction.Prediction(**row)) for row in rows]
    versions = Version.objects.filter(pk__in=chosen).order_by("pk")
    versions = versions.select_related("question__passage").prefetch_related("scores")
    return [_question_item(origin, to_plain(each, each.question), random) for each in versions]


def _question_item(origin: str, question: Question, random: Random) -> Item:
    return Item(
        shown=asdict(blind(question, random)),
        origin=origin,
        model=question.recipe.model if question.recipe else "",
        question_key=question.id,
        kind=question.kind,
        header_level=question.source.header_level or "",
        soundness=question.scores.soundness,
        information=question.scores.information,
    )


def _prediction_item(origin: str, made: prediction.Prediction) -> Item:
    return Item(shown=asdict(replace(made, model="")), origin=origin, model=made.model, kind=Kind.OPEN)


def _why_none(origin: str, runs: Collection[UUID]) -> str:
    if origin == AUTHORS:
        return "This course has no questions of its own with both a key and a passage that they ask about."
    things = {TARGETS: "sentences that quadl used", SKIPPED: "sentences that quadl skipped"}
    where = "The chosen runs have" if runs else "This course has"
    return f"{where} no {things.get(origin, f'questions made by the {origin} method')}."
