"""The doors to a student's pages, and to the staff's pages about one class."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from threading import Lock
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import connection
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse

from qgplatform.web.access import UserRequest, View, course_page, user_page
from qgplatform.web.responses import go_to, sent_by_script
from questions.courses.api.access import Right
from questions.courses.models import Course
from questions.practice.api import seats, turns
from questions.practice.models import Run

_one_at_a_time = Lock() if connection.vendor == "sqlite" else nullcontext()
"""SQLite hands the GIL over at every row, and its writers sleep and retry, so a queue is faster."""


def seat_page(view: View) -> View:
    """A page under ``<uuid:class_id>``. The view is called as ``view(request, seat, ...)``."""

    @user_page
    def seated(request: UserRequest, class_id: UUID, **arguments: Any) -> HttpResponseBase:
        return view(request, seats.seat_for(request.user, class_id), **arguments)

    @wraps(view)
    def door(request: UserRequest, **arguments: Any) -> HttpResponseBase:
        with _one_at_a_time:
            if not request.user.is_authenticated and not sent_by_script(request):
                # A student has a resume code or an LMS, and no password.
                return redirect_to_login(request.get_full_path(), "practice:resume")
            return seated(request, **arguments)

    return door


def turn_page(view: View) -> View:
    """A page under ``<uuid:attempt_id>``. The view is called as ``view(request, seat, turn)``."""

    @seat_page
    @wraps(view)
    def at_turn(request: UserRequest, seat: seats.Seat, attempt_id: UUID) -> HttpResponseBase:
        attempt = turns.own_attempt(seat, attempt_id)
        try:
            turn = turns.turn_at(seat, attempt)
        except turns.Gone as gone:
            messages.warning(request, str(gone))
            return go_to(request, address_of(attempt.run))
        return view(request, seat, turn)

    return at_turn


def class_page_for(right: Right) -> Callable[[View], View]:
    """A staff page under a course and a class. The view is called as ``view(request, course_class)``."""

    def decorate(view: View) -> View:
        @course_page(right)
        @wraps(view)
        def in_class(request: UserRequest, course: Course, class_id: UUID) -> HttpResponseBase:
            return view(request, get_object_or_404(course.classes, pk=class_id))

        return in_class

    return decorate


def address_of(run: Run) -> str:
    if run.quiz_id:
        return reverse("practice:quiz", args=[run.course_class_id, run.quiz_id])
    return reverse("practice:home" if run.number else "practice:practise", args=[run.course_class_id])
