"""The admin site and its first page."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone

from lti.models import Deployment, Grade
from qgplatform.admin.base import list_url
from questions.courses.api.quotas import this_month
from questions.courses.models import Usage
from questions.jobs.model_reports import model_in_use
from questions.jobs.models import OPEN, Job, State

GROUPS = {
    "Courses and people": ["Course", "CourseClass", "Membership", "User"],
    "Work": ["Job", "ModelReport", "Quota", "Usage"],
    "The record": ["Review", "Event", "LogEntry"],
    "LMS connections": ["Registration", "ApiKey", "Context", "Grade"],
    "Practice": ["ClassSetup", "Opening", "Run", "Answer", "Report", "Flag"],
    "Rating studies": ["Study", "Rater"],
}
MENU_NAMES = {
    "ModelReport": "The model",
    "Review": "Approvals and edits",
    "Event": "Pushes, access and erasures",
    "LogEntry": "Other changes made here",
    "ApiKey": "Canvas API keys",
}
FAILURES_SHOWN_FOR = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Figure:
    label: str
    number: int
    url: str
    is_trouble: bool = False


class Site(admin.AdminSite):
    site_header = site_title = "QG Platform"
    index_title = "Administration"
    index_template = "admin/home.html"

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        context = {"figures": _figures(), "in_use": model_in_use(), "retention_days": settings.RETENTION_DAYS}
        return super().index(request, context)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """By what an administrator does, and not by the app that a model lives in."""
        apps = super().get_app_list(request, app_label)
        if app_label:
            return apps
        pages = {page["object_name"]: page for app in apps for page in app["models"]}
        for model, name in MENU_NAMES.items():
            pages.get(model, {}).update(name=name)
        return [
            {"name": name, "app_label": f"group-{number}", "app_url": shown[0]["admin_url"], "models": shown}
            for number, (name, members) in enumerate(GROUPS.items())
            if (shown := [pages[member] for member in members if member in pages])
        ]

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """The site has one sign-in page, which limits guessing."""
        if request.user.is_authenticated:
            raise PermissionDenied("Only administrators can open this page.")
        return redirect_to_login(request.GET.get("next", reverse("admin:index")))

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """Django's own page would neither limit guessing nor replace the recovery code."""
        return redirect("web:account")


site = Site()


def _figures() -> list[Figure]:
    since, month = timezone.now() - FAILURES_SHOWN_FOR, this_month()
    used = Usage.objects.filter(month=month).aggregate(
        written=Sum("questions", default=0), seconds=Sum("model_seconds", default=0)
    )
    troubles = [
        (
            "jobs failed in the last 7 days",
            Job.objects.filter(state=State.FAILED, created_at__gte=since),
            list_url("jobs_job", state__exact=State.FAILED, created_at__gte=since),
        ),
        (
            "grades that an LMS refused",
            Grade.objects.filter(state=Grade.State.FAILED),
            list_url("lti_grade", state__exact=Grade.State.FAILED),
        ),
        (
            "LMS deployments switched off",
            Deployment.objects.filter(is_active=False),
            list_url("lti_registration"),
        ),
    ]
    open_jobs = Job.objects.filter(state__in=OPEN).count()
    usage = list_url("courses_usage", month__year=month.year, month__month=month.month)
    return [
        Figure("jobs waiting or running", open_jobs, list_url("jobs_job", state__in=",".join(OPEN))),
        *(Figure(label, number := rows.count(), url, is_trouble=number > 0) for label, rows, url in troubles),
        Figure("questions written this month", used["written"], usage),
        Figure("minutes of the model this month", round(used["seconds"] / 60), usage),
    ]
