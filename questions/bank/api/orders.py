"""Turning what an instructor ticked into an order for a generation run."""

from collections.abc import Sequence
from dataclasses import replace
from secrets import randbits
from uuid import UUID

from questions.bank.api import queue, reports
from questions.core.errors import UserError
from questions.core.order import METHOD_KINDS, MOST_QUESTIONS, Order, check_objectives
from questions.core.question import Kind, Level
from questions.courses.api import content
from questions.courses.models import Course

MOST_SUGGESTED_PER_OBJECTIVE = 5
MORE_LIKE_COUNT = 3
HINT_LENGTH = 300
"""A hint is read again with every draft, so a long one would slow the whole run."""


def make_order(
    course: Course,
    *,
    count: int | None = None,
    method: str = "grounded",
    kinds: Sequence[Kind] | None = None,
    sections: Sequence[str] = (),
    objectives: Sequence[str] = (),
    new_text: bool = False,
    level: Level | None = None,
    hint: str = "",
    seed: int | None = None,
    paper_mode: bool = False,
) -> Order:
    """Sections, objectives and ``new_text`` each narrow the order. It is refused if no text is left.

    By default it asks for every kind that the method writes, and for a count that suits the text. In
    paper mode it asks for all that the text gives.
    """
    hint = " ".join(hint.split())
    if len(hint) > HINT_LENGTH:
        raise UserError(f"Keep the hint to {HINT_LENGTH} characters.")
    words = _words_by_digest(course, sections, objectives)
    if new_text:
        words = {digest: number for digest, number in reports.new_text(course).items() if digest in words}
        if not words:
            raise UserError("The last import brought no new text there that still needs questions.")
    check_objectives(method, course.title, has_objectives=content.objectives(course).exists())
    if count is None and paper_mode:
        count = MOST_QUESTIONS
    elif count is None:
        most = MOST_SUGGESTED_PER_OBJECTIVE * len(objectives) if objectives else MOST_QUESTIONS
        count = min(content.suggested_count(sum(words.values())), most, MOST_QUESTIONS)
    return Order(
        count=count,
        method=method,
        kinds=METHOD_KINDS.get(method, ()) if kinds is None else tuple(dict.fromkeys(kinds)),
        seed=randbits(31) if seed is None else seed,
        passages=tuple(words) if sections or new_text else (),
        objectives=tuple(objectives),
        level=level,
        hint=hint,
        paper_mode=paper_mode,
    )


def more_like(course: Course, question_id: UUID) -> Order:
    """A few more questions of the same kind, on the same passage."""
    question = queue.question_for(course, question_id)
    if question.passage is None:
        raise UserError("This question has no passage to draw on. Generate for its section instead.")
    if question.passage.digest not in _words_by_digest(course, (), ()):
        raise UserError("This question's passage has left the course, or is switched off.")
    order = make_order(course, count=MORE_LIKE_COUNT, kinds=[Kind(question.version.kind)])
    return replace(order, passages=(question.passage.digest,))


def _words_by_digest(course: Course, sections: Sequence[str], objectives: Sequence[str]) -> dict[str, int]:
    outline = content.headings(course)
    if not outline:
        raise UserError("This course has no content yet. Import it first.")
    included = {key for key, heading in outline.items() if heading.included}
    if sections:
        included &= {heading.key for key in sections if key in outline for heading in outline[key].family()}
    rows = content.placements(course).values_list("section", "passage__digest", "passage__text", "objectives")
    added_in = set(course.added_objectives.filter(key__in=objectives).values_list("module", flat=True))
    words = {
        digest: len(text.split())
        for section, digest, text, taught in rows
        if section in included
        and (not objectives or set(objectives).intersection(taught) or outline[section].module in added_in)
    }
    if not words and objectives:
        raise UserError("No switched-on text there teaches that objective.")
    if not words:
        raise UserError(
            "No switched-on text is in that part of the course. Switch a section on, or choose another."
        )
    return words
