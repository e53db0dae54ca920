"""Turning what an instructor ticked into an order for a generation run."""

from collections.abc import Sequence
from secrets import randbits

from questions.bank.api import reports
from questions.core.errors import UserError
from questions.core.order import Order
from questions.core.question import Kind
from questions.courses.api import content
from questions.courses.models import Course


def make_order(
    course: Course,
    *,
    count: int,
    method: str = "grounded",
    kinds: Sequence[Kind] = (Kind.CHOICE,),
    sections: Sequence[str] = (),
    objectives: Sequence[str] = (),
    new_text: bool = False,
    seed: int | None = None,
) -> Order:
    """Sections, objectives and ``new_text`` each narrow the order. It is refused if no text is left."""
    outline = content.headings(course)
    if not outline:
        raise UserError("This course has no content yet. Import it first.")
    included = {key for key, heading in outline.items() if heading.included}
    if sections:
        included &= {heading.key for key in sections if key in outline for heading in outline[key].family()}
    rows = content.placements(course).values_list("section", "passage__digest", "objectives")
    taught = {digest: goals for section, digest, goals in rows if section in included}
    if not taught:
        raise UserError(
            "No switched-on text is in that part of the course. Switch a section on, or choose another."
        )
    if objectives and not any(set(objectives).intersection(goals) for goals in taught.values()):
        raise UserError("No switched-on text there teaches that objective.")
    digests = tuple(taught)
    if new_text:
        fresh = reports.new_text(course)
        digests = tuple(digest for digest in digests if digest in fresh)
        if not digests:
            raise UserError("The last import brought no new text there that still needs questions.")
    return Order(
        count=count,
        method=method,
        kinds=tuple(dict.fromkeys(kinds)),
        seed=randbits(31) if seed is None else seed,
        passages=digests if sections or new_text else (),
        objectives=tuple(objectives),
    )
