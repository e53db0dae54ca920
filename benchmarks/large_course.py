"""A throwaway site, and a course in it with 10,000 questions, for the benchmarks of pages and lists."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TYPE_CHECKING

import django

from questions.core.course import Course, Objective, Passage, Section, Tier
from questions.core.question import Kind, Level, Option, Question, Scores, Source

if TYPE_CHECKING:
    from questions.accounts.models import User
    from questions.courses import models

UNITS, MODULES_PER_UNIT, TOPICS_PER_MODULE, PASSAGES_PER_TOPIC = 4, 4, 20, 3
WORDS = "cell membrane protein enzyme signal tissue muscle nerve blood oxygen energy gene the of a in".split()  # noqa: SIM905


@contextmanager
def temporary_site() -> Iterator[None]:
    """Set Django up on an empty SQLite database, as a first start does. Import models only inside this."""
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
        os.environ.update(QG_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="qgplatform.settings")
        django.setup()
        from django.conf import settings
        from django.core.management import call_command

        if str(settings.DATA_DIR) != folder:
            raise RuntimeError("Django was already set up. Run this benchmark in a process of its own.")
        call_command("migrate", verbosity=0)
        yield


def median_ms(action: Callable[[], object], runs: int = 15) -> float:
    seconds = []
    for _ in range(runs):
        start = perf_counter()
        action()
        seconds.append(perf_counter() - start)
    return 1000 * median(seconds)


def build_large_course(questions: int = 10_000) -> tuple["models.Course", "User"]:
    """Return the course and its instructor.

    It has 16 modules with a quiz each, and 1,000 questions of its own. Of the bank, a third is approved and a
    tenth rejected, and a second import has rewritten one passage in twenty.
    """
    from questions.accounts import api as accounts
    from questions.bank.api import quizzes, review, storing
    from questions.bank.models import Decision
    from questions.courses.api import courses, imports

    random = Random(0)
    instructor = accounts.create_user(name="Instructor")
    course = courses.create_course(instructor=instructor)
    content = _content(random)
    imports.store_import(course, content)
    drafts = [_question(random, random.choice(content.passages), number) for number in range(questions)]
    versions = [row.version.pk for row in storing.store_generated(course, drafts)]
    review.decide(course, instructor, versions[: questions // 3], Decision.APPROVE)
    review.decide(course, instructor, versions[-(questions // 10) :], Decision.REJECT)
    quizzes.make_module_quizzes(course)
    rewritten = tuple(
        passage if index % 20 else replace(passage, text=_prose(random, 150))
        for index, passage in enumerate(content.passages)
    )
    imports.store_import(course, replace(content, passages=rewritten), replace=True)
    return course, instructor


def _content(random: Random) -> Course:
    sections, passages, objectives = [], [], []
    for u in range(1, UNITS + 1):
        unit = Section(f"u{u}", (f"Unit {u}",), Tier.UNIT)
        sections.append(unit)
        for m in range(1, MODULES_PER_UNIT + 1):
            module = Section(f"u{u}m{m}", (*unit.path, f"Module {u}.{m}"), Tier.MODULE, unit.key)
            sections.append(module)
            for t in range(1, TOPICS_PER_MODULE + 1):
                key, path = f"{module.key}t{t}", (*module.path, f"Topic {u}.{m}.{t}")
                goals = (f"goal-{key}",)
                objectives.append(Objective(goals[0], f"Explain {_prose(random, 8)}"))
                sections.append(Section(key, path, Tier.TOPIC, module.key, goals))
                passages += [
                    Passage(key, path, _prose(random, 150), goals) for _ in range(PASSAGES_PER_TOPIC)
                ]
    own = tuple(_question(random, random.choice(passages), number) for number in range(1000))
    return Course("A large course", "oli", tuple(sections), tuple(passages), tuple(objectives), own)


def _question(random: Random, passage: Passage, number: int) -> Question:
    options = tuple(
        Option(f"{index} {_prose(random, 4)}", index == 0, _prose(random, 12)) for index in range(4)
    )
    return Question(
        id=f"q{number}",
        kind=Kind.CHOICE,
        stem=f"Which {_prose(random, 14)} {number}?",
        answer=options[0].text,
        options=options,
        explanation=_prose(random, 25),
        level=Level.UNDERSTAND,
        objective=passage.objectives[0],
        method="grounded",
        source=Source(passage.path, passage.text, passage.text[:80], passage.section),
        scores=Scores(*(random.random() for _ in range(4))),
        flaws=() if number % 4 else ("longest_option_correct",),
    )


def _prose(random: Random, words: int) -> str:
    return " ".join(random.choices(WORDS, k=words))
