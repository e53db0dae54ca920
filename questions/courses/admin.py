from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import Count, Model, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from questions.courses.api import courses
from questions.courses.models import Course, CourseClass, Membership


def _members_link(field: str, row: Course | CourseClass) -> str:
    url = reverse("admin:courses_membership_changelist")
    return format_html('<a href="{}?{}={}">{}</a>', url, field, row.pk, getattr(row, "member_count", 0) or 0)


def _member_count(field: str) -> Subquery:
    # A subquery counts for the rows on the page alone; a join would count for every course.
    members = Membership.objects.filter(**{field: OuterRef("pk")}).values(field).annotate(number=Count("pk"))
    return Subquery(members.values("number"))


@admin.register(Course)
class CourseAdmin(admin.ModelAdmin[Course]):
    list_display = ["__str__", "members", "created_at"]
    search_fields = ["title", "id", "classes__title"]
    ordering = ["-created_at"]
    readonly_fields = ["id", "members", "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Course]:
        return super().get_queryset(request).annotate(member_count=_member_count("course"))

    def members(self, course: Course) -> str:
        return _members_link("course", course)

    def save_model(self, request: HttpRequest, obj: Course, form: Any, change: bool) -> None:
        # Saving every field could undo an import that finished a moment ago.
        obj.save(update_fields=form.changed_data if change else None)

    def get_deleted_objects(
        self, objs: Sequence[Model] | QuerySet[Model], request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Django would list every passage and version, which takes minutes for a large bank."""
        doomed = [
            f"{course}, with all its content, questions, quizzes, classes and answers" for course in objs
        ]
        return doomed, {"courses": len(doomed)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Course) -> None:
        courses.delete_course(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Course]) -> None:
        for course in queryset:
            courses.delete_course(course)


@admin.register(CourseClass)
class ClassAdmin(admin.ModelAdmin[CourseClass]):
    list_display = ["title", "course", "members", "created_at"]
    list_select_related = ["course"]
    search_fields = ["title", "course__title"]
    ordering = ["-created_at"]
    autocomplete_fields = ["course"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CourseClass]:
        return super().get_queryset(request).annotate(member_count=_member_count("course_class"))

    def get_readonly_fields(self, request: HttpRequest, obj: CourseClass | None = None) -> list[str]:
        """Its members, pushes and answers all belong to the course that it has."""
        return ["course", "members"] if obj else []

    def members(self, course_class: CourseClass) -> str:
        return _members_link("course_class", course_class)


@admin.register(Membership)
class MembershipAdmin(admin.ModelAdmin[Membership]):
    list_display = ["user", "role", "course", "course_class", "from_launch"]
    list_filter = ["role", "from_launch"]
    list_select_related = ["user", "course", "course_class"]
    search_fields = ["user__name", "user__username", "user__email", "course__title", "course_class__title"]
    autocomplete_fields = ["user", "course", "course_class"]
