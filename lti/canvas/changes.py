"""What a push would change: a three-way comparison of our quiz, what we last wrote, and what Canvas has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from lti.canvas.items import Item, digest_of
from lti.canvas.models import PushedQuiz
from questions.formats.labels import labelled_id


class Action(StrEnum):
    ADD = "add"
    UPDATE = "update"
    REMOVE = "remove"
    RENAME = "rename"
    REORDER = "reorder"


@dataclass(frozen=True, slots=True)
class Change:
    action: Action
    label: str = ""
    wanted: Item | None = None
    found: Item | None = None
    conflict: str = ""
    """Set if this would undo something done in Canvas. It names that very edit, so leave to overwrite
    one edit is no leave to overwrite a later one."""


class Baseline:
    """What we wrote. A quiz that came by course copy has no record, so its originals' records stand in."""

    def __init__(self, pushed: PushedQuiz, others: Sequence[PushedQuiz]) -> None:
        self.pushed = pushed
        self.history = {digest for each in (pushed, *others) for digest in each.history}

    def wrote_item(self, label: str, found: Item) -> bool:
        if label in self.pushed.items:
            return bool(self.pushed.items[label]["digest"] == found.digest)
        return found.digest in self.history

    def wrote_title(self, title: str) -> bool:
        return title == self.pushed.title if self.pushed.title else digest_of(title) in self.history

    def wrote_order(self, labels: Sequence[str]) -> bool:
        order = self.pushed.order
        return digest_of(labels) in self.history if order is None else in_same_order(labels, order)


def in_same_order(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether the labels that both have stand in the same order."""
    shared = set(first) & set(second)
    return [label for label in first if label in shared] == [label for label in second if label in shared]


def order_of(ours: dict[str, Item]) -> list[str]:
    return [label for label, item in ours.items() if not item.in_group]


def ours_among(found: Sequence[Item], pushed: PushedQuiz) -> dict[str, Item]:
    """Our items by label, in Canvas's order: known by id, else by label. A teacher's duplicate is theirs."""
    recorded = {record["id"]: label for label, record in pushed.items.items()}
    claimed = {recorded[item.id] for item in found if item.id in recorded}
    ours = {}
    for item in found:
        if item.id in recorded:
            ours[recorded[item.id]] = item
        elif labelled_id(item.label) and item.label not in claimed:
            ours.setdefault(item.label, item)
    return ours


def item_changes(wanted: Sequence[Item], ours: dict[str, Item], baseline: Baseline) -> Iterator[Change]:
    by_label = {item.label: item for item in wanted}
    for label in by_label | ours:
        item, found = by_label.get(label), ours.get(label)
        if found is None:
            was_deleted = label in baseline.pushed.items
            yield Change(Action.ADD, label, item, conflict=digest_of([label]) if was_deleted else "")
        elif item is None or item.digest != found.digest:
            conflict = "" if baseline.wrote_item(label, found) else digest_of([label, found.digest])
            yield Change(Action.UPDATE if item else Action.REMOVE, label, item, found, conflict)
    if not in_same_order(order := order_of(ours), list(by_label)):
        yield Change(Action.REORDER, conflict="" if baseline.wrote_order(order) else digest_of(order))


def title_changes(wanted: str, found: str, baseline: Baseline) -> Iterator[Change]:
    if wanted != found:
        yield Change(Action.RENAME, conflict="" if baseline.wrote_title(found) else digest_of(found))
