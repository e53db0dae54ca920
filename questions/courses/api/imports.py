"""Storing a course that was read. Rows go in unseen, in short transactions; one update makes them current."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import islice
from typing import TypeVar

from django.db import models, transaction
from pydantic import TypeAdapter

from questions.core import course as plain
from questions.courses.api import content
from questions.courses.fingerprint import fingerprint
from questions.courses.merging import Changes, compare, digest_of_text, merge, passages_by_section
from questions.courses.models import (
    Course,
    Import,
    Objective,
    OwnQuestion,
    Passage,
    Placement,
    Section,
    Upload,
)
from questions.courses.models.people import TITLE_LENGTH

ROWS_PER_TRANSACTION = 250
"""SQLite has one writer, so every student waits while a transaction is open."""
CHANGES = TypeAdapter(Changes)
NOTHING = plain.Course(title="", format="", sections=(), passages=())

Row = TypeVar("Row", bound=models.Model)


def store_import(
    course: Course, read: plain.Course, *, replace: bool = False, uploads: Sequence[Upload] = ()
) -> Import:
    """Add what was read to the course, or put it in the place of all that the course had."""
    while True:
        base = latest_import(course)
        old = content.read_snapshot(base) if base else NOTHING
        new = read if replace or base is None else merge(old, read)
        snapshot = _write_snapshot(course, new, compare(old, new))
        if _make_current(snapshot, base, title=read.title, uploads=uploads):
            break
        # Another import finished first. Start again from that one, so that neither is lost.
        snapshot.delete()
    course.refresh_from_db()
    if base:
        _drop_snapshots_before(base)
    return snapshot


def latest_import(course: Course) -> Import | None:
    return Import.objects.filter(current_of=course).select_related("course").first()


def changes_in(snapshot: Import) -> Changes:
    return CHANGES.validate_python(snapshot.changes)


def _write_snapshot(course: Course, read: plain.Course, changes: Changes) -> Import:
    snapshot = course.imports.create(
        format=read.format, skipped=[asdict(skipped) for skipped in read.skipped], changes=asdict(changes)
    )
    passage_ids = store_passages(course, (passage.text for passage in read.passages))
    text = passages_by_section(read)
    _insert(
        Section(
            snapshot=snapshot,
            position=position,
            key=section.key,
            parent=section.parent or "",
            path=section.path,
            tier=section.tier,
            # Its passages' too, so that the outline need not read them.
            objectives=list(
                dict.fromkeys(
                    [*section.objectives, *(key for each in text[section.key] for key in each.objectives)]
                )
            ),
            file=section.file,
            left_out=section.left_out,
            media=section.media,
            words=sum(len(passage.text.split()) for passage in text[section.key]),
            digest=digest_of_text(text[section.key]),
        )
        for position, section in enumerate(read.sections)
    )
    _insert(
        Placement(
            snapshot=snapshot,
            position=position,
            section=passage.section,
            passage_id=passage_ids[passage.text],
            path=passage.path,
            objectives=passage.objectives,
            terms=[asdict(term) for term in passage.terms],
            place=passage.place,
        )
        for position, passage in enumerate(read.passages)
    )
    _insert(
        Objective(
            snapshot=snapshot,
            position=position,
            key=objective.id,
            text=objective.text,
            skills=[asdict(skill) for skill in objective.skills],
        )
        for position, objective in enumerate(read.objectives)
    )
    _insert(
        OwnQuestion(
            snapshot=snapshot,
            position=position,
            key=question.id,
            fingerprint=fingerprint(question),
            content=content.QUESTION.dump_python(question, mode="json", exclude_defaults=True),
        )
        for position, question in enumerate(read.questions)
    )
    return snapshot


def store_passages(course: Course, texts: Iterable[str]) -> dict[str, int]:
    """Return each text's row id, making the rows that are missing."""
    digests = {plain.Passage("", (), text).digest: text for text in texts}
    ids: dict[str, int] = {}
    remaining = iter(digests)
    while batch := list(islice(remaining, ROWS_PER_TRANSACTION)):
        rows = [Passage(course=course, digest=digest, text=digests[digest]) for digest in batch]
        Passage.objects.bulk_create(rows, ignore_conflicts=True)
        stored = course.passages.filter(digest__in=batch).values_list("digest", "pk")
        ids |= {digests[digest]: pk for digest, pk in stored}
    return ids


def _insert(rows: Iterable[Row]) -> None:
    remaining = iter(rows)
    while batch := list(islice(remaining, ROWS_PER_TRANSACTION)):
        type(batch[0])._default_manager.bulk_create(batch)


@transaction.atomic
def _make_current(snapshot: Import, base: Import | None, *, title: str, uploads: Sequence[Upload]) -> bool:
    course = Course.objects.filter(pk=snapshot.course_id)
    if not course.filter(current_import=base).update(current_import=snapshot):
        return False
    course.filter(title="").update(title=title[:TITLE_LENGTH])
    snapshot.uploads.add(*uploads)
    return True


def _drop_snapshots_before(previous: Import) -> None:
    """The previous one stays, since a worker may be halfway through reading it."""
    for model in (Placement, Section, Objective, OwnQuestion):
        model.objects.filter(snapshot__course=previous.course, snapshot__lt=previous.pk).delete()
    previous.course.passages.filter(placements=None, questions=None).delete()
