"""OLI XML: the instructor's package with an assessment on each page that gave questions, or those alone."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from shutil import copyfileobj
from typing import BinaryIO
from zipfile import ZIP_STORED, ZipFile

from questions.core.course import Course, Section
from questions.core.errors import UserError
from questions.core.question import Question
from questions.formats.labels import exported_id
from questions.formats.package import Package, open_package
from questions.formats.writers import oli_page
from questions.formats.writers.files import write_zip, xml_bytes, zip_entry
from questions.formats.writers.oli_assessment import DOCTYPE, assessment
from questions.formats.writers.quiz import Quiz, short_digest

_FOLDER = "x-oli-inline-assessment"
_OUR_FILE = re.compile(rf"(?:.*/)?{_FOLDER}/(?P<id>(?P<quiz>qg[0-9a-f]{{12}})_[\w-]+)\.xml")


def write(quiz: Quiz, file: BinaryIO) -> str:
    if quiz.upload is None:
        quiz.notes.add(
            "These are the assessments alone: put them in the course's package, and embed each in its page"
            ' with <wb:inline idref="FILE NAME WITHOUT .xml" purpose="didigetthis"/>'
        )
        write_zip(file, _unplaced(quiz, quiz.questions))
    elif quiz.upload.course.format != "oli":
        raise UserError(
            f"{quiz.upload.path.name} is not an OLI package, so questions cannot be placed in it."
        )
    else:
        with open_package(quiz.upload.path) as package:
            _copy(package, _changes(quiz, quiz.upload.course, package), file)
    return ".zip"


def _unplaced(quiz: Quiz, questions: Sequence[Question]) -> dict[str, bytes]:
    by_page = defaultdict(list)
    for question in questions:
        title = question.source.path[-1] if question.source.path else quiz.title
        by_page[_identifier(quiz, question.source.section or title), title].append(question)
    return {
        f"content/{_FOLDER}/{identifier}.xml": assessment(quiz, identifier, title, questions)
        for (identifier, title), questions in by_page.items()
    }


def _changes(quiz: Quiz, course: Course, package: Package) -> dict[str, bytes | None]:
    """The files to add or replace, and None for each to remove."""
    changes = dict(_withdrawals(quiz, package))
    by_page = _by_page(quiz, course)
    if homeless := by_page.pop(None, []):
        cause = "The source page is not in this package, so the assessment is added but is on no page"
        quiz.notes.add(cause, *homeless)
        changes |= _unplaced(quiz, homeless)
    for page in filter(None, by_page):
        identifier = _identifier(quiz, page.key)
        folder = re.sub(r"(^|/)x-oli-workbook_page(/.*)?$", "", posixpath.dirname(page.file))
        path = posixpath.join(folder, _FOLDER, f"{identifier}.xml")
        changes[path] = assessment(quiz, identifier, page.title, by_page[page])
        changes[page.file] = oli_page.embed(changes.get(page.file) or package.read(page.file), identifier)
        if changes[page.file] is None:
            raise UserError(f"{page.file} has no body to place questions in.")
    return changes


def _by_page(quiz: Quiz, course: Course) -> dict[Section | None, list[Question]]:
    by_key: dict[str | None, Section | None] = {}
    for section in course.sections:
        # A part of a page, or a document that it links to, is a section under it.
        by_key[section.key] = by_key.get(section.parent) or (
            section if section.file.lower().endswith(".xml") else None
        )
    by_path = {section.path: by_key[section.key] for section in reversed(course.sections)}
    by_page = defaultdict(list)
    for question in quiz.questions:
        by_page[by_key.get(question.source.section) or by_path.get(question.source.path)].append(question)
    return by_page


def _withdrawals(quiz: Quiz, package: Package) -> Iterator[tuple[str, bytes | None]]:
    """Take out our earlier export of this quiz, and of these questions under any other quiz."""
    exporting = {exported_id(question.id) for question in quiz.questions}
    emptied, dropped = set(), 0
    for found in filter(None, map(_OUR_FILE.fullmatch, package.paths)):
        root = package.xml(found[0])
        questions = root.findall("question")
        leaving = [old for old in questions if found["quiz"] == quiz.identifier or old.get("id") in exporting]
        dropped += sum(old.get("id") not in exporting for old in leaving)
        for question in leaving:
            root.remove(question)
        if len(leaving) == len(questions):
            emptied.add(found["id"])
            yield found[0], None
        elif leaving:
            yield found[0], xml_bytes(root, doctype=DOCTYPE)
    if dropped:
        quiz.notes.add(f"{dropped} of the questions exported earlier left this quiz, and so left the package")
    pages = (path for path in package.with_suffix(".xml") if emptied and not _OUR_FILE.fullmatch(path))
    for path in pages:
        page = package.read(path)
        if (edited := oli_page.without(page, emptied)) != page:
            yield path, edited


def _identifier(quiz: Quiz, page: str) -> str:
    is_plain = re.fullmatch(r"[\w-]{1,80}", page, re.ASCII)
    return f"{quiz.identifier}_{page if is_plain else short_digest(page)}"


def _copy(package: Package, changes: Mapping[str, bytes | None], file: BinaryIO) -> None:
    with ZipFile(file, "w") as archive:
        for path in sorted({*package.paths, *changes}):
            entry = zip_entry(package.wrapper + path)
            if path not in changes:
                entry.file_size = package.size(path)  # zipfile needs it ahead to hold a file over 2 GiB.
                if not path.lower().endswith(".xml"):  # Pictures and videos are compressed already.
                    entry.compress_type = ZIP_STORED
                with package.open(path) as source, archive.open(entry, "w") as target:
                    copyfileobj(source, target)
            elif content := changes[path]:
                archive.writestr(entry, content)
        for path, member in package.litter.items():
            with member.open() as source, archive.open(zip_entry(path), "w") as target:
                copyfileobj(source, target)
