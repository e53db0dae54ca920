"""Reviewing one question after another. review.js holds the next few cards, so a key press never waits."""

from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, JsonResponse, QueryDict
from django.views.decorators.http import require_POST

from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import optional, required, text, values
from qgplatform.web.listing import filter_choices, read_filters
from qgplatform.web.responses import go_back, render_in, sent_by_script
from qgplatform.web.wording import counted
from questions.bank.api import queue, review
from questions.bank.models import Decision, Status
from questions.core.errors import UserError
from questions.courses.api import content
from questions.courses.api.access import Right
from questions.courses.models import Course
from questions.jobs import api as jobs

CARDS_AT_ONCE = 6


@course_page(Right.REVIEW)
def deck(request: UserRequest, course: Course) -> HttpResponse:
    choices = filter_choices(course, _to_review(request.GET))
    return render_in(course, request, "web/review/deck.html", **choices, **_next_cards(request, course, []))


@course_page(Right.REVIEW)
@require_POST
def more_cards(request: UserRequest, course: Course) -> HttpResponse:
    """A POST, because the list of cards that the browser holds or has skipped can outgrow an address."""
    held = optional(request.POST, "held", lambda ids: [UUID(each) for each in ids.split()]) or []
    return render_in(course, request, "web/review/cards.html", **_next_cards(request, course, held))


@course_page(Right.REVIEW)
def card(request: UserRequest, course: Course, question_id: UUID) -> HttpResponse:
    entry = queue.entry_for(course, question_id)
    return render_in(
        course, request, "web/review/card.html", entry=entry, goals=objective_texts(course, [entry])
    )


@course_page(Right.REVIEW)
@require_POST
def decide(request: UserRequest, course: Course) -> HttpResponse:
    """On the versions that were sent or, with ``everything``, on all that the address's filters match."""
    decision = required(request.POST, "decision", _verdict)
    reason = text(request.POST, "reason")
    seen_at = optional(request.POST, "seen_at", datetime.fromisoformat)
    if "everything" in request.POST:
        filters = read_filters(request.GET)
        action = review.decide_all(course, request.user, filters, decision, reason=reason, seen_at=seen_at)
    elif versions := values(request.POST, "version", int):
        seen_as = optional(request.POST, "status", Status)
        action = review.decide(
            course, request.user, versions, decision, reason=reason, seen_as=seen_as, seen_at=seen_at
        )
    else:
        raise UserError("Tick at least one question first.")
    if sent_by_script(request):
        return JsonResponse({"action": action.id})
    outcome = f"{decision.label}: {counted(len(action.questions), 'question')}."
    if action.passed_over:
        outcome += f" {counted(action.passed_over, 'question')} cannot be approved until edited."
    if action.left_alone:
        outcome += (
            f" Left alone: {counted(action.left_alone, 'question')} decided the other way, "
            "or new or changed since you opened the list."
        )
    messages.success(request, outcome, extra_tags=str(action.id) if action.questions else "")
    return go_back(request)


@course_page(Right.REVIEW)
@require_POST
def undo(request: UserRequest, course: Course) -> HttpResponse:
    action = review.undo(course, request.user, optional(request.POST, "action_id", UUID))
    if sent_by_script(request):
        return JsonResponse({"questions": action.questions})
    messages.success(request, f"Undone for {counted(len(action.questions), 'question')}.")
    return go_back(request)


def objective_texts(course: Course, entries: list[queue.Entry]) -> dict[str, str]:
    keys = [entry.question.objective for entry in entries]
    return dict(content.objectives(course).filter(key__in=keys).values_list("key", "text"))


def _verdict(name: str) -> Decision:
    if name not in review.OUTCOMES:
        raise ValueError(name)
    return Decision(name)


def _to_review(fields: QueryDict) -> queue.Filters:
    filters = read_filters(fields)
    return filters if filters.stale else replace(filters, status=Status.WAITING)


def _next_cards(request: UserRequest, course: Course, held: list[UUID]) -> dict[str, object]:
    # Asked first, so that questions from a job that ends in between are not missed.
    more_coming = any(job.is_open and job.kind == jobs.Kind.GENERATE for job in jobs.recent_jobs(course))
    found = queue.find(course, _to_review(request.GET)).exclude(uuid__in=held)
    entries = queue.entries(course, found[:CARDS_AT_ONCE])
    return {
        "entries": entries,
        "goals": objective_texts(course, entries),
        "beyond": max(0, found.count() - len(entries)),
        "more_coming": more_coming,
    }
