"""The record of practice. It leaves out what students typed, their resume codes and the class links."""

from django.contrib import admin

from qgplatform.admin.base import ListAdmin, ReadOnlyAdmin
from qgplatform.admin.home import site
from questions.practice.models import Answer, ClassSetup, Flag, Opening, Report, Run


@admin.register(Opening, site=site)
class OpeningAdmin(ListAdmin):
    list_display = ["module", "course_class", "course_class__course", "opens_on"]
    list_select_related = ["course_class__course"]
    search_fields = ["module", "course_class__title", "course_class__course__title"]
    autocomplete_fields = ["course_class"]


@admin.register(ClassSetup, site=site)
class ClassSetupAdmin(ReadOnlyAdmin):
    list_display = ["course_class", "course_class__course", "has_link", "time_zone"]
    fields = ["course_class", "time_zone"]
    list_select_related = ["course_class__course"]
    search_fields = ["course_class__title", "course_class__course__title"]
    ordering = ["-course_class__created_at"]

    @admin.display(boolean=True)
    def has_link(self, setup: ClassSetup) -> bool:
        return bool(setup.link_token)


@admin.register(Run, site=site)
class RunAdmin(ReadOnlyAdmin):
    list_display = ["started_at", "user", "course_class", "__str__", "quiz", "finished_at"]
    fields = ["user", "course_class", "quiz", "finished_at"]
    list_select_related = ["user", "course_class", "quiz"]
    search_fields = ["user__name", "course_class__title", "quiz__title"]


@admin.register(Answer, site=site)
class AnswerAdmin(ReadOnlyAdmin):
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


@admin.register(Report, site=site)
class ReportAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "version", "note", "is_open"]
    fields = ["note", "is_open"]
    list_filter = ["is_open"]
    list_select_related = ["version"]


@admin.register(Flag, site=site)
class FlagAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "version", "version__question__course", "cause", "evidence"]
    fields = ["version", "cause", "evidence"]
    list_filter = ["cause"]
    list_select_related = ["version__question__course"]
    search_fields = ["version__question__course__title"]
