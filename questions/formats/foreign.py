"""Exports that are known and not read. Their stray pages must not pass for the course."""

import re
from contextlib import suppress

from questions.core.errors import UserError
from questions.formats.errors import BrokenFile
from questions.formats.package import Package

_ROOTS = {
    "moodle_backup": "a Moodle backup, which is not read: upload the course's documents",
    r"course\s[^>]*url_name": "an Open edX export, which is not read: upload the course's documents",
    "(?:assessment(?:Item|Test)|qti-assessment-(?:item|test))": "QTI 2 or 3, which is not read:"
    " export the questions as QTI 1.2",
}


def refuse_foreign_export(package: Package) -> None:
    for path in package.with_suffix(".xml"):
        with suppress(BrokenFile):
            head = package.text(path)[:2000]
            for root, what in _ROOTS.items():
                if re.search(rf"<{root}\b", head):
                    raise UserError(f"{package.name} holds {what}.")
