"""All that is held on a person or a course, as a zip of JSON lines: a file for each table."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import FileField, Model, QuerySet

from qgplatform.privacy import holdings
from questions.accounts.models import User
from questions.bank.wording import to_plain
from questions.core.marking.layout import meanings_picked
from questions.core.question import Kind, Question
from questions.courses.models import Course, Deed, Event
from questions.encryption import EncryptedTextField
from questions.practice.models import Answer

# An attempt's seed would give away the key of a matching question.
_SECRET_NAME = re.compile(r"password|secret|token|digest|seed")


def export_person(user: User, *, by: User) -> IO[bytes]:
    file = _archive(holdings.of_person(user), readable={"answers": _answers(user)})
    Event.objects.create(user=by, deed=Deed.EXPORT, subject=user, detail="All that is held on one person.")
    return file


def export_course(course: Course, *, by: User) -> IO[bytes]:
    file = _archive(holdings.of_course(course), readable={})
    course.events.create(user=by, deed=Deed.EXPORT, detail="The whole course.")
    return file


def exported_fields(model: type[Model]) -> list[str]:
    return [
        field.name
        for field in model._meta.concrete_fields
        if not isinstance(field, EncryptedTextField) and not _SECRET_NAME.search(field.name)
    ]


def _archive(tables: holdings.Holdings, *, readable: Mapping[str, Iterable[object]]) -> IO[bytes]:
    file = TemporaryFile()  # noqa: SIM115 (the caller closes it)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, lines in readable.items():
            _write(archive, f"{name}.jsonl", lines)
        for rows in tables:
            if rows.exists():
                values = rows.order_by("pk").values(*exported_fields(rows.model))
                _write(archive, f"tables/{rows.model._meta.label_lower}.jsonl", values.iterator())
                _copy_files(archive, rows)
    file.seek(0)
    return file


def _write(archive: ZipFile, name: str, lines: Iterable[object]) -> None:
    with archive.open(name, "w", force_zip64=True) as member:
        for line in lines:
            member.write(f"{json.dumps(line, cls=DjangoJSONEncoder, ensure_ascii=False)}\n".encode())


def _copy_files(archive: ZipFile, rows: QuerySet[Any]) -> None:
    for field in rows.model._meta.fields:
        if isinstance(field, FileField):
            for name in filter(None, rows.values_list(field.name, flat=True)):
                with field.storage.open(name) as source, archive.open(name, "w", force_zip64=True) as member:
                    shutil.copyfileobj(source, member)


def _answers(user: User) -> Iterator[dict[str, object]]:
    """In words, since the tables give a question and an option only by id. No key is given away."""
    answers = Answer.objects.filter(attempt__run__user=user).order_by("pk")
    whole = answers.select_related(
        "attempt__run__course_class__course", "attempt__version__question__passage"
    )
    for answer in whole.prefetch_related("attempt__version__scores"):
        version, course_class = answer.attempt.version, answer.attempt.run.course_class
        yield {
            "at": answer.created_at,
            "course": str(course_class.course),
            "class": str(course_class),
            "question": version.stem,
            "try": answer.number,
            "answer": _in_words(answer.response, to_plain(version, version.question)),
            "correct": answer.correct,
        }


def _in_words(response: str, question: Question) -> str:
    if question.kind == Kind.MATCHING:
        picked = zip(question.pairs, meanings_picked(question, response), strict=False)
        return "; ".join(f"{term}: {meaning}" for (term, _), meaning in picked)
    return next((option.text for option in question.options if option.id == response), response)
