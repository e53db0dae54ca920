"""A course's home: the next step, the running jobs and the coverage."""

from django.http import HttpResponse

from lti.api import undelivered_grades
from qgplatform.web import coverage_picture
from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.responses import render_in
from questions.bank.api import coverage, quizzes
from questions.courses.api.access import Right
from questions.courses.models import Course
from questions.jobs import api as jobs


@course_page(Right.REVIEW)
def home(request: UserRequest, course: Course) -> HttpResponse:
    covered = coverage.coverage(course)
    recent = jobs.recent_jobs(course)
    running = [job for job in recent if job.is_open]
    # How a job ended stops being news once a later one has begun.
    ended = [
        job for job in recent if job.finished_at and all(job.finished_at > each.created_at for each in recent)
    ]
    summaries = quizzes.summaries(course.quizzes.all())
    builds_by_hand = bool(summaries) and not any(each.quiz.module for each in summaries)
    return render_in(
        course,
        request,
        "web/home/home.html",
        coverage=covered,
        rows=coverage_picture.rows_of(covered),
        left_out=sum(not section.heading.included for section in covered.sections),
        gaps=[module for module in covered.modules if module.gap],
        running=running,
        generating=any(job.kind == jobs.Kind.GENERATE for job in running),
        ended=ended,
        undelivered=undelivered_grades(course).count(),
        unplaced=0 if builds_by_hand else quizzes.unplaced_count(course),
        unsent=[each for each in summaries if each.size and not any(copy.current for copy in each.copies)],
    )
