"""Ninety simulated students: are wrong keys caught, and does adaptive practice beat random order?

The students follow neither model under test. Knowledge tracing takes a goal to be known or not, all its
questions to be alike, and nothing to be forgotten. Here skill is continuous, questions differ in difficulty
and sharpness, learning is gradual and fades overnight, a misconception lures, a key is remembered
for a while, and some students just click.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count
from math import exp
from random import Random
from statistics import fmean

from benchmarks.figures import Figure
from questions.core.mastery import Card, Knowledge, Try, chance_of_guessing
from questions.core.question import Kind
from questions.core.statistics import Response, analyse

SEEDS = range(20)
STUDENTS, GOALS, QUESTIONS_PER_GOAL, WRONG_KEYS = 90, 10, 8, 8
FEWEST_PER_GOAL = 3
OPTIONS = "abcd"
TRUE, LURE = OPTIONS[0], OPTIONS[1]
CLICKERS, SKIPPED = 0.1, 0.1
STUDENTS_PER_LOOK = 5
QUESTIONS_A_DAY, MOST_DAYS = 20, 40
FORGOTTEN_OVERNIGHT = 0.03
KEY_REMEMBERED, MEMORY_KEPT_OVERNIGHT = 0.5, 0.6
TRUE_MASTERY = 1.4
"""The skill at which a student knows the answer to 80% of questions of middling difficulty."""
FIRST_DAY = date(2030, 1, 1)


@dataclass(frozen=True, slots=True)
class Item(Card):
    difficulty: float
    sharpness: float
    lure: float
    """The share of those who do not know the answer who are drawn to one wrong option."""
    key: str


class Student:
    def __init__(self, random: Random, *, clicks: bool = False) -> None:
        self.random, self.clicks = random, clicks
        talent = random.gauss(0, 0.8)
        self.start = {str(goal): talent + random.gauss(0, 0.8) for goal in range(GOALS)}
        self.skill = dict(self.start)
        self.memory: dict[int, float] = {}
        """The chance of recalling each question's key, which gets it right and teaches nothing."""
        self.pace = random.uniform(0.15, 0.45)

    def answer(self, item: Item) -> str:
        knows = 1 / (1 + exp(-item.sharpness * (self.skill[item.goal] - item.difficulty)))
        if self.clicks or self.random.random() < 0.05:
            return self.random.choice(OPTIONS)
        remembers = self.random.random() < self.memory.get(item.id, 0)
        self.memory[item.id] = KEY_REMEMBERED
        if remembers:
            return item.key
        # A question teaches most to those who could not yet answer it.
        self.skill[item.goal] += self.pace * (1.2 - knows)
        if self.random.random() < knows:
            return TRUE
        return LURE if self.random.random() < item.lure else self.random.choice(OPTIONS)

    def sleep(self) -> None:
        self.memory = {item: chance * MEMORY_KEPT_OVERNIGHT for item, chance in self.memory.items()}
        for goal, start in self.start.items():
            self.skill[goal] -= FORGOTTEN_OVERNIGHT * (self.skill[goal] - start)

    @property
    def has_mastered(self) -> bool:
        return min(self.skill.values()) >= TRUE_MASTERY


def run() -> Iterable[Figure]:
    for label, adaptive in (("fixed quizzes", False), ("adaptive practice", True)):
        caught, false_alarms = zip(*(check_keys(seed, adaptive=adaptive) for seed in SEEDS), strict=True)
        yield Figure(f"Wrong keys caught, {label}", 100 * fmean(caught), "%", at_least=90)
        yield Figure(f"Sound keys sent back, {label}", 100 * fmean(false_alarms), "%", at_most=5)
    for label, even in (("uneven bank", False), ("even bank", True)):
        ours, shuffled = (
            fmean(questions_to_mastery(seed, adaptive=adaptive, even=even) for seed in SEEDS)
            for adaptive in (True, False)
        )
        yield Figure(f"Questions to mastery, {label}, random order", shuffled)
        yield Figure(f"Questions to mastery, {label}, adaptive", ours, at_most=shuffled)


