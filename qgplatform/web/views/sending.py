"""Sending quizzes to a course: as files here, and straight into Canvas in ``qgplatform.web.canvas``."""

from urllib.parse import quote
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.views.decorators.http import require_POST

from lti.api import lms_families
from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import text
from qgplatform.web.responses import render_in
from qgplatform.web.wording import counted
from questions.bank.api import exports, quizzes
from questions.courses.api.access import Right
from questions.courses.models import Course
from questions.formats.writing import TARGETS, Target


@course_page(Right.MANAGE)
def send(request: UserRequest, course: Course, quiz_id: UUID) -> HttpResponse:
    quiz = quizzes.quiz_for(course, quiz_id)
    [summary] = quizzes.summaries([quiz])
    left_out = exports.left_out(quiz)
    copies = {copy.destination: copy for copy in summary.copies}
    targets = [
        (name, target, left_out[name], copies.get(f"download:{name}")) for name, target in _targets(course)
    ]
    return render_in(course, request, "web/quizzes/send.html", quiz=quiz, summary=summary, targets=targets)


@course_page(Right.MANAGE)
def send_all(request: UserRequest, course: Course) -> HttpResponse:
    targets = [(name, target, (), None) for name, target in _targets(course)]
    return render_in(course, request, "web/quizzes/send_all.html", targets=targets)


@course_page(Right.MANAGE)
@require_POST
def download(request: UserRequest, course: Course, quiz_id: UUID | None = None) -> FileResponse:
    target = text(request.POST, "format")
    if quiz_id:
        made = exports.export_quiz(quizzes.quiz_for(course, quiz_id), target, by=request.user)
    else:
        made = exports.export_all(course, target, by=request.user)
    messages.success(request, f"Downloaded {made.name}, with {counted(made.report.written, 'question')}.")
    for note in made.report.notes:
        messages.warning(request, note)
    return FileResponse(
        made.file,
        as_attachment=True,
        filename=made.name,
        content_type=made.report.media_type,
        headers={"X-File-Name": quote(made.name)},
    )


def _targets(course: Course) -> list[tuple[str, Target]]:
    """The formats, starting with that of the course's own LMS."""
    families = lms_families(course)
    return sorted(TARGETS.items(), key=lambda each: each[0] not in families)
