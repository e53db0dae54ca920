"""A student's home, and the two ways to practise."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render

from qgplatform.web.access import UserRequest
from qgplatform.web.fields import texts
from qgplatform.web.practice.access import seat_page
from qgplatform.web.practice.showing import render_stage
from questions.practice.api import complaints, links, openings, progress, runs
from questions.practice.api.seats import Seat

MOST_APPEALS_SHOWN = 10


@seat_page
def home(request: UserRequest, seat: Seat) -> HttpResponse:
    opened = openings.open_modules(seat.course_class)
    modules = {key: title for key, title in seat.catalogue.modules.items() if key in opened}
    goals = progress.goals(seat, progress.knowledge_of(seat), opened)
    context = {
        "seat": seat,
        "modules": modules,
        "narrowed": [key for key in runs.course_run(seat).modules if key in modules],
        "goals": goals,
        "mastered": sum(goal.mastered for goal in goals),
        "quizzes": progress.quizzes(seat, opened),
        "appeals": complaints.own_appeals(seat)[:MOST_APPEALS_SHOWN],
        "code": links.code_of(request.user),
    }
    return render(request, "web/practice/home.html", context)


@seat_page
def practise(request: UserRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return render_stage(request, seat, runs.course_run(seat))
    if "beyond_mastery" in request.POST:
        runs.go_beyond_mastery(seat)
    else:
        runs.narrow(seat, texts(request.POST, "module"))
    return redirect("practice:practise", seat.course_class.pk)


@seat_page
def quiz(request: UserRequest, seat: Seat, quiz_id: UUID) -> HttpResponse:
    if request.method != "POST":
        return render_stage(request, seat, runs.quiz_run(seat, quiz_id))
    runs.start_again(seat, quiz_id)
    return redirect("practice:quiz", seat.course_class.pk, quiz_id)
