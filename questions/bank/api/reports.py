"""What the last import did to the course and to its bank."""

from dataclasses import dataclass
from datetime import datetime

from questions.bank.api import own, queue
from questions.core.course import Skipped
from questions.courses.api import content, imports
from questions.courses.models import Course


@dataclass(frozen=True, slots=True)
class ImportReport:
    imported_at: datetime
    first: bool
    added: tuple[str, ...]
    changed: tuple[str, ...]
    removed: tuple[str, ...]
    skipped: tuple[Skipped, ...]
    stale: int
    own_questions: own.OwnQuestions
    new_passages: int
    """Those that are switched on and have no question yet. An order with ``new_text`` draws on them alone."""
    suggested: int
    """How many questions to offer for that text."""


def import_report(course: Course) -> ImportReport | None:
    snapshot = imports.latest_import(course)
    if snapshot is None:
        return None
    changes = imports.changes_in(snapshot)
    words = new_text(course)
    return ImportReport(
        imported_at=snapshot.created_at,
        first=changes.first,
        added=changes.added,
        changed=changes.changed,
        removed=changes.removed,
        skipped=tuple(Skipped(**skipped) for skipped in snapshot.skipped),
        stale=queue.find(course, queue.Filters(stale=True)).count(),
        own_questions=own.count(course),
        new_passages=len(words),
        suggested=content.suggested_count(sum(words.values())),
    )


def new_text(course: Course) -> dict[str, int]:
    """Words by digest, of the switched-on passages that the last import brought and no question cites yet."""
    snapshot = imports.latest_import(course)
    digests = set(imports.changes_in(snapshot).new_passages if snapshot else ())
    outline = content.headings(course)
    cited = course.questions.exclude(passage=None).values("passage")
    rows = content.placements(course).exclude(passage__in=cited)
    return {
        digest: len(text.split())
        for section, digest, text in rows.values_list("section", "passage__digest", "passage__text")
        if digest in digests and outline[section].included
    }
