"""A rater's pages. The link is their only right, and no page says where an item came from."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from qgplatform.web.access import open_page
from qgplatform.web.fields import text, texts
from qgplatform.web.responses import render_form
from questions.core.errors import UserError
from questions.core.rating.designs import Answers
from questions.studies.api import raters, rating, results
from questions.studies.models import Item


@open_page
def overview(request: HttpRequest, token: str) -> HttpResponse:
    """What is left to do: items to rate or, once the rating is closed, differences to settle."""
    rater = raters.rater_behind(token)
    tasks = results.differences(rater.study) if rater.study.closed_at else rating.progress(rater)
    context = {"tasks": tasks, "done": sum(tasks.values()), "next": rating.next_to_do(tasks)}
    return render(request, "web/studies/overview.html", context | {"token": token, "rater": rater})


@open_page
def rate(request: HttpRequest, token: str, number: int) -> HttpResponse:
    rater = raters.rater_behind(token)
    item, error = rating.item_for(rater, number), None
    if request.method == "POST":
        answers, note = _sent(request, item), text(request.POST, "note")
        try:
            rating.rate(rater, item, answers, note)
        except UserError as refusal:
            error = refusal
        else:
            return _go_on("studies:rate", token, rating.next_to_do(rating.progress(rater), after=number))
    elif rater.study.closed_at:
        return redirect("studies:overview", token)
    else:
        saved = rating.own_rating(rater, item)
        answers, note = (saved.answers, saved.note) if saved else ({}, "")
    tasks = rating.progress(rater)
    return render_form(
        request,
        "web/studies/rate.html",
        token=token,
        rater=rater,
        item=item,
        answers=answers,
        note=note,
        longest_note=rating.LONGEST_NOTE,
        size=len(tasks),
        done=sum(tasks.values()),
        error=error,
    )


@open_page
def settle(request: HttpRequest, token: str, number: int) -> HttpResponse:
    rater = raters.rater_behind(token)
    item = rating.item_for(rater, number)
    if request.method == "POST":
        rating.settle(rater, item, _sent(request, item))
        differences = results.differences(rater.study)
        return _go_on("studies:settle", token, rating.next_to_do(differences, after=number))
    ratings = rating.opposed_ratings(item)
    answers = item.settled or rating.common_ground(ratings)
    context = {"token": token, "rater": rater, "item": item, "ratings": ratings, "answers": answers}
    return render(request, "web/studies/settle.html", context)


def _sent(request: HttpRequest, item: Item) -> Answers:
    return {prompt.key: texts(request.POST, prompt.key) for prompt in item.prompts}


def _go_on(page: str, token: str, number: int | None) -> HttpResponse:
    return redirect(page, token, number) if number else redirect("studies:overview", token)
