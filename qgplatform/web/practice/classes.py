"""Setting a class up: its link, the modules open to it, and the students who joined by the link."""

from datetime import date

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import optional, required, text, values
from qgplatform.web.practice.access import class_page_for
from qgplatform.web.responses import render_in, site_is_local
from questions.bank.api import quizzes
from questions.courses.api import courses
from questions.courses.api.access import Right
from questions.courses.models import Course, CourseClass
from questions.practice.api import links, openings, seats

STUDENTS_TO_A_PAGE = 200


@course_page(Right.MANAGE)
@require_POST
def start(request: UserRequest, course: Course) -> HttpResponse:
    course_class = courses.start_class(course, text(request.POST, "title"))
    links.make_link(course_class)
    return _back_to(course_class)


@class_page_for(Right.MANAGE)
def class_page(request: UserRequest, course_class: CourseClass) -> HttpResponse:
    modules = openings.modules_of(course_class)
    return render_in(
        course_class.course,
        request,
        "web/practice/class.html",
        course_class=course_class,
        link=links.link_of(course_class),
        is_local=site_is_local(),
        from_lms=hasattr(course_class, "lms_context"),
        quizzes=[each.quiz for each in quizzes.summaries(course_class.course.quizzes.all()) if each.size],
        modules=modules,
        any_planned=any(module.is_open or module.opens_on for module in modules),
        time_zone=seats.setup_of(course_class).time_zone,
    )


@class_page_for(Right.MANAGE)
@require_POST
def change_link(request: UserRequest, course_class: CourseClass) -> HttpResponse:
    if "close" in request.POST:
        links.close_link(course_class)
        messages.success(request, "Nobody else can join. Students who have joined can go on.")
    else:
        links.make_link(course_class)
        messages.success(request, "Here is the new link. Any earlier one no longer works.")
    return _back_to(course_class)


@class_page_for(Right.MANAGE)
@require_POST
def open_modules(request: UserRequest, course_class: CourseClass) -> HttpResponse:
    fields = request.POST
    dates = {
        text(fields, f"module-{row}"): optional(fields, f"date-{row}", date.fromisoformat)
        for row in values(fields, "open", int)
    }
    openings.set_openings(course_class, dates, time_zone=text(fields, "time_zone").strip())
    messages.success(request, "The modules are saved.")
    return _back_to(course_class)


@class_page_for(Right.MANAGE)
def students(request: UserRequest, course_class: CourseClass) -> HttpResponse:
    """A POST removes a student, or makes them a new resume code, which is shown this once."""
    shown_once = {}
    if "remove" in request.POST:
        links.remove_student(course_class, required(request.POST, "remove", int))
        messages.success(request, "The student and their answers are removed.")
        return redirect("practice:students", course_class.course_id, course_class.pk)
    if request.method == "POST":
        student, code = links.replace_code(course_class, required(request.POST, "new_code", int))
        shown_once = {"label": f"The new resume code for {student}", "secret": code}
    return render_in(
        course_class.course,
        request,
        "web/practice/students.html",
        course_class=course_class,
        page=Paginator(links.joined_by_link(course_class), STUDENTS_TO_A_PAGE).get_page(
            text(request.GET, "page")
        ),
        **shown_once,
    )


def _back_to(course_class: CourseClass) -> HttpResponse:
    return redirect("practice:class", course_class.course_id, course_class.pk)
