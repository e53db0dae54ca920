"""Bayesian knowledge tracing (Corbett and Anderson, 1995), and choosing the next question by it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import factorial
from random import Random
from typing import NamedTuple

from questions.core.question import Kind

PRIOR = 0.25
LEARN = 0.2
SLIP = 0.15
LEAST_GUESS = 0.1
SELF_CHECKED_GUESS = 0.4
"""Students are kind to their own open answers."""
REMEMBERED_GUESS = 0.5
"""A question met before can be answered from memory of its key."""
MASTERED = 0.95
GOALS_AT_ONCE = 4


@dataclass(frozen=True, slots=True)
class Card:
    """What tracing needs to know about a question."""

    id: int
    goal: str
    guess: float


class Try(NamedTuple):
    """A student's first answer to a card, each time that it was put to them."""

    card: int
    correct: bool
    day: date


def chance_of_guessing(kind: Kind, choices: int) -> float:
    """``choices`` is the number of options or of pairs."""
    match kind:
        case Kind.CHOICE:
            return max(1 / choices, LEAST_GUESS)
        case Kind.MATCHING:
            return max(1 / factorial(choices), LEAST_GUESS)
        case Kind.CLOZE:
            return LEAST_GUESS
        case Kind.OPEN:
            return SELF_CHECKED_GUESS


def updated(known: float, *, correct: bool, guess: float) -> float:
    """The probability that a goal is known, after one more answer and its feedback."""
    if_known, if_not = (1 - SLIP, guess) if correct else (SLIP, 1 - guess)
    known = known * if_known / (known * if_known + (1 - known) * if_not)
    return known + (1 - known) * LEARN


class Knowledge:
    """What one student's tries, oldest first, say about each goal. Those at other cards are ignored."""

    def __init__(self, cards: Mapping[int, Card], tries: Iterable[Try]) -> None:
        self._known: dict[str, float] = {}
        self.last: dict[int, Try] = {}
        self._last_goal: str | None = None
        for each in tries:
            if card := cards.get(each.card):
                self.add(card, each)

    def add(self, card: Card, new: Try) -> None:
        earlier = self.last.get(card.id)
        if earlier and earlier.day == new.day:
            return  # They have just seen its key, so this says nothing.
        guess = max(card.guess, REMEMBERED_GUESS) if earlier else card.guess
        self._known[card.goal] = updated(self.of(card.goal), correct=new.correct, guess=guess)
        self.last[card.id] = new
        self._last_goal = card.goal

    def of(self, goal: str) -> float:
        return self._known.get(goal, PRIOR)

    def has_started(self, goal: str) -> bool:
        return goal in self._known

    def has_mastered(self, goal: str) -> bool:
        return self.of(goal) >= MASTERED

    def has_run_out(self, goal: str, cards: Iterable[Card]) -> bool:
        """Whether they have met every one of these, the goal's cards, and still not mastered it."""
        return not self.has_mastered(goal) and all(card.id in self.last for card in cards)

    def missed(self, pool: Iterable[Card]) -> list[Card]:
        return [card for card in pool if card.id in self.last and not self.last[card.id].correct]

    def next_card(
        self, pool: Sequence[Card], today: date, random: Random, *, beyond_mastery: bool = False
    ) -> Card | None:
        """What was missed on an earlier day, then a question on a goal not yet mastered.

        No card comes twice in a day. Goals take turns, since mixing topics helps recall.
        """
        rested = [card for card in pool if card.id not in self.last or self.last[card.id].day < today]
        if missed := self.missed(rested):
            return min(missed, key=lambda card: self.last[card.id].day)
        by_goal: defaultdict[str, list[Card]] = defaultdict(list)
        for card in rested:
            by_goal[card.goal].append(card)
        goals = [goal for goal in by_goal if not self.has_mastered(goal)]
        if not goals and beyond_mastery:
            goals = sorted(by_goal, key=self.of)
        if not goals:
            return None
        cards = by_goal[self._next_goal(goals)]
        if unmet := [card for card in cards if card.id not in self.last]:
            return random.choice(unmet)
        return min(cards, key=lambda card: self.last[card.id].day)

    def _next_goal(self, goals: Sequence[str]) -> str:
        """The weakest of the first few, so that even in a long course some goal is soon mastered."""
        others = [goal for goal in goals[:GOALS_AT_ONCE] if goal != self._last_goal]
        return min(others or goals, key=self.of)
