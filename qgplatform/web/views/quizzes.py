"""Building quizzes, and seeing one as a student will."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import optional, required, text, values
from qgplatform.web.listing import PAGE_LENGTH, filter_choices, one_page, read_filters
from qgplatform.web.responses import go_back, render_in
from qgplatform.web.wording import counted
from questions.bank.api import queue, quizzes
from questions.bank.models import Quiz, Status
from questions.core.errors import UserError
from questions.courses.api.access import Right
from questions.courses.models import Course


@course_page(Right.REVIEW)
def quiz_list(request: UserRequest, course: Course) -> HttpResponse:
    summaries = quizzes.summaries(course.quizzes.all())
    unplaced = quizzes.unplaced_count(course)
    return render_in(course, request, "web/quizzes/list.html", summaries=summaries, unplaced=unplaced)


@course_page(Right.REVIEW)
def quiz_page(request: UserRequest, course: Course, quiz_id: UUID) -> HttpResponse:
    quiz = quizzes.quiz_for(course, quiz_id)
    [summary] = quizzes.summaries([quiz])
    return render_in(course, request, "web/quizzes/quiz.html", summary=summary, **_items(request, quiz))


@course_page(Right.REVIEW)
def preview(request: UserRequest, course: Course, quiz_id: UUID) -> HttpResponse:
    quiz = quizzes.quiz_for(course, quiz_id)
    return render_in(course, request, "web/quizzes/preview.html", **_items(request, quiz))


@course_page(Right.MANAGE)
@require_POST
def make_module_quizzes(request: UserRequest, course: Course) -> HttpResponse:
    grown = quizzes.make_module_quizzes(course)
    messages.success(request, f"Your approved questions went into {counted(len(grown), 'quiz', 'quizzes')}.")
    return redirect("web:quizzes", course.pk)


@course_page(Right.MANAGE)
@require_POST
def create(request: UserRequest, course: Course) -> HttpResponse:
    quiz = quizzes.create_quiz(course, text(request.POST, "title"))
    return redirect("web:add-to-quiz", course.pk, quiz.pk)


@course_page(Right.MANAGE)
def add_questions(request: UserRequest, course: Course, quiz_id: UUID) -> HttpResponse:
    quiz = quizzes.quiz_for(course, quiz_id)
    filters = replace(read_filters(request.GET), status=Status.APPROVED)
    found = queue.find(course, filters).exclude(quiz_items__quiz=quiz)
    if request.method != "POST":
        context = one_page(course, found, request.GET) | filter_choices(course, filters)
        return render_in(course, request, "web/quizzes/add.html", quiz=quiz, **context)
    everything = "everything" in request.POST
    chosen = (
        list(found.values_list("uuid", flat=True)) if everything else values(request.POST, "question", UUID)
    )
    if not chosen:
        raise UserError("Tick at least one question first.")
    quizzes.add_questions(quiz, chosen)
    messages.success(request, f"Added {counted(len(chosen), 'question')}.")
    return redirect("web:quiz", course.pk, quiz.pk)


@course_page(Right.MANAGE)
@require_POST
def arrange(request: UserRequest, course: Course, quiz_id: UUID) -> HttpResponse:
    """Move a question to a position or, with none, take it out."""
    quiz, question_id = quizzes.quiz_for(course, quiz_id), required(request.POST, "question", UUID)
    if (position := optional(request.POST, "position", int)) is None:
        quizzes.remove_question(quiz, question_id)
    else:
        quizzes.move_question(quiz, question_id, position)
    return go_back(request)


@course_page(Right.MANAGE)
@require_POST
def rename(request: UserRequest, course: Course, quiz_id: UUID) -> HttpResponse:
    quizzes.rename_quiz(quizzes.quiz_for(course, quiz_id), text(request.POST, "title"))
    return redirect("web:quiz", course.pk, quiz_id)


@course_page(Right.MANAGE)
@require_POST
def delete(request: UserRequest, course: Course, quiz_id: UUID) -> HttpResponse:
    quiz = quizzes.quiz_for(course, quiz_id)
    quizzes.delete_quiz(quiz)
    messages.success(request, f"“{quiz}” is deleted. Its questions are still in the bank.")
    return redirect("web:quizzes", course.pk)


def _items(request: UserRequest, quiz: Quiz) -> dict[str, Any]:
    page = Paginator(range(quiz.items.count()), PAGE_LENGTH).get_page(text(request.GET, "page"))
    start = (page.number - 1) * PAGE_LENGTH
    items = quizzes.items(quiz, slice(start, start + PAGE_LENGTH))
    return {"quiz": quiz, "page": page, "items": list(enumerate(items, start))}
