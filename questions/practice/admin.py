"""The record of practice. It leaves out what students typed, their resume codes and the class links."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from questions.bank.admin import RecordAdmin
from questions.practice.models import Answer, ClassSetup, Flag, Opening, Report, Run


class ErasableAdmin(RecordAdmin):
    """Django refuses to delete a user or a class unless all that goes with it may be deleted."""

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser


@admin.register(Opening)
class OpeningAdmin(admin.ModelAdmin[Opening]):
    list_display = ["module", "course_class", "course_class__course", "opens_on"]
    list_select_related = ["course_class__course"]
    search_fields = ["module", "course_class__title", "course_class__course__title"]
    raw_id_fields = ["course_class"]


@admin.register(ClassSetup)
class ClassSetupAdmin(ErasableAdmin):
    list_display = ["course_class", "course_class__course", "has_link", "time_zone"]
    fields = ["course_class", "time_zone"]
    list_select_related = ["course_class__course"]
    search_fields = ["course_class__title", "course_class__course__title"]
    ordering = ["-course_class__created_at"]

    @admin.display(boolean=True)
    def has_link(self, setup: ClassSetup) -> bool:
        return bool(setup.link_token)


@admin.register(Run)
class RunAdmin(ErasableAdmin):
    list_display = ["started_at", "user", "course_class", "__str__", "quiz", "finished_at"]
    fields = ["user", "course_class", "quiz", "finished_at"]
    list_select_related = ["user", "course_class", "quiz"]
    search_fields = ["user__name", "course_class__title", "quiz__title"]


@admin.register(Answer)
class AnswerAdmin(ErasableAdmin):
    list_display = [
        "created_at",
        "attempt__run__user",
        "attempt__version",
        "number",
        "correct",
        "counts",
        "appeal",
    ]
    fields = ["number", "correct", "counts", "appeal"]
    list_filter = ["counts", "appeal"]
    list_select_related = ["attempt__run__user", "attempt__version"]
    search_fields = ["attempt__run__user__name", "attempt__run__course_class__title"]


@admin.register(Report)
class ReportAdmin(ErasableAdmin):
    list_display = ["created_at", "version", "note", "is_open"]
    fields = ["note", "is_open"]
    list_filter = ["is_open"]
    list_select_related = ["version"]


@admin.register(Flag)
class FlagAdmin(ErasableAdmin):
    list_display = ["created_at", "version", "version__question__course", "cause", "evidence"]
    fields = ["version", "cause", "evidence"]
    list_filter = ["cause"]
    list_select_related = ["version__question__course"]
    search_fields = ["version__question__course__title"]
