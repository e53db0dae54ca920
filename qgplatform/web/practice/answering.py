"""What a student does at one question. Each view answers with the part of the page that changed."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from qgplatform.web.access import UserRequest
from qgplatform.web.fields import required, text, values
from qgplatform.web.practice.access import seat_page, turn_page
from qgplatform.web.practice.showing import render_stage, turn_context
from questions.practice.api import complaints, turns
from questions.practice.api.seats import Seat
from questions.practice.api.turns import Turn


@turn_page
@require_POST
def answer(request: UserRequest, seat: Seat, turn: Turn) -> HttpResponse:
    fields, response = request.POST, ""
    if "unknown" not in fields:
        groups = range(len(turn.question.pairs) or 1)
        picks = [pick for group in groups for pick in values(fields, f"pick-{group}", int)]
        response = turns.read_response(turn, picks=picks, typed=text(fields, "typed"))
    recorded = turns.answer(seat, turn, required(fields, "try", int), response)
    return _part(request, "turn", seat, turn, overtaken=not recorded or recorded.response != response)


@turn_page
@require_POST
def self_check(request: UserRequest, seat: Seat, turn: Turn) -> HttpResponse:
    turns.check_own_answer(turn, correct=required(request.POST, "verdict", str) == "right")
    return _part(request, "turn", seat, turn)


@turn_page
@require_POST
def reveal(request: UserRequest, seat: Seat, turn: Turn) -> HttpResponse:
    turns.reveal(turn)
    return _part(request, "turn", seat, turn)


@turn_page
def source(request: UserRequest, seat: Seat, turn: Turn) -> HttpResponse:
    turns.require_an_answer(turn)
    if (found := seat.catalogue.source(turn.item)) is None:
        raise Http404("This question has no source that students may see.")
    return render(request, "web/practice/source.html", {"source": found})


@turn_page
@require_POST
def appeal(request: UserRequest, seat: Seat, turn: Turn) -> HttpResponse:
    complaints.appeal(turn, required(request.POST, "try", int))
    return _part(request, "appeal", seat, turn)


@seat_page
@require_POST
def report(request: UserRequest, seat: Seat, attempt_id: UUID) -> HttpResponse:
    """Its note may come after the report has itself withdrawn the question."""
    attempt = turns.own_attempt(seat, attempt_id)
    complaints.report(seat, attempt, text(request.POST, "note"))
    context = {"attempt": attempt, "here": request.path.removesuffix("report/"), "counts": seat.counts}
    return render(request, "web/practice/report.html", context | {"swapped": True})


@seat_page
@require_POST
def move_on(request: UserRequest, seat: Seat, attempt_id: UUID) -> HttpResponse:
    attempt = turns.own_attempt(seat, attempt_id)
    turns.move_on(attempt)
    return render_stage(request, seat, attempt.run)


def _part(request: UserRequest, name: str, seat: Seat, turn: Turn, **extra: Any) -> HttpResponse:
    return render(request, f"web/practice/{name}.html", turn_context(seat, turn) | extra | {"swapped": True})
