"""What an instructor asks a generation run for."""

from dataclasses import dataclass

from questions.core.errors import UserError
from questions.core.question import Kind, Level

MOST_QUESTIONS = 2000


@dataclass(frozen=True, slots=True)
class Order:
    count: int
    """Questions wanted after checking."""
    method: str = "grounded"
    kinds: tuple[Kind, ...] = tuple(Kind)
    seed: int = 0
    passages: tuple[str, ...] = ()
    """Digests of the passages to draw on. Empty means all."""
    objectives: tuple[str, ...] = ()
    """Ids of the objectives to draw on. Empty means all."""
    level: Level | None = None
    hint: str = ""
    """The instructor's own words on what to ask about."""
    paper_mode: bool = False
    """Keep whatever a paper's method writes, but for word-for-word repeats, as the papers did."""


METHOD_KINDS: dict[str, tuple[Kind, ...]] = {
    "grounded": tuple(Kind),
    "t5": (Kind.OPEN,),
    "quadl": (Kind.OPEN,),
}
"""The kinds that each method can write. Pages offer these without importing the workers."""
PAPER_METHODS = ("t5", "quadl")


def check_order(order: Order) -> None:
    """Refuse what no course could fill."""
    if not 1 <= order.count <= MOST_QUESTIONS:
        raise UserError(f"Ask for between 1 and {MOST_QUESTIONS:,} questions at a time.")
    if order.method not in METHOD_KINDS:
        raise UserError(f"There is no method called “{order.method}”; choose from {', '.join(METHOD_KINDS)}.")
    kinds = METHOD_KINDS[order.method]
    if not order.kinds or not set(order.kinds) <= set(kinds):
        raise UserError(
            f"Choose kinds of question that the {order.method} method writes: {', '.join(kinds)}."
        )
    if order.method not in PAPER_METHODS:
        if order.paper_mode:
            raise UserError(f"Paper mode is for the papers' methods: {' and '.join(PAPER_METHODS)}.")
    elif order.hint or order.level not in (None, Level.REMEMBER):
        raise UserError(
            f"The {order.method} method asks for facts to remember. It takes no other level, and no hint."
        )


def check_objectives(method: str, title: str, *, has_objectives: bool) -> None:
    if method == "quadl" and not has_objectives:
        raise UserError(
            f"QUADL asks about learning objectives, and “{title}” has none for this text. "
            "Add some, or choose another method."
        )
