"""The list of a course's questions, and one question with its history."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import required
from qgplatform.web.listing import filter_choices, one_page, read_filters
from qgplatform.web.responses import render_in
from qgplatform.web.views.review import objective_texts
from questions.bank.api import editing, queue, quizzes
from questions.courses.api.access import Right
from questions.courses.models import Course


@course_page(Right.REVIEW)
def question_list(request: UserRequest, course: Course) -> HttpResponse:
    filters = read_filters(request.GET)
    page = {"seen_at": timezone.now()} | one_page(course, queue.find(course, filters), request.GET)
    return render_in(course, request, "web/question/list.html", **page, **filter_choices(course, filters))


@course_page(Right.REVIEW)
def question(request: UserRequest, course: Course, question_id: UUID) -> HttpResponse:
    entry = queue.entry_for(course, question_id)
    return render_in(
        course,
        request,
        "web/question/question.html",
        entry=entry,
        goals=objective_texts(course, [entry]),
        history=editing.history(course, question_id),
        quizzes=quizzes.quizzes_with(course, question_id),
    )


@course_page(Right.REVIEW)
@require_POST
def restore(request: UserRequest, course: Course, question_id: UUID) -> HttpResponse:
    version_id, based_on = (required(request.POST, name, int) for name in ("version", "based_on"))
    editing.restore(course, request.user, question_id, version_id, based_on=based_on)
    messages.success(request, "That wording is back, as the latest version.")
    return redirect("web:question", course.pk, question_id)
