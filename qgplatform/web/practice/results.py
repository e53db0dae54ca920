"""A class's results, as pages and as spreadsheets."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse

from qgplatform.web.access import UserRequest
from qgplatform.web.fields import text
from qgplatform.web.practice.access import class_page_for
from qgplatform.web.responses import render_in
from questions.core.errors import UserError
from questions.core.statistics import FEWEST_FOR_DIFFICULTY, FEWEST_FOR_DISCRIMINATION
from questions.courses.api.access import Right
from questions.courses.models import CourseClass
from questions.formats.render import to_text
from questions.formats.writers.spreadsheet import csv_text, inert
from questions.practice.api import results as findings
from questions.practice.api.evidence import FirstTry, Wording

PAGE_LENGTH = 20
TOO_FEW = "too few answers"
NO_VARIETY = "all answered alike"


@class_page_for(Right.REVIEW)
def by_goal(request: UserRequest, course_class: CourseClass) -> HttpResponse:
    tries = findings.tries_in(course_class)
    goals = findings.by_goal(course_class, tries)
    return _page(request, "results_by_goal", course_class, tries, goals=goals, short=findings.run_out(goals))


@class_page_for(Right.REVIEW)
def by_question(request: UserRequest, course_class: CourseClass) -> HttpResponse:
    tries = findings.tries_in(course_class)
    by_discrimination = text(request.GET, "order") == "discrimination"
    wordings = findings.by_question(tries, by_discrimination=by_discrimination)
    page = Paginator(wordings, PAGE_LENGTH).get_page(text(request.GET, "page"))
    to_plot = wordings if page.number == 1 else []
    return _page(
        request,
        "results_by_question",
        course_class,
        tries,
        plotted=[each.statistics for each in to_plot if each.statistics.discrimination is not None],
        page=page,
        by_discrimination=by_discrimination,
        questions=[(each, _discrimination(each), findings.shares(each)) for each in page],
        fewest={"difficulty": FEWEST_FOR_DIFFICULTY, "discrimination": FEWEST_FOR_DISCRIMINATION},
    )


@class_page_for(Right.REVIEW)
def objectives_csv(request: UserRequest, course_class: CourseClass) -> HttpResponse:
    rows = [
        {
            "objective": _cell(each.goal.text),
            "module": inert(each.module),
            "questions": str(each.questions),
            "first tries": str(each.answers),
            "share right": _figure(each.right),
            "students started": str(each.started),
            "students mastered": str(each.mastered),
            "students out of questions": str(each.ran_out),
        }
        for each in findings.by_goal(course_class, findings.tries_in(course_class))
    ]
    return _download("objectives.csv", rows)


@class_page_for(Right.REVIEW)
def questions_csv(request: UserRequest, course_class: CourseClass) -> HttpResponse:
    return _download(
        "questions.csv", [_row(each) for each in findings.by_question(findings.tries_in(course_class))]
    )


def _page(
    request: UserRequest, name: str, course_class: CourseClass, tries: list[FirstTry], **context: Any
) -> HttpResponse:
    return render_in(
        course_class.course,
        request,
        f"web/practice/{name}.html",
        course_class=course_class,
        shown=name,
        turnout=findings.turnout(course_class, tries),
        **context,
    )


def _row(wording: Wording) -> dict[str, str]:
    version, statistics = wording.newest, wording.statistics
    row = {
        "id": str(version.question.uuid),
        "version": str(version.number),
        "still served": "yes" if wording.is_served else "no",
        "kind": version.kind,
        "stem": inert(to_text(version.stem)),
        "key": _cell(wording.key),
        "students": str(statistics.answers),
        "difficulty (share right)": _figure(statistics.difficulty),
        "discrimination": _discrimination(wording),
    }
    for number, share in enumerate(findings.shares(wording), start=1):
        row[f"option {number}"] = _cell(share.text) if version.options else inert(share.text)
        row[f"chose {number}"] = str(share.chosen)
    return row


def _discrimination(wording: Wording) -> str:
    statistics = wording.statistics
    return (
        NO_VARIETY
        if statistics.discrimination is None and statistics.is_rated
        else _figure(statistics.discrimination)
    )


def _figure(value: float | None) -> str:
    return TOO_FEW if value is None else f"{value:.2f}"


def _cell(markdown: str) -> str:
    return inert(to_text(markdown, inline=True))


def _download(name: str, rows: Sequence[Mapping[str, str]]) -> HttpResponse:
    if not rows:
        raise UserError("Nobody in this class has answered a question yet.")
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return HttpResponse(
        csv_text(columns, rows).encode("utf-8-sig"),  # Excel needs the byte order mark.
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )
