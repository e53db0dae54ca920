from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import FileResponse, HttpRequest
from django.template.defaultfilters import pluralize
from django.utils.text import slugify

from qgplatform.admin.base import ErasingAdmin, ExportingAdmin, count_of, link, links, list_url
from qgplatform.admin.home import site
from qgplatform.admin.quotas import QuotaInline, UsageInline
from qgplatform.privacy import erasure, export, holdings
from questions.accounts.models import User
from questions.bank.models import Question
from questions.courses.api.quotas import this_month
from questions.courses.models import Course, CourseClass, Membership, Role, Usage
from questions.practice.models import Answer


def _members(place: str) -> Subquery:
    return count_of(Membership.objects.filter(**{place: OuterRef("pk")}))


def _answers_and_accounts(place: Course | CourseClass, answers: QuerySet[Answer]) -> list[str]:
    number, people = answers.count(), len(holdings.people_in(place))
    return [
        f"{number:,} answer{pluralize(number)} that students gave",
        f"The accounts of any of its {people:,} member{pluralize(people)} who have nothing else here",
    ]


@admin.register(Course, site=site)
class CourseAdmin(ExportingAdmin):
    list_display = ["course", "instructors", "members", "questions", "written_this_month", "created_at"]
    search_fields = ["title"]
    search_help_text = "By title or id, a class's title, or an instructor's name."
    ordering = ["-created_at"]
    readonly_fields = ["id", "created_at", "instructors", "see_also"]
    inlines = [QuotaInline, UsageInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Course]:
        used = Usage.objects.filter(course=OuterRef("pk"), month=this_month())
        teaching = Membership.objects.filter(role=Role.INSTRUCTOR).select_related("user").order_by("pk")
        return (
            Course.objects.annotate(
                member_count=_members("course"),
                question_count=count_of(Question.objects.filter(course=OuterRef("pk"))),
                written=Coalesce(Subquery(used.values("questions")), 0),
            )
            .prefetch_related(Prefetch("memberships", teaching, to_attr="teaching"))
            .order_by(*self.ordering)
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Course], search_term: str
    ) -> tuple[QuerySet[Course], bool]:
        for word in search_term.split():
            teaching = Membership.objects.filter(role=Role.INSTRUCTOR, user__name__icontains=word)
            queryset = queryset.filter(
                Q(title__icontains=word)
                | Q(pk__iexact=word)
                | Q(pk__in=CourseClass.objects.filter(title__icontains=word).values("course"))
                | Q(pk__in=teaching.values("course"))
            )
        return queryset, False

    def get_readonly_fields(self, request: HttpRequest, obj: Course | None = None) -> Any:
        return self.readonly_fields if obj else []

    @admin.display(ordering="title")
    def course(self, course: Course) -> str:
        return str(course)

    def instructors(self, course: Any) -> str:
        return ", ".join(map(str, dict.fromkeys(each.user for each in course.teaching))) or "None"

    @admin.display(ordering="member_count")
    def members(self, course: Any) -> str:
        return link(list_url("courses_membership", course=course.pk), course.member_count)

    @admin.display(ordering="question_count")
    def questions(self, course: Any) -> str:
        return f"{course.question_count:,}"

    @admin.display(ordering="written")
    def written_this_month(self, course: Any) -> str:
        return f"{course.written:,}"

    def see_also(self, course: Course) -> str:
        return links(
            [
                (list_url("courses_membership", course=course.pk), "Members"),
                (list_url("courses_courseclass", course=course.pk), "Classes"),
                (list_url("jobs_job", course=course.pk), "Jobs"),
                (list_url("bank_review", question__course=course.pk), "Who approved what"),
                (list_url("courses_event", course=course.pk), "Who sent what"),
            ]
        )

    def save_model(self, request: HttpRequest, obj: Course, form: Any, change: bool) -> None:
        # Saving every field could undo an import that finished a moment ago.
        obj.save(update_fields=form.changed_data if change else None)

    def export(self, obj: Course, by: User) -> FileResponse:
        name = f"course-{slugify(obj.title)[:60] or obj.pk}.zip"
        return FileResponse(export.export_course(obj, by=by), as_attachment=True, filename=name)

    def erase(self, obj: Course, by: User) -> None:
        erasure.erase_course(obj, by=by)

    def consequences(self, obj: Course) -> list[str]:
        number = obj.questions.count()
        return [
            f"Its content, files, quizzes, classes, record and {number:,} question{pluralize(number)}",
            *_answers_and_accounts(obj, Answer.objects.filter(attempt__run__course_class__course=obj)),
        ]


@admin.register(CourseClass, site=site)
class ClassAdmin(ErasingAdmin):
    list_display = ["title", "course", "members", "created_at"]
    list_select_related = ["course"]
    search_fields = ["title", "course__title"]
    ordering = ["-created_at"]
    autocomplete_fields = ["course"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CourseClass]:
        return CourseClass.objects.annotate(member_count=_members("course_class"))

    def get_readonly_fields(self, request: HttpRequest, obj: CourseClass | None = None) -> list[str]:
        """Its members, pushes and answers all belong to the course that it has."""
        return ["course", "members"] if obj else []

    def members(self, course_class: Any) -> str:
        return link(list_url("courses_membership", course_class=course_class.pk), course_class.member_count)

    def erase(self, obj: CourseClass, by: User) -> None:
        erasure.erase_class(obj, by=by)

    def consequences(self, obj: CourseClass) -> list[str]:
        return _answers_and_accounts(obj, Answer.objects.filter(attempt__run__course_class=obj))
