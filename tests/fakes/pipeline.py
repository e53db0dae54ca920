"""Stands in for the verbs of ``workers.pipeline``. It writes one question per passage, unless its text says:

- BARREN: every draft is dropped.
- FAULTY: writing raises an exception.
- FATAL: the worker is killed.
- SLOW: writing waits while the file ``hold`` is in the data folder.
- FERTILE: three questions are kept, whatever was wanted.
"""

import os
import signal
import time
from dataclasses import replace
from pathlib import Path

from questions.core.concepts import Extraction
from questions.core.course import Concept
from questions.core.question import Kind, Option, Question, Scores, Source
from workers import pipeline
from workers.generation.work import Assignment, Outcome

BATCH = 3


def find_concepts(course, models, *, earlier=None):
    return Extraction("", (Concept("mitochondrion", 1.0),))


def plan(course, order, concepts, known, models):
    chosen = [each for each in course.passages if not order.passages or each.digest in order.passages]
    return [Assignment(passage, 1) for passage in chosen]


def batch_length(wanted, *, missing, first):
    return 1 if first else min(BATCH, missing)


def write(assignments, order, concepts, known, models):
    return [_outcome(assignment.passage) for assignment in assignments]


def unrepeated(questions, known, order, models):
    stems = {question.stem for question in known}
    return [question for question in questions if question.stem not in stems]


def score(questions, course, concepts, models):
    for question in questions:
        if "FAULTY" in question.stem:
            raise ZeroDivisionError
        yield replace(question, scores=Scores(quality=0.6))


def shortfall(order, delivered, dropped):
    reasons = ", ".join(f"{count} because {reason}" for reason, count in dropped.items())
    return f"Wrote {delivered} of {order.count}; dropped {reasons or 'none'}."


def install(set_attribute=setattr):
    for verb in find_concepts, plan, write, unrepeated, batch_length, score, shortfall:
        set_attribute(pipeline, verb.__name__, verb)


def _outcome(passage):
    if "FATAL" in passage.text:
        os.kill(os.getpid(), signal.SIGKILL)
    if "FAULTY" in passage.text:
        raise ZeroDivisionError("a detail that is not for instructors")
    while "SLOW" in passage.text and (Path(os.environ["QG_DATA_DIR"]) / "hold").exists():
        time.sleep(0.05)
    if "BARREN" in passage.text:
        return Outcome((), ("the key was unclear",))
    qualities = (0.5, 0.9, 0.7) if "FERTILE" in passage.text else (0.8,)
    return Outcome(tuple(_question(passage, quality) for quality in qualities), ())


def _question(passage, quality):
    opening = " ".join(passage.text.split()[:6])
    return Question(
        id=passage.digest,
        kind=Kind.CHOICE,
        stem=f"Where does the course say “{opening}”?",
        answer=passage.path[-1],
        options=(Option(passage.path[-1], correct=True), Option("In the index"), Option("Nowhere")),
        method="grounded",
        source=Source(passage.path, passage.text, opening, passage.section),
        scores=Scores(quality=quality),
    )
