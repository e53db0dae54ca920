"""The model that the workers use, and a test of it."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from qgplatform.admin.base import ReadOnlyAdmin
from qgplatform.admin.home import site
from questions.jobs import model_reports
from questions.jobs.models import ModelReport, State

OUTCOMES = {
    State.QUEUED: "Test asked for",
    State.RUNNING: "Test begun",
    State.DONE: "Test passed",
    State.FAILED: "Test failed",
}


@admin.register(ModelReport, site=site)
class ModelReportAdmin(ReadOnlyAdmin):
    list_display = fields = ("created_at", "outcome", "model_name", "endpoint", "worker", "message")
    list_display_links = None
    change_list_template = "admin/model.html"

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if request.method == "POST":
            if not request.user.has_perm("jobs.add_modelreport"):
                raise PermissionDenied
            model_reports.ask_for_test()
            return redirect(request.path)
        test = model_reports.last_test()
        context = {"title": "The model", "in_use": model_reports.model_in_use(), "test": test}
        return super().changelist_view(request, context)

    def outcome(self, report: ModelReport) -> str:
        return OUTCOMES[State(report.state)] if report.is_test else "Worker started"

    @admin.display(description="Model")
    def model_name(self, report: ModelReport) -> str:
        return report.model