def make_bank(random: Random, *, even: bool = False, wrong_keys: int = 0) -> list[Item]:
    """Unless it is even, each goal has a few questions and a random share of the rest."""
    size = GOALS * QUESTIONS_PER_GOAL
    goals = list(range(GOALS)) * (QUESTIONS_PER_GOAL if even else FEWEST_PER_GOAL)
    goals += random.choices(range(GOALS), [random.expovariate(1) for _ in range(GOALS)], k=size - len(goals))
    planted = random.sample(range(size), wrong_keys)
    return [
        Item(
            id=number,
            goal=str(goal),
            guess=chance_of_guessing(Kind.CHOICE, len(OPTIONS)),
            difficulty=random.gauss(0, 1),
            sharpness=random.lognormvariate(0.2, 0.3),
            lure=random.uniform(0, 0.6),
            key=random.choice(OPTIONS[1:]) if number in planted else TRUE,
        )
        for number, goal in enumerate(sorted(goals))
    ]


def check_keys(seed: int, *, adaptive: bool) -> tuple[float, float]:
    """The shares of wrong and of sound keys sent back. As in use, the test is repeated as answers come in."""
    random = Random(seed)
    bank = make_bank(random, wrong_keys=WRONG_KEYS)
    responses: list[Response] = []
    sent_back: set[int] = set()
    for number in range(1, STUDENTS + 1):
        student = Student(random, clicks=random.random() < CLICKERS)
        served = [item for item in bank if item.id not in sent_back]
        if adaptive:
            given = _practise(student, served, days=len(bank) // QUESTIONS_A_DAY)
        else:
            given = ((item, student.answer(item)) for item in served if random.random() > SKIPPED)
        first: dict[int, Response] = {}
        for item, option in given:
            first.setdefault(item.id, Response(number, item.id, option == item.key, option))
        responses += first.values()
        if number % STUDENTS_PER_LOOK == 0:
            sent_back |= {item for item, found in analyse(responses).items() if found.suspicion}
    wrong = {item.id for item in bank if item.key != TRUE}
    return len(sent_back & wrong) / len(wrong), len(sent_back - wrong) / (len(bank) - len(wrong))


def questions_to_mastery(seed: int, *, adaptive: bool, even: bool) -> float:
    """The class's mean, until each student's true skill is there on every goal, whatever tracing says."""
    bank = make_bank(Random(seed), even=even)
    needed = []
    for number in range(STUDENTS):
        student = Student(Random(f"{seed} {number}"))
        work = _practise(student, bank, days=MOST_DAYS, go_on=True) if adaptive else _shuffled(student, bank)
        asked = 0
        while not student.has_mastered and next(work, None):
            asked += 1
        needed.append(asked if student.has_mastered else MOST_DAYS * QUESTIONS_A_DAY)
    return fmean(needed)


def _practise(
    student: Student, bank: list[Item], *, days: int, go_on: bool = False
) -> Iterator[tuple[Item, str]]:
    items = {item.id: item for item in bank}
    knowledge = Knowledge(items, ())
    for day in (FIRST_DAY + timedelta(days=offset) for offset in range(days)):
        for _ in range(QUESTIONS_A_DAY):
            if card := knowledge.next_card(bank, day, student.random, beyond_mastery=go_on):
                item = items[card.id]
                option = student.answer(item)
                knowledge.add(item, Try(item.id, option == item.key, day))
                yield item, option
        student.sleep()


def _shuffled(student: Student, bank: list[Item]) -> Iterator[tuple[Item, str]]:
    """The whole bank in random order, and then again."""
    endless = (item for _ in count() for item in student.random.sample(bank, len(bank)))
    for _ in range(MOST_DAYS):
        for _, item in zip(range(QUESTIONS_A_DAY), endless, strict=False):
            yield item, student.answer(item)
        student.sleep()
