"""What was imported: the outline and its switches, uploads, and what the last one changed."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import text
from qgplatform.web.responses import go_back, go_to, render_in
from qgplatform.web.wording import counted
from questions.bank.api import own, reports
from questions.core.course import Tier
from questions.core.errors import UserError
from questions.courses.api import content, imports
from questions.courses.api.access import Right
from questions.courses.models import Course
from questions.jobs import api as jobs


@course_page(Right.REVIEW)
def outline(request: UserRequest, course: Course) -> HttpResponse:
    headings = content.headings(course).values()
    return render_in(
        course,
        request,
        "web/content/outline.html",
        headings=headings,
        units=sum(heading.tier == Tier.UNIT for heading in headings),
        modules=sum(heading.tier == Tier.MODULE for heading in headings),
        left_out=sum(not heading.included for heading in headings),
        objectives=content.objectives(course).count(),
        words=sum(heading.words for heading in headings if heading.included),
        last_import=imports.latest_import(course),
    )


@course_page(Right.REVIEW)
def section(request: UserRequest, course: Course) -> HttpResponse:
    heading = content.headings(course).get(text(request.GET, "key"))
    if heading is None:
        raise UserError("That section is no longer in the course. The Content tab shows those that are.")
    return render_in(
        course,
        request,
        "web/content/section.html",
        heading=heading,
        objectives=content.objectives(course).filter(key__in=heading.objectives),
        placements=content.placements(course).filter(section=heading.key).select_related("passage"),
    )


@course_page(Right.REVIEW)
def import_report(request: UserRequest, course: Course) -> HttpResponse:
    return render_in(course, request, "web/content/report.html", report=reports.import_report(course))


@course_page(Right.MANAGE)
def upload(request: UserRequest, course: Course) -> HttpResponse:
    if request.method != "POST":
        return render_in(course, request, "web/content/upload.html")
    files = request.FILES.getlist("files")
    jobs.start_import(course, request.user, files, replace=bool(text(request.POST, "replace")))
    return go_to(request, "web:course", course.pk)


@course_page(Right.MANAGE)
@require_POST
def switch_section(request: UserRequest, course: Course) -> HttpResponse:
    included = "on" in request.POST
    content.switch_section(course, text(request.POST, "on" if included else "off"), included=included)
    return redirect("web:content", course.pk)


@course_page(Right.MANAGE)
@require_POST
def answer_about_unpublished(request: UserRequest, course: Course) -> HttpResponse:
    content.answer_about_unpublished(course, use=text(request.POST, "use") == "yes")
    return go_back(request)


@course_page(Right.MANAGE)
@require_POST
def check_own_questions(request: UserRequest, course: Course) -> HttpResponse:
    added = own.bring_into_review(course)
    jobs.start_check(course, request.user)
    messages.success(
        request, f"{counted(added, 'question')} of your own came into review with any flaws marked."
    )
    return redirect("web:course", course.pk)
