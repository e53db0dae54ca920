"""A student's score in a quiz, and asking for it to be sent to the LMS."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from questions.accounts.models import User
from questions.bank.models import Quiz
from questions.core.question import Kind
from questions.courses.models import CourseClass
from questions.jobs import api as jobs
from questions.practice.api.catalogue import Catalogue, catalogue_of
from questions.practice.models import Answer, Run


@dataclass(frozen=True, slots=True)
class Score:
    right: int
    out_of: int

    @property
    def share(self) -> float:
        return self.right / self.out_of if self.out_of else 1.0


def first_tries(run_id: int) -> QuerySet[Answer]:
    return Answer.objects.filter(attempt__run=run_id, number=1)


def score_of(answers: QuerySet[Answer], catalogue: Catalogue) -> Score:
    """Without open answers, which students mark themselves, and questions since withdrawn."""
    marks = dict(answers.order_by("-pk").values_list("attempt__version__question", "correct"))
    scored = [
        bool(correct)
        for question, correct in marks.items()
        if question in catalogue.items and catalogue.items[question].kind != Kind.OPEN
    ]
    return Score(sum(scored), len(scored))


def quiz_score(course_class: CourseClass, quiz: Quiz, user: User) -> float | None:
    """The best finished pass, from 0 to 1. None until there is one that counts."""
    catalogue = catalogue_of(course_class.course)
    finished = course_class.runs.filter(user=user, quiz=quiz, finished_at__isnull=False)
    passes = (first_tries(run.pk).filter(counts=True) for run in finished)
    return max((score_of(answers, catalogue).share for answers in passes if answers.exists()), default=None)


def request_grade(course_class: CourseClass, quiz: Quiz, user: User) -> None:
    """The job sends nothing unless the student came by a graded link."""
    payload = {"class": str(course_class.pk), "quiz": str(quiz.pk), "user": user.pk}
    key = f"grade:{course_class.pk}:{quiz.pk}:{user.pk}"
    jobs.start(jobs.Kind.GRADE, course_class.course, None, payload, key=key)


def request_grades_after(changed: Iterable[Answer]) -> None:
    """Ask again for the grades that rest on these answers."""
    answers = Answer.objects.filter(pk__in=[answer.pk for answer in changed], number=1, counts=True)
    runs = Run.objects.filter(pk__in=answers.values("attempt__run"), finished_at__isnull=False)
    for run in runs.select_related("course_class__course", "quiz", "user"):
        if run.quiz:
            request_grade(run.course_class, run.quiz, run.user)
