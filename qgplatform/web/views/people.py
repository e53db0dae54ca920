"""A course's instructors and assistants, its invitations and its classes."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import optional, required, text
from qgplatform.web.responses import render_in, site_is_local
from questions.accounts.api import link_to
from questions.courses.api import courses, people
from questions.courses.api.access import Right
from questions.courses.models import Course, Role


@course_page(Right.MANAGE)
def people_page(request: UserRequest, course: Course) -> HttpResponse:
    """A POST makes a link, which is shown this once: for a colleague who is locked out, or an invitation."""
    shown_once = {}
    if member_id := optional(request.POST, "member", int):
        token = people.recovery_link(course, member_id, by=request.user)
        shown_once["sign_in_link"] = link_to("web:link", token)
    elif request.method == "POST":
        role = required(request.POST, "role", Role)
        _, token = people.invite(course, role, by=request.user, note=text(request.POST, "note"))
        shown_once["invitation_link"] = link_to("web:invitation", token)
    return render_in(
        course,
        request,
        "web/people/people.html",
        members=people.staff(course),
        invitations=people.open_invitations(course),
        classes=course.classes.all(),
        is_local=site_is_local(),
        **shown_once,
    )


@course_page(Right.MANAGE)
@require_POST
def change_role(request: UserRequest, course: Course, member_id: int) -> HttpResponse:
    member = people.change_role(course, member_id, required(request.POST, "role", Role), by=request.user)
    messages.success(request, f"{member.user}’s role is now {member.get_role_display().lower()}.")
    return redirect("web:people", course.pk)


@course_page(Right.MANAGE)
@require_POST
def remove_member(request: UserRequest, course: Course, member_id: int) -> HttpResponse:
    people.remove_member(course, member_id, by=request.user)
    messages.success(request, "They are no longer in the course. Their reviews and edits stay.")
    return redirect("web:people", course.pk)


@course_page(Right.MANAGE)
@require_POST
def withdraw_invitation(request: UserRequest, course: Course, invitation_id: int) -> HttpResponse:
    people.withdraw_invitation(course, invitation_id)
    messages.success(request, "That invitation no longer works.")
    return redirect("web:people", course.pk)


@course_page(Right.MANAGE)
@require_POST
def start_class(request: UserRequest, course: Course) -> HttpResponse:
    started = courses.start_class(course, text(request.POST, "title"))
    messages.success(request, f"“{started}” has this course’s questions and quizzes, and no students yet.")
    return redirect("web:people", course.pk)
