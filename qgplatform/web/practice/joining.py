"""Coming in by a class link, and coming back with a resume code."""

from uuid import UUID

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters

from qgplatform.web.access import open_page
from qgplatform.web.fields import optional, text
from qgplatform.web.responses import own_address, render_form
from questions.accounts import api as accounts
from questions.accounts.models import User
from questions.core.errors import UserError
from questions.courses.api.access import Right, may
from questions.courses.models import CourseClass
from questions.practice.api import links, seats


@open_page
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST makes a student, because browsers and chat programs fetch links unasked."""
    course_class = links.class_behind(token)
    quiz_id = optional(request.GET, "quiz", UUID)
    then = reverse("practice:home", args=[course_class.pk])
    if quiz_id and course_class.course.quizzes.filter(pk=quiz_id).exists():
        then = reverse("practice:quiz", args=[course_class.pk, quiz_id])
    context = {"course_class": course_class, "then": then}
    user = request.user if isinstance(request.user, User) else None
    if "as_new" in request.POST:
        user = links.join(course_class, name=text(request.POST, "name"))
        auth.login(request, user)
        # A page of its own, so that reloading it does not join again.
        return redirect(request.get_full_path())
    if user and _belongs(user, course_class):
        if (code := links.code_of(user)) and not course_class.runs.filter(user=user).exists():
            return render(request, "web/practice/welcome.html", context | {"code": code})
        return redirect(then)
    if user and request.method == "POST":
        links.join(course_class, user=user)
        return redirect(then)
    return render(request, "web/practice/join.html", context)


@open_page
@sensitive_post_parameters("code")
def resume(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "web/practice/resume.html")
    try:
        with accounts.trying_a_resume_code(request.META["REMOTE_ADDR"]):
            user = links.resume(text(request.POST, "code"))
    except UserError as error:
        return render_form(request, "web/practice/resume.html", error=error)
    auth.login(request, user)
    if then := text(request.GET, "next"):
        return redirect(own_address(request, then))
    classes = seats.classes_of(user)
    return redirect("practice:home", classes[0].pk) if len(classes) == 1 else redirect("web:courses")


def _belongs(user: User, course_class: CourseClass) -> bool:
    """Staff who try their own link get the preview, and never become students."""
    is_student = seats.classes_of(user).filter(pk=course_class.pk).exists()
    return is_student or may(user, Right.REVIEW, course_class.course)
