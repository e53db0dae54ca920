"""Small, valid things for tests. Each goes through the same api as the product."""

from dataclasses import replace
from itertools import count

from questions.accounts import api as accounts
from questions.bank.api import queue, quizzes, review, storing
from questions.bank.models import Decision
from questions.core.course import Course, Objective, Passage, Section, Tier
from questions.core.question import BLANK, Kind, Level, Option, Question, Recipe, Scores, Source
from questions.courses.api import courses, imports, people
from questions.courses.models import Role

CELLS = Passage(
    "cells",
    ("Biology", "Cells"),
    "Mitochondria make most of a cell's ATP. Ribosomes build proteins from amino acids.",
    objectives=("organelles",),
)
PLANTS = Passage(
    "plants",
    ("Biology", "Plants"),
    "Leaves take in carbon dioxide through stomata. Xylem carries water up from the roots.",
    objectives=("transport",),
)
_numbers = count(1)


def plain_course(**changes):
    """One unit, "biology", with the modules "cells" and "plants": a passage and an objective each."""
    course = Course(
        title="Biology 101",
        format="oli",
        sections=(
            Section("biology", ("Biology",), Tier.UNIT),
            Section("cells", CELLS.path, Tier.MODULE, "biology", CELLS.objectives),
            Section("plants", PLANTS.path, Tier.MODULE, "biology", PLANTS.objectives),
        ),
        passages=(CELLS, PLANTS),
        objectives=(
            Objective("organelles", "Say what each organelle does."),
            Objective("transport", "Explain how plants move water and gases."),
        ),
    )
    return replace(course, **changes)


def without_objectives():
    course = plain_course(objectives=())
    return replace(
        course,
        sections=tuple(replace(each, objectives=()) for each in course.sections),
        passages=tuple(replace(each, objectives=()) for each in course.passages),
    )


def plain_question(kind=Kind.CHOICE, *, passage=CELLS, quality=0.8, **changes):
    """A question of any kind, with a stem that no other has. It quotes the passage's first sentence."""
    number = next(_numbers)
    wording = {
        Kind.CHOICE: {
            "stem": f"Which organelle makes most of the ATP in cell {number}?",
            "answer": "Mitochondrion",
            "options": (
                Option("Ribosome", feedback="Ribosomes build proteins."),
                Option("Mitochondrion", correct=True, feedback="Yes."),
                Option("Lysosome", feedback="Lysosomes digest waste."),
                Option("Centrosome", feedback="Centrosomes organise microtubules."),
            ),
        },
        Kind.CLOZE: {
            "stem": f"In cell {number}, mitochondria make most of the {BLANK}.",
            "answer": "ATP",
            "accepted": ("adenosine triphosphate",),
        },
        Kind.MATCHING: {
            "stem": f"Match each organelle of cell {number} to its job.",
            "pairs": (
                ("Mitochondrion", "Makes ATP"),
                ("Ribosome", "Builds proteins"),
                ("Lysosome", "Digests"),
            ),
        },
        Kind.OPEN: {
            "stem": f"Why does muscle cell {number} need many mitochondria?",
            "answer": "Contracting uses a great deal of ATP, which mitochondria make.",
        },
    }[kind]
    question = Question(
        id=f"draft-{number}",
        kind=kind,
        explanation="Respiration takes place in the mitochondria.",
        level=Level.REMEMBER,
        objective=next(iter(passage.objectives), None),
        method="grounded",
        source=Source(passage.path, passage.text, passage.text.split(". ")[0], passage.section),
        scores=Scores(quality=quality, soundness=0.9, information=0.4, key=0.95),
        recipe=Recipe("test/model", "0" * 40, "1", seed=0),
        **wording,
    )
    return replace(question, **changes)


def make_user(name="Ada Lovelace"):
    return accounts.create_user(name=name)


def make_course(instructor=None, *, content=None, empty=False):
    """A course that holds ``content``, by default ``plain_course()``."""
    course = courses.create_course(instructor=instructor or make_user())
    if not empty:
        imports.store_import(course, content or plain_course())
    return course


def instructor_of(course):
    return people.staff(course).first().user


def make_class(course, title="Autumn"):
    return courses.start_class(course, title)


def make_member(course, role, *, name="Grace Hopper", course_class=None):
    """A new user with this role in the course."""
    user = make_user(name)
    if role == Role.STUDENT:
        people.enrol(user, course_class or make_class(course))
    else:
        course.memberships.create(user=user, role=role)
    return user


def make_question(course, kind=Kind.CHOICE, *, approved=False, **changes):
    """A generated question in the bank, as a ``queue.Entry``."""
    [row] = storing.store_generated(course, [plain_question(kind, **changes)])
    if approved:
        review.decide(course, instructor_of(course), [row.latest_id], Decision.APPROVE)
    return queue.entry_for(course, row.uuid)


def make_quiz(course, entries=None, *, title="Practice: Cells"):
    """A quiz of these approved entries, by default one new question of each kind."""
    if entries is None:
        entries = [make_question(course, kind, approved=True) for kind in Kind]
    return quizzes.create_quiz(course, title, [entry.id for entry in entries])
