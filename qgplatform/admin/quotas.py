from typing import Any

from django.contrib import admin
from django.db.models import F, Sum
from django.http import HttpRequest, HttpResponse

from qgplatform.admin.base import ListAdmin, ReadOnlyAdmin
from qgplatform.admin.home import site
from questions.courses.models import Course, Quota, Usage

LIMITS = ("questions", "model_minutes", "upload_mb")
HOW_LIMITS_WORK = "An empty limit means none. A course's own quota replaces the whole of the site's."


@admin.display(description="Month", ordering="month")
def month_of(usage: Usage) -> str:
    return str(usage)


@admin.display(description="Minutes of the model", ordering="model_seconds")
def minutes_of(usage: Usage) -> str:
    return f"{usage.model_seconds / 60:,.1f}"


class QuotaInline(admin.StackedInline[Quota, Course]):
    model = Quota
    fieldsets = [(None, {"fields": LIMITS, "description": HOW_LIMITS_WORK})]
    extra = 0


class UsageInline(admin.TabularInline[Usage, Course]):
    model = Usage
    fields = readonly_fields = ("questions", minutes_of)  # type: ignore[assignment]
    ordering = ["-month"]
    can_delete = False
    max_num = 0


@admin.register(Quota, site=site)
class QuotaAdmin(ListAdmin):
    list_display = ["applies_to", *LIMITS]
    list_select_related = ["course"]
    search_fields = ["course__title"]
    ordering = [F("course__title").asc(nulls_first=True)]
    autocomplete_fields = ["course"]
    fieldsets = [(None, {"fields": ["course", *LIMITS], "description": HOW_LIMITS_WORK})]
    empty_value_display = "No limit"

    def applies_to(self, quota: Quota) -> str:
        return str(quota.course or "Every course with no quota of its own")


@admin.register(Usage, site=site)
class UsageAdmin(ReadOnlyAdmin):
    list_display = [month_of, "course", "questions", minutes_of]
    list_display_links = None
    list_select_related = ["course"]
    search_fields = ["course__title"]
    date_hierarchy = "month"
    ordering = ["-month", "-model_seconds"]
    change_list_template = "admin/usage.html"

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        # A bad filter is answered by a redirect, which has no list.
        if "cl" in (context := getattr(response, "context_data", {})):
            context["total"] = context["cl"].queryset.aggregate(
                written=Sum("questions", default=0), minutes=Sum("model_seconds", default=0) / 60
            )
        return response
