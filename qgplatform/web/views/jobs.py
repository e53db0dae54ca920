"""Asking for questions, and stopping or repeating a job."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import optional, required, text, texts, values
from qgplatform.web.responses import go_back, render_in
from questions.bank.api import orders
from questions.bank.api.coverage import SectionCoverage, coverage
from questions.core.errors import UserError
from questions.core.order import METHOD_KINDS, MOST_QUESTIONS
from questions.core.question import Kind, Level
from questions.courses.api.access import Right
from questions.courses.models import Course
from questions.jobs import api as jobs


@course_page(Right.MANAGE)
def generate(request: UserRequest, course: Course) -> HttpResponse:
    modules = coverage(course).modules
    if request.method != "POST":
        return _form(request, course, modules)
    ticked = texts(request.POST, "section")
    whole_course = {module.heading.key for module in modules} == set(ticked)
    try:
        if not ticked:
            raise UserError("Tick at least one module.")
        order = orders.make_order(
            course,
            count=required(request.POST, "count", int),
            method=required(request.POST, "method", str),
            kinds=values(request.POST, "kind", Kind),
            sections=() if whole_course else ticked,
            level=optional(request.POST, "level", Level),
            hint=text(request.POST, "hint"),
        )
        jobs.start_generation(course, request.user, order)
    except UserError as error:
        return _form(request, course, modules, error)
    return redirect("web:course", course.pk)


@course_page(Right.MANAGE)
@require_POST
def fill_gap(request: UserRequest, course: Course) -> HttpResponse:
    """One click asks for the usual questions on a section, an objective or the last import's new text."""
    order = orders.make_order(
        course,
        sections=texts(request.POST, "section"),
        objectives=texts(request.POST, "objective"),
        new_text="new_text" in request.POST,
    )
    jobs.start_generation(course, request.user, order)
    return redirect("web:course", course.pk)


@course_page(Right.MANAGE)
@require_POST
def more_like(request: UserRequest, course: Course, question_id: UUID) -> HttpResponse:
    job = jobs.start_generation(course, request.user, orders.more_like(course, question_id))
    return HttpResponse(f"Asked for {job.wanted} more.")


@course_page(Right.MANAGE)
@require_POST
def cancel(request: UserRequest, course: Course, job_id: UUID) -> HttpResponse:
    jobs.cancel(jobs.get_job(course, job_id), request.user)
    return go_back(request)


@course_page(Right.MANAGE)
@require_POST
def retry(request: UserRequest, course: Course, job_id: UUID) -> HttpResponse:
    jobs.retry(jobs.get_job(course, job_id), request.user)
    return go_back(request)


def _form(
    request: UserRequest, course: Course, modules: list[SectionCoverage], error: UserError | None = None
) -> HttpResponse:
    """As it was sent or, at first, with the modules that have no questions ticked."""
    kinds = [kind for kind in Kind if any(kind in written for written in METHOD_KINDS.values())]
    wanting = [module for module in modules if module.gap] or modules
    at_first = {"section": [module.heading.key for module in wanting], "kind": kinds}
    return render_in(
        course,
        request,
        "web/home/generate.html",
        modules=modules,
        methods=METHOD_KINDS,
        kinds=kinds,
        most=MOST_QUESTIONS,
        hint_length=orders.HINT_LENGTH,
        ticked=dict(request.POST.lists()) or at_first,
        error=error,
    )
