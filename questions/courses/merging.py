"""Adding one reading of a course to another, and saying what differs. Plain values only."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256

from questions.core.course import Course, Passage, Section
from questions.courses.fingerprint import fingerprint


@dataclass(frozen=True, slots=True)
class Changes:
    """What an import did. Sections are named by their path, and only those with text are listed."""

    first: bool = False
    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    new_passages: tuple[str, ...] = ()
    """Digests of the text that the course did not have before."""


def passages_by_section(course: Course) -> defaultdict[str, list[Passage]]:
    grouped: defaultdict[str, list[Passage]] = defaultdict(list)
    for passage in course.passages:
        grouped[passage.section].append(passage)
    return grouped


def digest_of_text(passages: list[Passage]) -> str:
    return sha256("\n".join(passage.text for passage in passages).encode()).hexdigest()


def merge(old: Course, new: Course) -> Course:
    """Add ``new`` to ``old``. A section or a file that is in both takes its new form."""
    old_text, new_text = passages_by_section(old), passages_by_section(new)
    incoming = {section.key: section for section in new.sections}
    files_read_again = {section.file for section in new.sections if section.file and new_text[section.key]}
    staying = {section.key for section in old.sections if section.file not in files_read_again}
    for section in reversed(old.sections):
        if section.key in staying and section.parent:
            staying.add(section.parent)

    # Old sections keep their order; a new one goes after the section that it follows in its own file.
    order = [section.key for section in old.sections if section.key in staying or section.key in incoming]
    place = len(order)
    for key in incoming:
        if key in order:
            place = order.index(key)
        else:
            order.insert(place, key)
        place += 1
    known = {section.key: section for section in old.sections} | incoming
    sections = tuple(_parents_first([known[key] for key in order]))

    new_ids = {question.id for question in new.questions}
    new_wordings = {fingerprint(question) for question in new.questions}
    return Course(
        title=old.title or new.title,
        format=old.format or new.format,
        sections=sections,
        passages=tuple(
            passage
            for section in sections
            for passage in (new_text if section.key in incoming else old_text)[section.key]
        ),
        objectives=tuple({objective.id: objective for objective in old.objectives + new.objectives}.values()),
        questions=tuple(
            question
            for question in old.questions
            if question.id not in new_ids and fingerprint(question) not in new_wordings
        )
        + new.questions,
        skipped=new.skipped,
    )


def compare(old: Course, new: Course) -> Changes:
    before, after = _texts(old), _texts(new)
    known = {passage.digest for passage in old.passages}
    return Changes(
        first=not old.sections,
        added=tuple(name for key, (name, _) in after.items() if key not in before),
        changed=tuple(
            name for key, (name, text) in after.items() if key in before and before[key][1] != text
        ),
        removed=tuple(name for key, (name, _) in before.items() if key not in after),
        new_passages=tuple(
            dict.fromkeys(passage.digest for passage in new.passages if passage.digest not in known)
        ),
    )


def _texts(course: Course) -> dict[str, tuple[str, str]]:
    text = passages_by_section(course)
    return {
        section.key: (" / ".join(section.path), digest_of_text(text[section.key]))
        for section in course.sections
        if text[section.key]
    }


def _parents_first(sections: list[Section]) -> Iterator[Section]:
    children: defaultdict[str | None, list[Section]] = defaultdict(list)
    for section in sections:
        children[section.parent].append(section)

    def under(parent: str | None) -> Iterator[Section]:
        for section in children[parent]:
            yield section
            yield from under(section.key)

    return under(None)
