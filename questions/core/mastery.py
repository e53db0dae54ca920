"""Bayesian knowledge tracing (Corbett and Anderson, 1995), and choosing the next question by it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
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
REST_DAYS = 3
"""A question that comes back sooner is often answered from memory of its key, which teaches nothing."""
FIRST_MISSES, LATEST_WEIGHT = 0.5, 0.15
"""A goal's running share of misses: where it starts, and how far each try moves it."""
LEAST_WEAKNESS = 0.1
"""Added to that share, so that a goal with no recent miss is still revised."""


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
        self._misses: dict[str, float] = {}
        self._tries = 0
        self._asked_at: dict[str, int] = {}
        for each in tries:
            if card := cards.get(each.card):
                self.add(card, each)

    def add(self, card: Card, new: Try) -> None:
        earlier = self.last.get(card.id)
        if earlier and earlier.day == new.day:
            return  # They have just seen its key, so this says nothing.
        guess = max(card.guess, REMEMBERED_GUESS) if earlier else card.guess
        self._known[card.goal] = updated(self.of(card.goal), correct=new.correct, guess=guess)
        misses = self._misses.get(card.goal, FIRST_MISSES)
        self._misses[card.goal] = misses + LATEST_WEIGHT * ((not new.correct) - misses)
        self.last[card.id] = new
        self._tries += 1
        self._asked_at[card.goal] = self._tries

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
        """A missed question, then one on a goal not yet mastered, then revision if it is asked for.

        No card comes twice in a day, and only in revision does one come before it has rested.
        Goals take turns, since mixing topics helps recall.
        """
        rested = self._unseen_for(REST_DAYS, pool, today)
        if missed := self.missed(rested):
            return self._freshest(missed, random)
        if goals := [goal for goal in _goals_of(rested) if not self.has_mastered(goal)]:
            goal, cards = self._next_goal(goals), rested
        elif beyond_mastery and (cards := self._unseen_for(1, pool, today)):
            goal = max(_goals_of(cards), key=self._need_of_revision)
        else:
            return None
        return self._freshest([card for card in cards if card.goal == goal], random)

    def _unseen_for(self, days: int, pool: Iterable[Card], today: date) -> list[Card]:
        latest = today - timedelta(days=days)
        return [card for card in pool if card.id not in self.last or self.last[card.id].day <= latest]

    def _freshest(self, cards: Sequence[Card], random: Random) -> Card:
        """One never met, else the one met longest ago."""
        if unmet := [card for card in cards if card.id not in self.last]:
            return random.choice(unmet)
        return min(cards, key=lambda card: self.last[card.id].day)

    def _next_goal(self, goals: Sequence[str]) -> str:
        """The weakest of the first few, so that even in a long course some goal is soon mastered."""
        others = [goal for goal in goals[:GOALS_AT_ONCE] if self._asked_at.get(goal) != self._tries]
        return min(others or goals, key=self.of)

    def _need_of_revision(self, goal: str) -> float:
        """Tracing puts every mastered goal near 1, but recent misses still tell weak from strong.

        The need grows with every try at another goal, so the weak come more often and none is left out.
        """
        return (LEAST_WEAKNESS + self._misses[goal]) * (self._tries - self._asked_at[goal])


def _goals_of(cards: Iterable[Card]) -> list[str]:
    return list(dict.fromkeys(card.goal for card in cards))
