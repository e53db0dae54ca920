"""The Practice tab: the course's classes, and what students have raised."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from lti.api import undelivered_grades
from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import required
from qgplatform.web.responses import render_in
from questions.courses.api.access import Right
from questions.courses.models import Course, Role
from questions.practice.api import complaints, results, watching

MOST_SHOWN = 25


@course_page(Right.REVIEW)
def overview(request: UserRequest, course: Course) -> HttpResponse:
    is_student = Q(memberships__role=Role.STUDENT, memberships__user__is_test_student=False)
    classes = course.classes.annotate(
        students=Count("memberships__user", filter=is_student, distinct=True),
        opened=Count("openings", distinct=True),
    )
    return render_in(
        course,
        request,
        "web/practice/overview.html",
        classes=classes.order_by("-created_at"),
        appeals=complaints.waiting_appeals(course),
        reports=complaints.open_reports(course),
        flags=watching.sent_back(course),
        shortages=[
            (each, results.run_out(results.by_goal(each, results.tries_in(each))))
            for each in results.active_classes(course)
        ],
        shown=f":{MOST_SHOWN}",
        undelivered=undelivered_grades(course).count(),
    )


@course_page(Right.REVIEW)
@require_POST
def decide_appeal(request: UserRequest, course: Course, answer_id: int) -> HttpResponse:
    if required(request.POST, "decision", str) == "accept":
        complaints.accept_appeal(course, request.user, answer_id)
        messages.success(request, "The question now accepts that answer, and past answers are marked again.")
    else:
        complaints.decline_appeal(course, answer_id)
        messages.success(request, "The mark stands.")
    return redirect("practice:overview", course.pk)


@course_page(Right.REVIEW)
@require_POST
def dismiss_reports(request: UserRequest, course: Course, question_id: UUID) -> HttpResponse:
    complaints.dismiss_reports(course, question_id)
    messages.success(request, "The question stays as it is.")
    return redirect("practice:overview", course.pk)
