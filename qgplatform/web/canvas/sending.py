"""Showing what a push will change, and starting it."""

from uuid import UUID

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from lti.canvas import api as canvas
from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.canvas.connecting import trouble
from qgplatform.web.fields import optional, texts, values
from qgplatform.web.responses import render_in
from questions.bank.api import quizzes
from questions.core.errors import UserError
from questions.courses.api.access import Right
from questions.courses.models import Course


@course_page(Right.MANAGE)
def send(request: UserRequest, course: Course, quiz_id: UUID, canvas_course_id: UUID) -> HttpResponse:
    quiz = quizzes.quiz_for(course, quiz_id)
    place = canvas.canvas_course_for(course, request.user, canvas_course_id)
    if request.method == "POST":
        canvas.start_push(quiz, place, request.user, _choices(request.POST))
        return redirect("web:send", course.pk, quiz.pk)
    choices = _choices(request.GET)
    context = {"quiz": quiz, "place": place, "choices": choices, "engines": canvas.engines_of(place)}
    try:
        plan = canvas.preview(quiz, place, request.user, choices)
    except UserError as error:
        return render_in(
            course, request, "web/canvas/preview.html", **context, key=place.key, **trouble(error)
        )
    return render_in(
        course,
        request,
        "web/canvas/preview.html",
        **context,
        plan=plan,
        changes=[change for change in plan.changes if not change.conflict],
        conflicts=[change for change in plan.changes if change.conflict],
    )


@course_page(Right.MANAGE)
def send_new(request: UserRequest, course: Course, canvas_course_id: UUID) -> HttpResponse:
    """Send several quizzes for the first time. One that is there already has a preview of its own."""
    place = canvas.canvas_course_for(course, request.user, canvas_course_id)
    if request.method == "POST":
        engine = optional(request.POST, "engine", canvas.EngineName) or canvas.EngineName.CLASSIC
        ticked = [quizzes.quiz_for(course, quiz_id) for quiz_id in values(request.POST, "quiz", UUID)]
        if not ticked:
            raise UserError("Tick at least one quiz.")
        for quiz in ticked:
            canvas.start_push(quiz, place, request.user, canvas.Choices(engine, only_if_absent=True))
        return redirect(request.path)
    statuses = canvas.copy_statuses(place, course.quizzes.all())
    return render_in(
        course,
        request,
        "web/canvas/send_new.html",
        place=place,
        statuses=statuses,
        engines=canvas.engines_of(place),
        is_sending=any(status.standing is canvas.Standing.SENDING for status in statuses),
        answers_stay=canvas.ANSWERS_STAY,
        has_new=any(status.is_new for status in statuses),
    )


def _choices(fields: QueryDict) -> canvas.Choices:
    return canvas.Choices(
        engine=optional(fields, "engine", canvas.EngineName) or canvas.EngineName.CLASSIC,
        module=optional(fields, "module", int),
        graded="graded" in fields,
        publish="publish" in fields,
        overwrite=tuple(texts(fields, "overwrite")),
        change_published="change_published" in fields,
        change_taken="change_taken" in fields,
        instead_of=optional(fields, "instead_of", int),
    )
