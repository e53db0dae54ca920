"""Gathering approved questions into quizzes, and knowing whether each copy of a quiz is current."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet
from django.shortcuts import get_object_or_404

from questions.accounts.models import User
from questions.bank.models import Delivery, Question, Quiz, QuizItem, Version
from questions.bank.sources import Sources
from questions.bank.wording import to_plain
from questions.core import question as plain
from questions.core.errors import UserError
from questions.courses.api import content
from questions.courses.api.courses import clean_title
from questions.courses.models import Course, Deed
from questions.courses.models.people import TITLE_LENGTH


@dataclass(frozen=True, slots=True)
class Item:
    question_id: UUID
    version: Version
    question: plain.Question
    withheld: bool
    """It has been rejected or sent back to review, so it goes to nobody. Approving it brings it back."""
    edit_pending: bool
    """A newer wording waits for approval."""
    stale: bool


@dataclass(frozen=True, slots=True)
class Copy:
    """A destination, and whether what it last got is the quiz as it stands."""

    destination: str
    label: str
    sent_at: datetime
    current: bool


@dataclass(frozen=True, slots=True)
class Summary:
    quiz: Quiz
    size: int
    """Without the withheld questions."""
    copies: tuple[Copy, ...]


def quiz_for(course: Course, quiz_id: UUID) -> Quiz:
    return get_object_or_404(course.quizzes, pk=quiz_id)


def quizzes_with(course: Course, question_id: UUID) -> QuerySet[Quiz]:
    """The quizzes that approving an edit to this question would change."""
    return course.quizzes.filter(items__question__uuid=question_id)


def summaries(quizzes: Iterable[Quiz]) -> list[Summary]:
    quizzes = list(quizzes)
    versions: defaultdict[UUID, list[int]] = defaultdict(list)
    copies: defaultdict[UUID, list[Delivery]] = defaultdict(list)
    for delivery in Delivery.objects.filter(quiz__in=quizzes):
        copies[delivery.quiz_id].append(delivery)
    found = []
    live = QuizItem.objects.filter(quiz__in=quizzes, question__approved__isnull=False)
    for quiz_id, version_id in live.values_list("quiz", "version"):
        versions[quiz_id].append(version_id)
    for quiz in quizzes:
        now = (quiz.title, versions[quiz.pk])
        sent = (
            Copy(row.destination, row.label, row.sent_at, (row.title, row.versions) == now)
            for row in copies[quiz.pk]
        )
        found.append(Summary(quiz, len(versions[quiz.pk]), tuple(sent)))
    return found


def items(quiz: Quiz, part: slice = slice(None)) -> list[Item]:
    """For the instructor: the items in order, withheld ones too."""
    rows = list(quiz.items.select_related("version").prefetch_related("version__scores")[part])
    sources = Sources(quiz.course)
    loaded = Question.objects.annotate(home=sources.home, stale=sources.stale_flag).select_related("passage")
    questions = {
        question.pk: question for question in loaded.filter(pk__in=[row.question_id for row in rows])
    }
    found = []
    for row in rows:
        question = questions[row.question_id]
        found.append(
            Item(
                question_id=question.uuid,
                version=row.version,
                question=to_plain(row.version, question, home=question.home),
                withheld=question.approved_id is None,
                edit_pending=question.latest_id != row.version_id,
                stale=question.stale,
            )
        )
    return found


def approved_items(quiz: Quiz) -> list[Item]:
    """All that may go to students, an LMS or a file."""
    return [item for item in items(quiz) if not item.withheld]


@transaction.atomic
def create_quiz(course: Course, title: str, question_ids: Sequence[UUID] = ()) -> Quiz:
    quiz = course.quizzes.create(title=clean_title(title))
    add_questions(quiz, question_ids)
    return quiz


def unplaced_count(course: Course) -> int:
    """How many approved questions ``make_module_quizzes`` would add now."""
    return _unplaced(course).count()


def make_module_quizzes(course: Course) -> list[Quiz]:
    """Give each module a quiz of its approved questions, or add the new ones. Returns the quizzes changed."""
    outline = content.headings(course)
    by_section: defaultdict[str, list[UUID]] = defaultdict(list)
    for home, question_id in _unplaced(course).order_by("passage", "pk").values_list("home", "uuid"):
        by_section[home].append(question_id)
    by_module: defaultdict[str, list[UUID]] = defaultdict(list)
    for key, heading in outline.items():
        if key in by_section:
            by_module[heading.module] += by_section[key]
    if not by_module and not course.quizzes.exists():
        raise UserError("No module has an approved question yet. Approve some first.")
    grown = []
    for module, question_ids in by_module.items():
        title = f"Practice: {outline[module].title}"[:TITLE_LENGTH]
        quiz, _ = course.quizzes.get_or_create(module=module, defaults={"title": title})
        add_questions(quiz, question_ids)
        grown.append(quiz)
    return grown


def rename_quiz(quiz: Quiz, title: str) -> None:
    quiz.title = clean_title(title)
    quiz.save(update_fields=["title"])


def delete_quiz(quiz: Quiz) -> None:
    """Its questions stay in the bank, and copies in an LMS stay there."""
    quiz.delete()


@transaction.atomic
def add_questions(quiz: Quiz, question_ids: Sequence[UUID]) -> None:
    """Put approved questions at the end. Those already in the quiz stay where they are."""
    approved = Question.objects.filter(uuid__in=question_ids, approved__isnull=False, course=quiz.course_id)
    found = {uuid: (pk, version) for uuid, pk, version in approved.values_list("uuid", "pk", "approved")}
    if found.keys() != set(question_ids):
        raise UserError("Only this course's approved questions can go into a quiz.")
    start = quiz.items.aggregate(last=Max("position", default=-1))["last"] + 1
    QuizItem.objects.bulk_create(
        (
            QuizItem(quiz=quiz, question_id=found[uuid][0], version_id=found[uuid][1], position=position)
            for position, uuid in enumerate(question_ids, start)
        ),
        ignore_conflicts=True,
    )


@transaction.atomic
def remove_question(quiz: Quiz, question_id: UUID) -> None:
    get_object_or_404(quiz.items, question__uuid=question_id).delete()
    quiz.refresh_from_db(fields=["left_out"])
    quiz.left_out = sorted({*quiz.left_out, str(question_id)})
    quiz.save(update_fields=["left_out"])


@transaction.atomic
def move_question(quiz: Quiz, question_id: UUID, position: int) -> None:
    """Positions count from 0. One past either end means that end."""
    moving = get_object_or_404(quiz.items, question__uuid=question_id)
    order = list(quiz.items.exclude(pk=moving.pk))
    order.insert(max(position, 0), moving)
    shifted = []
    for index, item in enumerate(order):
        if item.position != index:
            item.position = index
            shifted.append(item)
    QuizItem.objects.bulk_update(shifted, ["position"])


def record_delivery(
    quiz: Quiz, sent: Sequence[Item], *, destination: str, label: str, by: User | None
) -> None:
    """Note what a destination now holds. ``sent`` is what ``approved_items`` gave when it was written."""
    versions = [item.version.pk for item in sent]
    quiz.deliveries.update_or_create(
        destination=destination,
        defaults={"label": label, "title": quiz.title, "versions": versions, "sent_by": by},
    )
    deed = Deed.DOWNLOAD if destination.startswith("download:") else Deed.PUSH
    quiz.course.events.create(user=by, deed=deed, detail=f"“{quiz}”. {label}", versions=versions)


def _unplaced(course: Course) -> QuerySet[Any]:
    """Approved, in no module's quiz, and not taken out of one by hand."""
    module_quizzes = course.quizzes.exclude(module="")
    return (
        course.questions.filter(approved__isnull=False)
        .exclude(pk__in=QuizItem.objects.filter(quiz__in=module_quizzes).values("question"))
        .exclude(uuid__in=[each for ids in module_quizzes.values_list("left_out", flat=True) for each in ids])
        .annotate(home=Sources(course).home)
        .filter(home__in=content.sections(course).values("key"))
    )
