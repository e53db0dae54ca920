"""Export questions to a file that an LMS, or a spreadsheet, takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from questions.core.course import Objective
from questions.core.errors import UserError
from questions.core.question import Question
from questions.formats.reading import read_course
from questions.formats.writers import moodle, oli, qti, spreadsheet, torus
from questions.formats.writers.quiz import Notes, Quiz, Upload, short_digest, unanswerable

_MEDIA_TYPES = {".zip": "application/zip", ".xml": "application/xml", ".csv": "text/csv; charset=utf-8"}


@dataclass(frozen=True, slots=True)
class Target:
    label: str
    description: str
    """How to get the file into the LMS."""
    write: Callable[[Quiz, BinaryIO], str]
    """Returns the suffix that the file should have."""
    refusals: tuple[Callable[[Question], str], ...] = (unanswerable,)
    """Each says why the target cannot hold a question, or nothing if it can."""
    takes_package: bool = False


TARGETS = {
    "qti": Target(
        "Canvas (QTI 1.2)",
        "In Canvas, choose Settings, Import Course Content, QTI .zip file."
        " It arrives as an unpublished practice quiz.",
        qti.write,
    ),
    "oli": Target(
        "OLI (XML package)",
        "Your own package, with the questions placed on the pages that they came from.",
        oli.write,
        takes_package=True,
    ),
    "torus": Target(
        "OLI Torus (CSV)",
        "In your Torus project, open the Activity Bank and import the CSV file.",
        torus.write,
        (unanswerable, torus.refusal),
    ),
    "moodle": Target(
        "Moodle (XML)",
        "In Moodle, choose Question bank, Import, Moodle XML format.",
        moodle.write,
        (unanswerable, moodle.refusal),
    ),
    "csv": Target(
        "Spreadsheet (CSV)", "One row for each question, to read or to share.", spreadsheet.write, ()
    ),
}


@dataclass(frozen=True, slots=True)
class Report:
    suffix: str
    written: int
    notes: tuple[str, ...]
    """Sentences for the user: what was left out or changed, and why."""

    @property
    def media_type(self) -> str:
        return _MEDIA_TYPES[self.suffix]


def export(
    target: str,
    questions: Sequence[Question],
    file: BinaryIO,
    *,
    title: str,
    key: str = "",
    objectives: Sequence[Objective] = (),
    package: Path | None = None,
) -> Report:
    """Write the questions that the target can hold, and report the rest by their place in `questions`.

    `key` names the quiz from one export to the next; without one, its questions do.
    `package` is the course's own export, which supplies the objectives and which OLI gives back.
    """
    if not questions:
        raise UserError("There are no questions to export.")
    notes = Notes(questions)
    held = _held(TARGETS[target], questions, notes)
    if not held:
        raise UserError(
            f"No question can be exported to {TARGETS[target].label}. {' '.join(notes.sentences())}"
        )
    upload = Upload(package, read_course(package)) if package else None
    known = upload.course.objectives if upload else objectives
    by_name = {name: objective for objective in known for name in (objective.text, objective.id)}
    key = key or short_digest(" ".join(sorted(question.id for question in held)))
    suffix = TARGETS[target].write(Quiz(title, key, held, notes, by_name, upload), file)
    return Report(suffix, len(held), notes.sentences())


def left_out(target: str, questions: Sequence[Question]) -> tuple[str, ...]:
    """Say ahead of an export which questions the target cannot hold."""
    notes = Notes(questions)
    _held(TARGETS[target], questions, notes)
    return notes.sentences()


def _held(target: Target, questions: Sequence[Question], notes: Notes) -> list[Question]:
    held: list[Question] = []
    ids: set[str] = set()
    for question in questions:
        reason = next(filter(None, (refusal(question) for refusal in target.refusals)), "")
        if not reason and target.refusals and question.id in ids:
            reason = "an earlier question has the same id"
        if reason:
            notes.add(f"Left out because {reason}", question)
        else:
            held.append(question)
            ids.add(question.id)
    return held
