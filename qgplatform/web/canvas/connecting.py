"""Authorising us in Canvas, and picking a course there."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lti.canvas import api as canvas
from lti.outbound import LmsError
from lti.sign_ins import launched_users
from qgplatform.web.access import UserRequest, course_page, open_page, user_page
from qgplatform.web.fields import required, text
from qgplatform.web.responses import go_back, own_address, render_in
from questions.core.errors import UserError
from questions.courses.api.access import Right
from questions.courses.models import Course


@open_page
def callback(request: HttpRequest) -> HttpResponse:
    """Where Canvas sends the browser back. It connects nothing itself.

    Canvas's page cannot be framed, so this may be a new window, which lacks the frame's cookies. It hands the
    answer to the page that opened it, and that page finishes under its own session.
    """
    state = canvas.read_answer(request.GET)
    signed_in = [user.pk for user in (request.user, *launched_users(request.COOKIES))]
    context = {"answer": request.GET.urlencode(), "own_id": state.user if state.user in signed_in else None}
    response = render(request, "web/canvas/callback.html", context)
    # Django's default would cut this window off from its opener.
    response.headers["Cross-Origin-Opener-Policy"] = "unsafe-none"
    return response


@user_page
@require_POST
def connect(request: UserRequest) -> HttpResponse:
    answer = QueryDict(text(request.POST, "answer").strip())
    state = canvas.read_answer(answer)
    try:
        canvas.connect(request.user, answer)
    except UserError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, "You are connected to Canvas.")
    return redirect(state.back_to)


@user_page
@require_POST
def disconnect(request: UserRequest, key_id: int) -> HttpResponse:
    try:
        canvas.disconnect(request.user, canvas.key_for(request.user, key_id))
    except LmsError as error:
        messages.warning(request, f"{error} Remove QG Platform under Account, Settings in Canvas as well.")
    messages.success(request, "You are disconnected from Canvas. Quizzes that you sent stay there.")
    return go_back(request)


@course_page(Right.MANAGE)
def choose_course(request: UserRequest, course: Course, key_id: int) -> HttpResponse:
    key, back_to = canvas.key_for(request.user, key_id), own_address(request, text(request.GET, "next"))
    if request.method == "POST":
        canvas.link_course(course, request.user, key, required(request.POST, "course", int))
        return redirect(back_to)
    context = {"key": key, "back_to": back_to, "unused": canvas.unused_courses(course, key)}
    try:
        taught = canvas.taught_courses(request.user, key)
    except UserError as error:
        return render_in(course, request, "web/canvas/choose.html", **context, **trouble(error))
    return render_in(course, request, "web/canvas/choose.html", **context, taught=taught)


@course_page(Right.MANAGE)
@require_POST
def unlink(request: UserRequest, course: Course, canvas_course_id: UUID) -> HttpResponse:
    canvas.unlink_course(canvas.canvas_course_for(course, request.user, canvas_course_id))
    return go_back(request)


def trouble(error: UserError) -> dict[str, object]:
    """The context for trouble.html."""
    return {"error": error, "must_connect": isinstance(error, canvas.NotConnected)}
