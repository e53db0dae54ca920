"""An instructor's pages: drawing a sample, inviting raters, closing the rating and reading the report."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import optional, required, text, texts, values
from qgplatform.web.responses import render_in, site_is_local
from questions.accounts.api import link_to
from questions.core.errors import UserError
from questions.core.rating.designs import Design
from questions.core.rating.sheet import AUTHORS
from questions.courses.api.access import Right
from questions.courses.models import Course
from questions.studies.api import raters, results, sampling, spreadsheet, studies
from questions.studies.models import Study


@course_page(Right.MANAGE)
def study_list(request: UserRequest, course: Course) -> HttpResponse:
    found = studies.studies_of(course)
    return render_in(course, request, "web/studies/list.html", studies=found, designs=list(Design))


@course_page(Right.MANAGE)
def start(request: UserRequest, course: Course) -> HttpResponse:
    design, sent, error = optional(request.GET, "design", Design) or Design.RUBRIC, request.POST, None
    if request.method == "POST":
        try:
            study = studies.start(
                course,
                by=request.user,
                title=text(sent, "title"),
                design=design,
                origins=texts(sent, "origin"),
                size=required(sent, "size", int),
                seed=required(sent, "seed", int),
                runs=values(sent, "run", UUID),
            )
        except UserError as refusal:
            error = refusal
        else:
            return redirect("studies:study", course.pk, study.pk)
    available = sampling.available(course, design)
    # The course's own questions may be from graded quizzes, so raters see them only on request.
    ticked = texts(sent, "origin") if error else available.keys() - {AUTHORS}
    return render_in(
        course,
        request,
        "web/studies/start.html",
        design=design,
        available=available,
        has_any=any(available.values()),
        ticked=ticked,
        runs=sampling.runs_of(course, design),
        ticked_runs=texts(sent, "run"),
        default_size=studies.DEFAULT_SIZE,
        largest_size=studies.LARGEST_SIZE,
        error=error,
    )


@course_page(Right.MANAGE)
def study_page(request: UserRequest, course: Course, study_id: UUID) -> HttpResponse:
    """A POST invites a rater, whose link is shown this once."""
    study = studies.study_for(course, study_id)
    if request.method != "POST":
        return _show(request, study)
    try:
        rater, secret = raters.invite(study, text(request.POST, "name"), by=request.user)
    except UserError as error:
        return _show(request, study, error=error)
    return _show(request, study, invited=rater, link=link_to("studies:overview", secret))


@course_page(Right.MANAGE)
@require_POST
def renew_link(request: UserRequest, course: Course, study_id: UUID, rater_id: int) -> HttpResponse:
    study = studies.study_for(course, study_id)
    rater, secret = raters.renew_link(study, rater_id, by=request.user)
    return _show(request, study, invited=rater, link=link_to("studies:overview", secret))


@course_page(Right.MANAGE)
@require_POST
def rate_it(request: UserRequest, course: Course, study_id: UUID) -> HttpResponse:
    return redirect("studies:overview", raters.join(studies.study_for(course, study_id), request.user))


@course_page(Right.MANAGE)
@require_POST
def remove_rater(request: UserRequest, course: Course, study_id: UUID, rater_id: int) -> HttpResponse:
    raters.remove(studies.study_for(course, study_id), rater_id)
    messages.success(request, "The rater and their ratings are removed, and their link no longer works.")
    return redirect("studies:study", course.pk, study_id)


@course_page(Right.MANAGE)
@require_POST
def close(request: UserRequest, course: Course, study_id: UUID) -> HttpResponse:
    studies.close(studies.study_for(course, study_id))
    return redirect("studies:study", course.pk, study_id)


@course_page(Right.MANAGE)
@require_POST
def delete(request: UserRequest, course: Course, study_id: UUID) -> HttpResponse:
    study = studies.study_for(course, study_id)
    studies.delete(study)
    messages.success(request, f"“{study}” is deleted.")
    return redirect("studies:list", course.pk)


@course_page(Right.MANAGE)
def report(request: UserRequest, course: Course, study_id: UUID) -> HttpResponse:
    study = studies.study_for(course, study_id)
    found, models = results.report(study), studies.models_of(study)
    return render_in(course, request, "web/studies/report.html", study=study, report=found, models=models)


@course_page(Right.MANAGE)
def download(request: UserRequest, course: Course, study_id: UUID) -> FileResponse:
    file = spreadsheet.as_csv(studies.study_for(course, study_id))
    return FileResponse(file, as_attachment=True, filename="ratings.csv")


def _show(request: UserRequest, study: Study, **context: Any) -> HttpResponse:
    sample, people = studies.sample_of(study), raters.raters_of(study)
    rated = [rater.rated for rater in people]
    differences, size = results.differences(study), sum(sample.values())
    return render_in(
        study.course,
        request,
        "web/studies/study.html",
        study=study,
        sample=sample,
        size=size,
        raters=people,
        has_ratings=any(rated),
        unfinished=sum(count < size for count in rated),
        differences=len(differences),
        settled=sum(differences.values()),
        link_days=raters.LINK_LIFETIME.days,
        is_local=site_is_local(),
        **context,
    )
