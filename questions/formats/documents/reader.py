"""Read loose files: one document, or a folder or an archive of documents and QTI quizzes."""

import posixpath
import re
from collections import Counter
from contextlib import suppress

from questions.core.course import Course, Section, Tier
from questions.formats import qti
from questions.formats.archives import ARCHIVE_SUFFIXES
from questions.formats.builder import CourseBuilder
from questions.formats.documents.document import Document
from questions.formats.documents.kinds import is_document, read_document, why_unread
from questions.formats.documents.outline import add_document, name_of, with_title
from questions.formats.errors import BrokenFile
from questions.formats.foreign import refuse_foreign_export
from questions.formats.package import Package

_LICENCE_FILE = re.compile(r"(?:.*/)?(?:licen[cs]e|copying)(?:\.txt|\.md)?", re.IGNORECASE)


def recognises(package: Package) -> bool:
    refuse_foreign_export(package)
    if package.with_suffix(*ARCHIVE_SUFFIXES):  # Reading says what to do with each.
        return True
    for path in package.paths:
        with suppress(BrokenFile):
            if not _LICENCE_FILE.fullmatch(path) and (
                is_document(package, path) or qti.holds_qti(package, path)
            ):
                return True
    return False


def read(package: Package) -> Course:
    builder = CourseBuilder(package.title, "documents", has_typed_questions=True)
    documents: dict[str, Document] = {}
    for path in package.paths:
        with builder.skipping_broken_files():
            if _LICENCE_FILE.fullmatch(path):
                builder.skip(path, "it is a licence")
            elif _is_part_of_saved_page(package, path):
                builder.skip(path, "a browser saved it along with a page")
            elif qti.holds_qti(package, path):
                builder.questions += qti.read_questions(package.xml(path))
            elif is_document(package, path):
                documents[path] = with_title(read_document(package, path))
            else:
                builder.skip(path, why_unread(path))
    builder.questions = qti.distinct(builder.questions)
    if not documents:
        builder.format = "qti"
    elif len(documents) == 1:
        ((path, document),) = documents.items()
        builder.title = document.title or name_of(path)
    _add_in_folders(builder, documents)
    return builder.build()


def _is_part_of_saved_page(package: Package, path: str) -> bool:
    page, is_inside, _ = path.partition("_files/")
    return bool(is_inside and (package.find(f"{page}.html") or package.find(f"{page}.htm")))


def _add_in_folders(builder: CourseBuilder, documents: dict[str, Document]) -> None:
    titles = Counter(document.title for document in documents.values())
    units: dict[str, Section] = {}
    for path in sorted(documents, key=lambda path: "/" in path):
        folder = posixpath.dirname(path).partition("/")[0] if len(documents) > 1 else ""
        if folder and folder not in units:
            units[folder] = builder.add_section(folder, Tier.UNIT, key=f"{folder}/")
        # Every deck of a course may open with the course's name.
        title = documents[path].title if titles[documents[path].title] == 1 else ""
        add_document(builder, documents[path], path, title=title or name_of(path), parent=units.get(folder))
