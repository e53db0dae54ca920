"""What the templates are given of a question. The key is among it only once the turn is settled."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from qgplatform.web.responses import sent_by_script
from questions.core.marking import layout
from questions.core.marking.typed import Match
from questions.core.question import Kind, Option, Question
from questions.practice.api import complaints, marks, runs, scores, turns
from questions.practice.api.seats import Seat
from questions.practice.api.turns import Turn
from questions.practice.models import Run


@dataclass(frozen=True, slots=True)
class Choice:
    text: str
    state: str
    """"correct", "wrong", or empty while nothing may be said of it."""
    feedback: str


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    picked: int | None
    """The position of the meaning that they last picked."""
    is_right: bool


def render_stage(request: HttpRequest, seat: Seat, run: Run) -> HttpResponse:
    stage = runs.stage_of(seat, run)
    context: dict[str, Any] = {"seat": seat, "stage": stage, "run": run, "swapped": sent_by_script(request)}
    if stage.attempt:
        context |= turn_context(seat, turns.turn_at(seat, stage.attempt))
    elif run.finished_at:
        context["score"] = scores.score_of(scores.first_tries(run.pk), seat.catalogue)
    return render(request, f"web/practice/{'stage' if context['swapped'] else 'run'}.html", context)


def turn_context(seat: Seat, turn: Turn) -> dict[str, Any]:
    question, last = turn.question, turn.last
    context = {
        "attempt": turn.attempt,
        "here": reverse("practice:next", args=[seat.course_class.pk, turn.attempt.pk]).removesuffix("next/"),
        "counts": seat.counts,
        "kind": question.kind,
        "stem": question.stem,
        "last": last,
        "next_try": len(turn.answers) + 1,
        "longest": turns.LONGEST.get(question.kind),
        "keyed": question if turn.is_settled else None,
        "awaits_self_check": turn.awaits_self_check,
        "appealable": complaints.appealable(turn),
        "has_appealed": any(answer.appeal for answer in turn.answers),
        "has_source": bool(last and seat.catalogue.source(turn.item)),
    }
    if question.kind == Kind.CHOICE:
        context["choices"] = _choices(turn)
        # The verdict takes the focus, so a screen reader hears this with it.
        context["feedback"] = "".join(
            _feedback(question, each) for each in question.options if last and each.id == last.response
        )
    elif question.kind == Kind.MATCHING:
        meanings = layout.meanings_in_order(question, turn.attempt.seed)
        context |= {
            "meanings": list(zip(ascii_uppercase, meanings, strict=False)),
            "terms": _terms(turn, meanings),
        }
    elif question.kind == Kind.CLOZE and last and last.correct:
        context["misspelt"] = (
            marks.typed_match(seat.course_class.course, question, last.response) is Match.MISSPELT
        )
    return context


def _feedback(question: Question, option: Option) -> str:
    """Feedback that is the explanation names the key, so it waits until the explanation is shown."""
    return "" if option.feedback == question.explanation else option.feedback


def _choices(turn: Turn) -> list[Choice]:
    tried = {answer.response for answer in turn.answers}
    choices = []
    for option in layout.options_in_order(turn.question, turn.attempt.seed):
        if option.id in tried or (option.correct and turn.is_settled):
            state = "correct" if option.correct else "wrong"
            choices.append(Choice(option.text, state, _feedback(turn.question, option)))
        else:
            choices.append(Choice(option.text, "", ""))
    return choices


def _terms(turn: Turn, meanings: list[str]) -> list[Term]:
    picked = layout.meanings_picked(turn.question, turn.last.response) if turn.last else []
    if not picked:
        return [Term(term, None, False) for term, _ in turn.question.pairs]
    return [
        Term(term, meanings.index(pick), pick == meaning)
        for (term, meaning), pick in zip(turn.question.pairs, picked, strict=True)
    ]
