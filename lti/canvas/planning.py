"""Reading Canvas to work out what a push would do. The preview shows the plan, and the push follows it."""

from dataclasses import dataclass
from functools import partial

from lti.canvas.changes import Baseline, Change, item_changes, ours_among, title_changes
from lti.canvas.classic import Classic
from lti.canvas.client import Client
from lti.canvas.engine import Engine, RemoteQuiz
from lti.canvas.items import Item
from lti.canvas.models import CanvasCourse, EngineName, PushedQuiz
from lti.canvas.modules import Module, list_modules, matching_module
from lti.canvas.new_quizzes import NewQuizzes
from questions.bank.api import quizzes
from questions.bank.models import Quiz
from questions.core.errors import UserError

ENGINES: dict[str, type[Engine]] = {EngineName.CLASSIC: Classic, EngineName.NEW: NewQuizzes}


@dataclass(frozen=True, slots=True)
class Choices:
    """What the instructor decides. The first three count only when the quiz is made."""

    engine: EngineName = EngineName.CLASSIC
    module: int | None = None
    """A Canvas module's id. None is the matching module, and 0 is no module."""
    graded: bool = False
    publish: bool = False
    overwrite: tuple[str, ...] = ()
    """The `conflict` of each change that may undo an edit made in Canvas."""
    change_published: bool = False
    change_taken: bool = False
    only_if_absent: bool = False
    """For a push with no preview, which must not change a quiz that came by a course copy or a file."""
    instead_of: int | None = None
    """The id of our quiz in Canvas, to leave it as it is and make another."""


@dataclass(frozen=True)
class Plan:
    pushed: PushedQuiz
    """Not saved by planning."""
    engine: Engine
    remote: RemoteQuiz | None
    approved: list[quizzes.Item]
    wanted: list[Item]
    ours: dict[str, Item]
    theirs: int
    """How many questions were added in Canvas. They are never touched."""
    changes: list[Change]
    was_deleted: bool
    is_adopted: bool
    modules: list[Module]
    """Where a quiz that is yet to be made can go."""
    matching_module: Module | None
    notes: list[str]


def engines_of(place: CanvasCourse) -> list[EngineName]:
    return list(EngineName) if place.key.new_quizzes else [EngineName.CLASSIC]


def make_plan(quiz: Quiz, place: CanvasCourse, client: Client, choices: Choices) -> Plan:
    copies = list(quiz.canvas_copies.filter(canvas_course__key=place.key))
    others = [copy for copy in copies if copy.canvas_course_id != place.pk]
    pushed = next((copy for copy in copies if copy not in others), PushedQuiz(quiz=quiz, canvas_course=place))
    known_id = pushed.remote_id
    name, remote = _find(pushed, client, choices)
    if not remote or (name, remote.id) != (pushed.engine, known_id):
        # What was recorded is about some other quiz.
        pushed.engine, pushed.remote_id = name, remote.id if remote else None
        pushed.title, pushed.items, pushed.order, pushed.needs_save = "", {}, None, False
        if known_id:
            pushed.owes_graded, pushed.owes_module, pushed.owes_publishing = None, None, False

    engine = ENGINES[name](client, place.remote_id)
    approved = quizzes.approved_items(quiz)
    if not approved and not remote:
        raise UserError("This quiz has no approved question to send.")
    questions = [item.question for item in approved]
    wanted = [engine.item_for(question) for question in questions]
    modules = [] if remote else list_modules(client, place.remote_id)
    found = engine.items(remote.id) if remote else []
    ours, baseline = ours_among(found, pushed), Baseline(pushed, others)
    changes = [
        *title_changes(quiz.title, remote.title if remote else quiz.title, baseline),
        *item_changes(wanted, ours, baseline),
    ]
    return Plan(
        pushed=pushed,
        engine=engine,
        remote=remote,
        approved=approved,
        wanted=wanted,
        ours=ours,
        theirs=len(found) - len(ours),
        changes=changes,
        was_deleted=bool(known_id and not remote and not choices.instead_of),
        is_adopted=bool(remote and pushed.pk is None),
        modules=modules,
        matching_module=matching_module(modules, questions),
        notes=engine.notes(questions),
    )


def _find(pushed: PushedQuiz, client: Client, choices: Choices) -> tuple[EngineName, RemoteQuiz | None]:
    """Our quiz and its engine, or else the engine to make it in."""
    place, last_used = pushed.canvas_course, EngineName(pushed.engine)
    offered = engines_of(place)
    if needed := {choices.engine, last_used if pushed.remote_id else choices.engine} - set(offered):
        raise UserError(
            f"{needed.pop().label} is switched off for {place.key}; an administrator can offer it."
        )
    for name in sorted(offered, key=lambda name: name != last_used):
        remote = ENGINES[name](client, place.remote_id).find_quiz(partial(_choose, pushed, name, choices))
        if remote:
            return name, remote
    return choices.engine, None


def _choose(
    pushed: PushedQuiz, name: EngineName, choices: Choices, descriptions: dict[int, str]
) -> int | None:
    """The quiz that we know by id, else the newest that carries our reference and has not been retired."""
    known = [pushed.remote_id] if name == pushed.engine and pushed.remote_id in descriptions else []
    marked = [quiz_id for quiz_id, text in descriptions.items() if str(pushed.quiz_id) in text]
    candidates = [each for each in known + sorted(marked, reverse=True) if [name, each] not in pushed.retired]
    if choices.instead_of in candidates:
        # Older copies go with it, or one of them would be taken up in its place.
        pushed.retired += [[name, each] for each in set(candidates)]
        return None
    return candidates[0] if candidates else None
