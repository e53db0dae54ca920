"""Read a course in any format, recognised by its content."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from questions.core.course import Course
from questions.core.errors import UserError
from questions.formats.copies import without_copies
from questions.formats.errors import BrokenFile
from questions.formats.package import Package, open_package


@dataclass(frozen=True, slots=True)
class Reader:
    name: str
    """What it reads, as the message for an unknown format lists it."""
    recognises: Callable[[Package], bool]
    read: Callable[[Package], Course]
    questions_suffice: bool = False
    """Whether a package with questions and no prose, such as a quiz export, is worth importing."""


def _readers() -> tuple[Reader, ...]:
    """The first that recognises a package reads it. A cartridge can hold any file, so it comes first."""
    # These are slow to load, and most processes read no course.
    from questions.formats.cartridge import reader as cartridge
    from questions.formats.documents import reader as documents
    from questions.formats.oli import reader as oli
    from questions.formats.openstax import reader as openstax
    from questions.formats.torus import reader as torus

    return (
        Reader(
            "a Canvas export or Common Cartridge",
            cartridge.recognises,
            cartridge.read,
            questions_suffice=True,
        ),
        Reader("an OLI package", oli.recognises, oli.read),
        Reader("an OLI Torus export", torus.recognises, torus.read),
        Reader("an OpenStax book", openstax.recognises, openstax.read),
        Reader(
            "PDF, Word, PowerPoint, HTML, Markdown, text or QTI 1.2 files",
            documents.recognises,
            documents.read,
            questions_suffice=True,
        ),
    )


def read_course(path: Path, *, name: str | None = None) -> Course:
    """Read a folder, an archive or a document. ``name`` is what messages call it."""
    with open_package(path, name=name) as package:
        try:
            reader = _reader_for(package)
            course = reader.read(package)
        except BrokenFile as error:
            if error.skipped.file == package.name:
                raise
            raise UserError(f"In {package.name}, {error}") from error
    course = replace(course, skipped=(*package.skipped, *course.skipped))
    if not course.passages and not (reader.questions_suffice and course.questions):
        raise UserError(_no_prose(package.name, course))
    return without_copies(course)


def _reader_for(package: Package) -> Reader:
    for reader in _readers():
        if reader.recognises(package):
            return reader
    formats = "; ".join(reader.name for reader in _readers())
    raise UserError(f"{package.name} holds no course in a format that can be read ({formats}).")


def _no_prose(name: str, course: Course) -> str:
    message = f"{name} has no prose to write questions from"
    if not course.skipped:
        return f"{message}."
    first, others = course.skipped[0], len(course.skipped) - 1
    if first.file == name and not others:
        return str(BrokenFile(name, first.reason))
    more = f", and {others} more skipped" if others else ""
    which = "" if first.file == name else f"{first.file}: "
    return f"{message} ({which}{first.reason.rstrip('.')}{more})."
