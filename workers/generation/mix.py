"""Keeps a run to a useful mix of kinds, however easily the course's text gives each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil

from questions.core.order import Order
from questions.core.question import Kind
from workers.generation.planning import FORMS
from workers.generation.work import DRAFTS_PER_KEPT, Assignment, Target

MOST_SHARES = {Kind.CHOICE: 0.55, Kind.OPEN: 0.40, Kind.CLOZE: 0.04, Kind.MATCHING: 0.02}


def now_and_later(
    assignments: Sequence[Assignment], order: Order, made: Iterable[Kind]
) -> tuple[list[Assignment], list[Assignment]]:
    """Puts off the targets of a kind that has its share. They are tried if the rest of the plan runs out."""
    if order.level or set(order.kinds) != set(Kind):
        return list(assignments), []
    counts = Counter(made)
    room = {
        kind: DRAFTS_PER_KEPT * (ceil(share * order.count) - counts[kind])
        for kind, share in MOST_SHARES.items()
    }
    now, later = [], []
    for assignment in assignments:
        due: list[Target] = []
        spare: list[Target] = []
        for target in assignment.targets:
            kind = FORMS[target.form].kind
            (due if assignment.is_spare or room[kind] > 0 else spare).append(target)
            room[kind] -= 1
        if spare:
            later.append(replace(assignment, wanted=len(spare), targets=tuple(spare), is_spare=True))
        if due or not spare:
            now.append(replace(assignment, wanted=len(due), targets=tuple(due)) if spare else assignment)
    return now, later
