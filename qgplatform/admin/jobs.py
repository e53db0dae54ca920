from collections.abc import Callable

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from qgplatform.admin.base import ReadOnlyAdmin, administrator
from qgplatform.admin.home import site
from questions.accounts.models import User
from questions.core.errors import UserError
from questions.jobs import api
from questions.jobs.models import Job, State, Work


class WorkInHandOrInTrouble(admin.TabularInline[Work, Job]):
    model = Work
    verbose_name_plural = "Work that is running, or has gone wrong"
    fields = readonly_fields = ("state", "worker", "lease_ends", "not_before", "retries", "crashes", "error")
    can_delete = False
    max_num = 0

    def get_queryset(self, request: HttpRequest) -> QuerySet[Work]:
        rows = super().get_queryset(request)
        return rows.filter(state=State.RUNNING) | rows.exclude(error="", crashes=0)


@admin.register(Job, site=site)
class JobAdmin(ReadOnlyAdmin):
    """A job changes only through the actions, which keep its rows in step."""

    list_display = ["created_at", "kind", "course", "requested_by", "state", "progress", "message"]
    list_filter = ["state", "kind", "created_at"]
    list_select_related = ["course", "requested_by"]
    search_fields = ["=id", "course__title", "requested_by__name", "message"]
    search_help_text = "By course, person or message, or by the id that the log gives."
    ordering = ["-created_at"]
    fields = (
        *("id", "kind", "course", "requested_by", "state", "now", "progress", "message"),
        *("created_at", "served_at", "expected_at", "finished_at", "payload"),
    )
    inlines = [WorkInHandOrInTrouble]
    actions = ["retry", "cancel"]
    change_form_template = "admin/job.html"

    def has_steer_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("jobs.change_job")

    def now(self, job: Job) -> str:
        return api.waiting_note(job) or job.stage

    def progress(self, job: Job) -> str:
        return f"{job.done} of {job.wanted}" if job.wanted else ""

    @admin.action(description="Try the selected jobs again", permissions=["steer"])
    def retry(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        self._apply(api.retry, request, jobs, "Queued again")

    @admin.action(description="Cancel the selected jobs", permissions=["steer"])
    def cancel(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        self._apply(api.cancel, request, jobs.filter(finished_at=None), "Cancelled")

    def _apply(
        self, action: Callable[[Job, User], None], request: HttpRequest, jobs: QuerySet[Job], outcome: str
    ) -> None:
        changed = 0
        for job in jobs:
            try:
                action(job, administrator(request))
                changed += 1
            except UserError as error:
                self.message_user(request, f"{job}: {error}", messages.WARNING)
        self.message_user(request, f"{outcome}: {changed}.")
