"""Importing a course straight from Canvas."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from lti.canvas import api as canvas
from qgplatform.web.access import UserRequest, course_page, user_page
from questions.courses.api.access import Right, may_start_course
from questions.courses.api.courses import create_course
from questions.courses.models import Course


@user_page
@require_POST
def start_course(request: UserRequest) -> HttpResponse:
    """An empty course's first page offers the import, which then names it."""
    if not may_start_course(request.user):
        raise PermissionDenied("Only instructors can start a course.")
    return redirect("web:course", create_course(instructor=request.user).pk)


@course_page(Right.MANAGE)
@require_POST
def start_import(request: UserRequest, course: Course, canvas_course_id: UUID) -> HttpResponse:
    place = canvas.canvas_course_for(course, request.user, canvas_course_id)
    canvas.start_import(place, request.user, replace="replace" in request.POST)
    return redirect("web:course", course.pk)
