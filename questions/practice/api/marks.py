"""Marking a response, and marking past ones again once a key has been mended or added to."""

from collections.abc import Sequence
from functools import lru_cache

from django.db import transaction
from django.db.models import F, QuerySet

from questions.bank import models as bank
from questions.bank.models import Version
from questions.bank.wording import to_plain
from questions.core.marking.layout import meanings_picked
from questions.core.marking.typed import Match, match_typed
from questions.core.marking.vocabulary import Vocabulary
from questions.core.question import Kind, Question
from questions.courses.api import content
from questions.courses.models import Course
from questions.formats.render import to_text
from questions.practice.api.scores import request_grades_after
from questions.practice.models import Answer, Appeal


def mark(course: Course, question: Question, response: str) -> bool | None:
    """None for an open answer, which is the student's to check."""
    if not response:
        return False
    if question.kind == Kind.OPEN:
        return None
    return _holds(course, response, question, question)


def typed_match(course: Course, question: Question, typed: str) -> Match:
    keys = [to_text(key, inline=True) for key in (question.answer, *question.accepted)]
    vocabulary = _vocabulary(course, course.current_import_id)
    return match_typed(typed, keys, vocabulary, stem=to_text(question.stem))


def what_is_asked(version: Version) -> tuple[object, ...]:
    """Equal for versions that differ only in feedback, explanation or accepted answers."""
    options = tuple((option["id"], option["text"], option["correct"]) for option in version.options)
    pairs = tuple(map(tuple, version.pairs))
    return (version.question_id, version.kind, version.stem, version.answer, options, pairs)


def mark_again(questions: QuerySet[bank.Question]) -> None:
    """Credit wrong answers to earlier versions that the approved key makes right. No mark is taken away."""
    superseded = Version.objects.filter(
        question__in=questions, question__approved__stem=F("stem"), question__approved__kind=F("kind")
    ).exclude(question__approved=F("pk"))
    for version in superseded.exclude(kind=Kind.OPEN).select_related(
        "question__approved", "question__course"
    ):
        course = version.question.course
        assert version.question.approved is not None
        wrong = list(Answer.objects.filter(attempt__version=version, correct=False).exclude(response=""))
        if wrong:
            then, now = (to_plain(each, version.question) for each in (version, version.question.approved))
            right = {text for text in {each.response for each in wrong} if _holds(course, text, then, now)}
            credit([each for each in wrong if each.response in right])


def credit(answers: Sequence[Answer]) -> None:
    if not answers:
        return
    with transaction.atomic():
        rows = Answer.objects.filter(pk__in=[answer.pk for answer in answers])
        rows.update(correct=True)
        rows.exclude(appeal="").update(appeal=Appeal.ACCEPTED)
        request_grades_after(answers)


def _holds(course: Course, response: str, asked: Question, keyed: Question) -> bool:
    """Whether a response to one wording is right by the key of another, or of the same."""
    if asked.kind == Kind.CLOZE:
        return typed_match(course, keyed, response) is not Match.DIFFERENT
    if asked.kind == Kind.MATCHING:
        terms = (term for term, _ in asked.pairs)
        return dict(zip(terms, meanings_picked(asked, response), strict=True)) == dict(keyed.pairs)
    [chosen] = (option.text for option in asked.options if option.id == response)
    return any(option.correct and option.text == chosen for option in keyed.options)


@lru_cache(maxsize=16)
def _vocabulary(course: Course, _snapshot: int | None) -> Vocabulary:
    return Vocabulary(content.placements(course).values_list("passage__text", flat=True))
