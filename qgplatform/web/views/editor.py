"""Writing a question and editing one in place. editor.js keeps what is typed until it is saved."""

import json
from dataclasses import replace
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import optional, required, text
from qgplatform.web.listing import modules_of
from qgplatform.web.question_form import read_question, rows_of
from qgplatform.web.responses import render_in
from questions.bank.api import editing, queue, quizzes, review
from questions.bank.models import Status
from questions.core.errors import UserError
from questions.core.question import Kind, Question, Source
from questions.courses.api import content
from questions.courses.api.access import Right
from questions.courses.models import Course

EDITOR = "web/question/editor.html"


@course_page(Right.REVIEW)
def write(request: UserRequest, course: Course) -> HttpResponse:
    blank = Question(id="", kind=optional(request.GET, "kind", Kind) or Kind.CHOICE, stem="")
    if request.method != "POST":
        return _editor(request, course, "web/question/write.html", blank, kinds=list(Kind))
    draft = replace(read_question(request.POST, blank), source=Source(section=text(request.POST, "section")))
    try:
        return _saved(course, editing.write(course, request.user, draft, approve="approve" in request.POST))
    except UserError as error:
        return _editor(request, course, EDITOR, draft, error=error)


@course_page(Right.REVIEW)
def edit(request: UserRequest, course: Course, question_id: UUID) -> HttpResponse:
    entry = queue.entry_for(course, question_id)
    context = {"entry": entry, "quizzes": quizzes.quizzes_with(course, question_id)}
    if request.method != "POST":
        return _editor(request, course, EDITOR, entry.question, based_on=entry.version_id, **context)
    draft, based_on = read_question(request.POST, entry.question), required(request.POST, "based_on", int)
    approve, seen_as = "approve" in request.POST, optional(request.POST, "seen_as", Status)
    try:
        saved = editing.edit(
            course, request.user, question_id, draft, based_on=based_on, approve=approve, seen_as=seen_as
        )
    except review.Conflict as conflict:
        # Having seen the other wording, the writer may save over it.
        theirs = conflict.current
        news = {"error": conflict} if theirs.version_id == based_on else {"theirs": theirs}
        response = _editor(request, course, EDITOR, draft, based_on=theirs.version_id, **news, **context)
        response.status_code = HTTPStatus.CONFLICT
        return response
    except UserError as error:
        return _editor(request, course, EDITOR, draft, based_on=based_on, error=error, **context)
    changed = (saved.version_id, saved.status) != (entry.version_id, entry.status)
    return _saved(course, saved, review.last_action(course, request.user, question_id) if changed else None)


@course_page(Right.REVIEW)
@require_POST
def flaws(request: UserRequest, course: Course) -> HttpResponse:
    draft = read_question(request.POST, Question(id="", kind=required(request.POST, "kind", Kind), stem=""))
    return render(request, "web/question/flaws.html", {"flaws": editing.flaws_in(draft)})


def _editor(
    request: UserRequest, course: Course, template: str, draft: Question, **context: Any
) -> HttpResponse:
    objectives = dict(content.objectives(course).values_list("key", "text"))
    if draft.objective:
        objectives.setdefault(draft.objective, "One that is no longer in the course")
    return render_in(
        course,
        request,
        template,
        question=draft,
        rows=rows_of(draft),
        flaws=editing.flaws_in(draft),
        modules=modules_of(course),
        objectives=objectives.items(),
        **context,
    )


def _saved(course: Course, entry: queue.Entry, action: UUID | None = None) -> HttpResponse:
    """Tell editor.js. The action is what the Undo key would take back."""
    saved = {
        "address": reverse("web:question", args=[course.pk, entry.id]),
        "action": str(action or ""),
        "approved": entry.status == Status.APPROVED and not entry.stale,
    }
    return HttpResponse(
        status=HTTPStatus.NO_CONTENT, headers={"HX-Trigger": json.dumps({"question:saved": saved})}
    )
