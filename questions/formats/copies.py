"""Instructors post a deck or a handout twice: as they wrote it, and as a PDF."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import PurePosixPath

from questions.core.course import Course, Section
from questions.formats.logistics import UNPUBLISHED

_SHARED_WORDS = 0.8


def without_copies(course: Course) -> Course:
    """Leave out each PDF that has the name and the words of a Word or PowerPoint file that is in use."""
    sections = {section.key: section for section in course.sections}
    # A visible PDF is no copy of a hidden deck, so files are compared only with others in the same state.
    words: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for passage in course.passages:
        section = sections[passage.section]
        if section.left_out in {"", UNPUBLISHED} and section.file.lower().endswith(
            (".pdf", ".docx", ".pptx")
        ):
            words[section.file, section.left_out].update(re.findall(r"\w+", passage.text.lower()))
    originals = defaultdict(list)
    for file, state in words:
        if not file.lower().endswith(".pdf"):
            originals[_name(file), state].append(file)
    reasons = {
        (file, state): f"It is a copy of {PurePosixPath(original).name}."
        for (file, state), own in words.items()
        if file.lower().endswith(".pdf")
        for original in originals[_name(file), state]
        if len(own & words[original, state]) >= _SHARED_WORDS * len(own)
    }

    def marked(section: Section) -> Section:
        return replace(section, left_out=reasons.get((section.file, section.left_out), section.left_out))

    return replace(course, sections=tuple(map(marked, course.sections)))


def _name(file: str) -> str:
    return re.sub(r"[\W_]|pptx|docx", "", PurePosixPath(file).stem.lower())
