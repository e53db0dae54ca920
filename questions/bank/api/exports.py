"""Quizzes as files to download. Each download is noted, so that a quiz can say when a file is out of date."""

import shutil
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.text import slugify

from questions.accounts.models import User
from questions.bank.api import quizzes
from questions.bank.models import Quiz
from questions.core.errors import UserError
from questions.core.question import Question
from questions.courses.api import content, uploads
from questions.courses.models import Course
from questions.formats import writing

Contents = dict[Quiz, list[quizzes.Item]]


@dataclass(frozen=True, slots=True)
class Download:
    file: BinaryIO
    """Open, at its start. Closing it deletes it."""
    name: str
    report: writing.Report


def left_out(quiz: Quiz) -> dict[str, tuple[str, ...]]:
    """For each target, sentences saying which of the quiz's questions it cannot hold."""
    questions = _questions(quizzes.approved_items(quiz))
    return {target: writing.left_out(target, questions) for target in writing.TARGETS}


def export_quiz(quiz: Quiz, target: str, *, by: User) -> Download:
    _check(target)
    sent = quizzes.approved_items(quiz)
    download = _export(quiz.course, _questions(sent), target, title=quiz.title, key=str(quiz.pk))
    _record({quiz: sent}, target, by)
    return download


def export_all(course: Course, target: str, *, by: User) -> Download:
    """Every quiz at once: for OLI one package that holds them all, otherwise a zip of their files."""
    _check(target)
    contents = {quiz: sent for quiz in course.quizzes.all() if (sent := quizzes.approved_items(quiz))}
    if not contents:
        raise UserError("No quiz has an approved question yet. Make the quizzes first.")
    if writing.TARGETS[target].takes_package:
        once = {item.question_id: item for sent in contents.values() for item in sent}
        download = _export(
            course, _questions(list(once.values())), target, title=str(course), key=str(course.pk)
        )
    else:
        download, contents = _bundle(course, contents, target)
    _record(contents, target, by)
    return download


def _bundle(course: Course, contents: Contents, target: str) -> tuple[Download, Contents]:
    """Also returns what went in: a quiz that the target can hold nothing of costs only itself."""
    file = TemporaryFile()  # noqa: SIM115
    included: Contents = {}
    notes: list[str] = []
    written = 0
    with ZipFile(file, "w", ZIP_DEFLATED) as bundle:
        for number, (quiz, sent) in enumerate(contents.items(), 1):
            try:
                part = _export(course, _questions(sent), target, title=quiz.title, key=str(quiz.pk))
            except UserError as error:
                notes.append(f"{quiz.title}: {error}")
                continue
            with part.file, bundle.open(f"{number:02}-{part.name}", "w") as member:
                shutil.copyfileobj(part.file, member)
            included[quiz] = sent
            written += part.report.written
            notes += [f"{quiz.title}: {note}" for note in part.report.notes]
        if notes:
            bundle.writestr("notes.txt", "\n".join(notes))
    if not included:
        file.close()
        raise UserError(notes[0])
    file.seek(0)
    report = writing.Report(".zip", written, tuple(notes))
    return Download(file, _file_name(f"{course} unzip first", target, report), report), included


def _export(course: Course, questions: Sequence[Question], target: str, *, title: str, key: str) -> Download:
    objectives = content.plain_objectives(content.objectives(course))
    upload = uploads.oli_package(course) if writing.TARGETS[target].takes_package else None
    file = TemporaryFile()  # noqa: SIM115
    try:
        with uploads.local_copy(upload) if upload else nullcontext() as package:
            report = writing.export(
                target, questions, file, title=title, key=key, objectives=objectives, package=package
            )
    except BaseException:
        file.close()
        raise
    file.seek(0)
    return Download(file, _file_name(title, target, report), report)


def _check(target: str) -> None:
    if target not in writing.TARGETS:
        raise UserError(f"Choose one of these formats: {', '.join(writing.TARGETS)}.")


def _questions(items: Sequence[quizzes.Item]) -> list[Question]:
    return [item.question for item in items]


def _file_name(title: str, target: str, report: writing.Report) -> str:
    return f"{slugify(title, allow_unicode=True)[:80] or 'quiz'}-{target}{report.suffix}"


def _record(contents: Contents, target: str, by: User) -> None:
    label = f"Download: {writing.TARGETS[target].label}"
    for quiz, sent in contents.items():
        quizzes.record_delivery(quiz, sent, destination=f"download:{target}", label=label, by=by)
