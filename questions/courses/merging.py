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
    """Add ``new`` to ``old``. A section that is in both takes its new form."""
    sections = tuple(_parents_first(_merged_sections(old, new)))
    old_text, new_text = passages_by_section(old), passages_by_section(new)
    text = old_text | {section.key: new_text[section.key] for section in new.sections}
    wordings = {fingerprint(question) for question in new.questions}
    places = {(question.id, question.source.path) for question in new.questions}
    older_questions = [
        question
        for question in old.questions
        if (question.id, question.source.path) not in places and fingerprint(question) not in wordings
    ]
    return Course(
        title=old.title or new.title,
        format=old.format or new.format,
        sections=sections,
        passages=tuple(passage for section in sections for passage in text[section.key]),
        objectives=tuple({objective.id: objective for objective in old.objectives + new.objectives}.values()),
        questions=(*older_questions, *new.questions),
        skipped=new.skipped,
    )


def compare(old: Course, new: Course) -> Changes:
    before, after = _texts(old), _texts(new)
    known = {passage.digest for passage in old.passages}
    return Changes(
        first=not (old.sections or old.questions),
        added=tuple(name for key, (name, _) in after.items() if key not in before),
        changed=tuple(
            name for key, (name, text) in after.items() if key in before and before[key][1] != text
        ),
        removed=tuple(name for key, (name, _) in before.items() if key not in after),
        new_passages=tuple(
            dict.fromkeys(passage.digest for passage in new.passages if passage.digest not in known)
        ),
    )


def _merged_sections(old: Course, new: Course) -> list[Section]:
    """Old sections keep their order. A new one goes before its next sibling in the upload, else last."""
    incoming = {section.key: section for section in new.sections}
    gone = _cut_from_their_files(old, incoming)
    order = [section.key for section in old.sections if section.key not in gone]
    known = {section.key: section for section in old.sections}
    next_sibling: dict[str | None, str] = {}
    for section in reversed(new.sections):
        if section.key not in known:
            following = next_sibling.get(section.parent)
            order.insert(order.index(following) if following else len(order), section.key)
        next_sibling[section.parent] = section.key
    return [incoming.get(key) or known[key] for key in order]


def _cut_from_their_files(old: Course, incoming: dict[str, Section]) -> set[str]:
    """Headings of a page or document that was read again, and no longer has them."""
    files = {section.key: section.file for section in old.sections}
    gone: set[str] = set()
    for section in old.sections:
        read_again = section.parent in incoming or section.parent in gone
        if (
            read_again
            and section.key not in incoming
            and section.file
            and section.file == files[section.parent or ""]
        ):
            gone.add(section.key)
    # A module that is missing from a partial export stays, as the parent of its pages.
    for section in reversed(old.sections):
        if section.key not in gone and section.key not in incoming:
            gone.discard(section.parent or "")
    return gone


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
