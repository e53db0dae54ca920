"""A course's objectives: why some have no questions, and those that the instructor adds."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import text
from qgplatform.web.responses import render_in
from questions.bank.api.coverage import ObjectiveCoverage, coverage
from questions.courses.api import content, objectives
from questions.courses.api.access import Right
from questions.courses.models import Course
from questions.jobs import api as jobs


@course_page(Right.REVIEW)
def objectives_page(request: UserRequest, course: Course) -> HttpResponse:
    covered = coverage(course)
    skills = dict(content.objectives(course).values_list("key", "skills"))
    titles = {section.heading.key: section.heading.title for section in covered.sections}
    by_module: dict[str, list[tuple[ObjectiveCoverage, object]]] = {key: [] for key in titles}
    for objective in covered.objectives:
        by_module.setdefault(objective.module, []).append((objective, skills[objective.key]))
    return render_in(
        course,
        request,
        "web/content/objectives.html",
        groups=[(titles.get(key, "In no module"), found) for key, found in by_module.items() if found],
        modules=covered.modules,
        lacking=objectives.modules_without(course),
        job=next(iter(jobs.recent_jobs(course, kind=jobs.Kind.OBJECTIVES, limit=1)), None),
        text_length=objectives.TEXT_LENGTH,
    )


@course_page(Right.MANAGE)
@require_POST
def propose(request: UserRequest, course: Course) -> HttpResponse:
    jobs.start_proposing(course, request.user)
    return redirect("web:objectives", course.pk)


@course_page(Right.MANAGE)
@require_POST
def add(request: UserRequest, course: Course) -> HttpResponse:
    objectives.add(course, text(request.POST, "module"), text(request.POST, "text"))
    messages.success(request, "The objective is added.")
    return redirect("web:objectives", course.pk)


@course_page(Right.MANAGE)
@require_POST
def change(request: UserRequest, course: Course, objective_id: UUID) -> HttpResponse:
    if "remove" in request.POST:
        objectives.remove(course, objective_id)
        messages.success(request, "The objective is removed. Its questions are kept.")
    else:
        objectives.change(
            course, objective_id, text(request.POST, "text"), module=text(request.POST, "module")
        )
        messages.success(request, "The objective is saved.")
    return redirect("web:objectives", course.pk)
