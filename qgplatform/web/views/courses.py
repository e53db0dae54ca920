"""The list of courses, and starting, renaming and deleting one."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from qgplatform.privacy.erasure import erase_course
from qgplatform.web.access import UserRequest, course_page, user_page
from qgplatform.web.fields import text
from qgplatform.web.responses import go_to, render_in
from questions.core.errors import UserError
from questions.courses.api import access, courses, quotas, uploads
from questions.courses.api.access import Right
from questions.courses.models import Course
from questions.jobs import api as jobs


@user_page
def course_list(request: UserRequest) -> HttpResponse:
    context = {"courses": access.courses_of(request.user), "may_start": access.may_start_course(request.user)}
    return render(request, "web/courses/list.html", context)


@user_page
@require_POST
def start_from_files(request: UserRequest) -> HttpResponse:
    _require_teacher(request)
    course = courses.create_course(instructor=request.user)
    # Not a transaction, which would stall every other writer while a large file is copied.
    try:
        jobs.start_import(course, request.user, request.FILES.getlist("files"))
    except UserError:
        courses.delete_course(course)
        raise
    return go_to(request, "web:course", course.pk)


@user_page
@require_POST
def start_from_sample(request: UserRequest) -> HttpResponse:
    _require_teacher(request)
    return redirect("web:course", uploads.create_sample_course(request.user).pk)


@course_page(Right.MANAGE)
def course_settings(request: UserRequest, course: Course) -> HttpResponse:
    if request.method != "POST":
        allowance = {"quota": quotas.quota_of(course), "usage": quotas.usage_of(course)}
        return render_in(course, request, "web/courses/settings.html", **allowance)
    courses.rename_course(course, text(request.POST, "title"))
    messages.success(request, "The title is saved.")
    return redirect("web:settings", course.pk)


@course_page(Right.MANAGE)
@require_POST
def delete_course(request: UserRequest, course: Course) -> HttpResponse:
    if "understood" not in request.POST:
        raise UserError("Tick the box to confirm that the course is to be deleted.")
    erase_course(course, by=request.user)
    messages.success(request, f"“{course}” is deleted.")
    return redirect("web:courses")


def _require_teacher(request: UserRequest) -> None:
    if not access.may_start_course(request.user):
        raise PermissionDenied("Only instructors can start a course.")
