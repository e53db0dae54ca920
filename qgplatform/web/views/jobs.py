"""Asking for questions, and stopping or repeating a job."""

from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from qgplatform.web import coverage_picture
from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import optional, required, text, texts, values
from qgplatform.web.responses import go_back, render_in
from questions.bank.api import distractors, orders
from questions.bank.api.coverage import Coverage, coverage
from questions.core.errors import UserError
from questions.core.order import MOST_QUESTIONS, PAPER_METHODS
from questions.core.question import Kind, Level
from questions.courses.api.access import Right
from questions.courses.models import Course
from questions.jobs import api as jobs

METHOD_NAMES = {
    "grounded": "Grounded (recommended)",
    "t5": "T5: three questions for each topic",
    "quadl": "QUADL: sentences that serve an objective",
}


@course_page(Right.MANAGE)
def generate(request: UserRequest, course: Course) -> HttpResponse:
    covered = coverage(course)
    if request.method != "POST":
        return _form(request, course, covered)
    ticked, objectives = texts(request.POST, "section"), texts(request.POST, "objective")
    whole_course = {module.heading.key for module in covered.modules} == set(ticked)
    try:
        if not ticked and not objectives:
            raise UserError("Tick at least one module.")
        method = required(request.POST, "method", str)
        order = orders.make_order(
            course,
            count=required(request.POST, "count", int),
            method=method,
            kinds=None if method in PAPER_METHODS else values(request.POST, "kind", Kind),
            sections=() if whole_course or objectives else ticked,
            objectives=objectives,
            level=optional(request.POST, "level", Level),
            hint=text(request.POST, "hint"),
            paper_mode="paper_mode" in request.POST,
        )
        jobs.start_generation(course, request.user, order)
    except UserError as error:
        return _form(request, course, covered, error)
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
def another_option(request: UserRequest, course: Course, question_id: UUID) -> HttpResponse:
    option, based_on = text(request.POST, "option"), required(request.POST, "based_on", int)
    return _progress(
        distractors.ask_for_another(course, request.user, question_id, option, based_on=based_on)
    )


@course_page(Right.MANAGE)
def progress(request: UserRequest, course: Course, job_id: UUID) -> HttpResponse:
    return _progress(jobs.get_job(course, job_id))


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


def _progress(job: jobs.Job) -> JsonResponse:
    """For a script that waits on a job. The action is what the Undo key would take back."""
    return JsonResponse(
        {
            "address": reverse("web:job-progress", args=[job.course_id, job.pk]),
            "open": job.is_open,
            "note": job.message or jobs.waiting_note(job) or job.stage or f"{job.get_state_display()}.",
            "action": job.result.get("action"),
        }
    )


def _form(
    request: UserRequest, course: Course, covered: Coverage, error: UserError | None = None
) -> HttpResponse:
    """As it was sent or, at first, with the modules that have no questions ticked."""
    kinds = list(Kind)
    wanting = [module for module in covered.modules if module.gap] or covered.modules
    at_first = {"section": [module.heading.key for module in wanting], "kind": kinds}
    return render_in(
        course,
        request,
        "web/home/generate.html",
        modules=covered.modules,
        rows=[
            row for row in coverage_picture.rows_of(covered) if any(dot.has_text for dot in row.objectives)
        ],
        per_objective=orders.MOST_SUGGESTED_PER_OBJECTIVE,
        runs=[job for job in jobs.recent_jobs(course, kind=jobs.Kind.GENERATE) if not job.is_open],
        methods=METHOD_NAMES,
        kinds=kinds,
        most=MOST_QUESTIONS,
        hint_length=orders.HINT_LENGTH,
        ticked=dict(request.POST.lists()) or at_first,
        error=error,
    )
