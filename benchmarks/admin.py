"""The admin's pages on a campus of 1,000 courses, and exporting and erasing a large one."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING
from uuid import uuid4

from django.test import Client

from benchmarks.figures import Figure
from benchmarks.large_course import build_large_course, median_ms, temporary_site

if TYPE_CHECKING:
    from questions.courses.models import Course

COURSES, STUDENTS_EACH, QUESTIONS_EACH, JOBS_EACH, EVENTS_EACH, MONTHS = 1000, 30, 30, 30, 10, 6
LARGE_CLASS, ANSWERS_EACH = 300, 100
SUBJECTS = ["Biology", "Chemistry", "Statistics", "Economics", "Psychology", "World History", "Anatomy"]
GIVEN_NAMES = ["Amara", "Bo", "Chen", "Dara", "Elif", "Femi", "Gita", "Hugo", "Ines", "Jun"]
FAMILY_NAMES = ["Adeyemi", "Berg", "Costa", "Demir", "Eze", "Fischer", "Gupta", "Haddad", "Ito"]
PAGES = [
    "",
    "courses/course/",
    "courses/course/?q=chemistry+gupta",
    "courses/course/?o=-4",
    "courses/course/{course}/change/",
    "courses/course/{course}/delete/",
    "courses/courseclass/",
    "courses/membership/",
    "courses/membership/?q=gupta",
    "accounts/user/",
    "accounts/user/?q=gupta",
    "jobs/job/",
    "jobs/job/?state__exact=failed",
    "jobs/job/?q=chemistry",
    "courses/usage/",
    "bank/review/",
    "bank/review/?q=gupta",
    "bank/review/?question__course={course}",
    "courses/event/",
    "courses/event/?q=gupta",
    "practice/answer/",
]


def run() -> Iterable[Figure]:
    with temporary_site():
        from qgplatform.privacy import erasure, export, retention
        from questions.accounts.api import site_owner

        course, owner = build_campus(), site_owner()
        client = Client(headers={"Host": "localhost"})
        client.force_login(owner)
        for page in PAGES:
            url = f"/admin/{page.format(course=course.pk)}"
            if (status := client.get(url).status_code) != 200:
                raise RuntimeError(f"{url} answered {status}.")
            yield Figure(f"/admin/{page}, median", median_ms(partial(client.get, url), 5), "ms", at_most=100)
        for name, action in {
            "The hourly retention run": retention.remove_what_is_due,
            "Exporting the large course": lambda: export.export_course(course, by=owner).close(),
            "Erasing it": lambda: erasure.erase_course(course, by=owner),
        }.items():
            start = perf_counter()
            action()
            yield Figure(name, perf_counter() - start, "s")


def build_campus() -> "Course":
    """Returns its one large course, which has 3,000 questions and 30,000 answers."""
    from django.db import transaction

    large, _ = build_large_course(3000)
    with transaction.atomic():
        _add_answers(large)
        _add_courses(Random(0))
    return large


def _add_courses(random: Random) -> None:
    from django.db.models import OuterRef, Subquery
    from django.utils import timezone

    from questions.accounts.models import User
    from questions.bank.models import Question, Review, Version
    from questions.courses.api.quotas import this_month
    from questions.courses.models import Course, CourseClass, Event, Membership, Role, Usage
    from questions.jobs.models import Job

    def people(number: int) -> list[User]:
        names = (f"{random.choice(GIVEN_NAMES)} {random.choice(FAMILY_NAMES)}" for _ in range(number))
        return User.objects.bulk_create(User(name=name, password="!") for name in names)

    courses = Course.objects.bulk_create(
        Course(title=f"{random.choice(SUBJECTS)} {100 + n}") for n in range(COURSES)
    )
    teacher = dict(zip(courses, people(COURSES), strict=True))
    classes = CourseClass.objects.bulk_create(CourseClass(course=each, title="Autumn") for each in courses)
    Membership.objects.bulk_create(
        Membership(user=teacher[each], course=each, role=Role.INSTRUCTOR) for each in courses
    )
    Membership.objects.bulk_create(
        Membership(user=user, course=each.course, course_class=each, role=Role.STUDENT)
        for each, user in zip(classes * STUDENTS_EACH, people(COURSES * STUDENTS_EACH), strict=True)
    )
    questions = Question.objects.bulk_create(
        Question(course=each, rank=0) for each in courses * QUESTIONS_EACH
    )
    versions = Version.objects.bulk_create(
        Version(question=each, number=1, stem=f"Which enzyme acts in step {each.pk}?") for each in questions
    )
    Question.objects.filter(latest=None).update(
        latest=Subquery(Version.objects.filter(question=OuterRef("pk")).values("pk"))
    )
    Review.objects.bulk_create(
        Review(
            question=each.question,
            version=each,
            latest_before=each,
            user=teacher[each.question.course],
            decision="approve",
            batch=uuid4(),
        )
        for each in versions
    )
    moments = (timezone.now() - timedelta(days=80 * random.random()) for _ in range(COURSES * JOBS_EACH))
    Job.objects.bulk_create(
        Job(
            course=each,
            requested_by=teacher[each],
            kind="generate",
            queue="models",
            payload={},
            state="failed" if random.random() < 0.005 else "done",
            created_at=moment,
            finished_at=moment,
        )
        for each, moment in zip(courses * JOBS_EACH, moments, strict=True)
    )
    Event.objects.bulk_create(
        Event(course=each, user=teacher[each], deed="push", detail=f"“Week 1”. Canvas: {each}")
        for each in courses * EVENTS_EACH
    )
    Usage.objects.bulk_create(
        Usage(
            course=each,
            month=(this_month() - timedelta(days=28 * back)).replace(day=1),
            questions=(n := random.randrange(200)),
            model_seconds=9 * n,
        )
        for each in courses
        for back in range(MONTHS)
    )


def _add_answers(course: "Course") -> None:
    from questions.accounts.models import User
    from questions.courses.models import Membership, Role
    from questions.practice.models import Answer, Attempt, Run

    course_class = course.classes.create(title="Autumn")
    students = User.objects.bulk_create(User(password="!") for _ in range(LARGE_CLASS))
    Membership.objects.bulk_create(
        Membership(user=each, course=course, course_class=course_class, role=Role.STUDENT)
        for each in students
    )
    runs = Run.objects.bulk_create(Run(course_class=course_class, user=each, number=0) for each in students)
    versions = list(course.questions.values_list("latest", flat=True)[:ANSWERS_EACH])
    attempts = Attempt.objects.bulk_create(
        Attempt(run=run, version_id=version, seed=0, is_open=False) for run in runs for version in versions
    )
    Answer.objects.bulk_create(Answer(attempt=each, number=1, correct=True, counts=True) for each in attempts)
