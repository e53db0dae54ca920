"""Rating studies and their raters. Answers, origins and links stay out of sight, so a study stays blind."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet
from django.http import HttpRequest

from qgplatform.admin.base import ErasingAdmin, UneditableAdmin, count_of, link, list_url
from qgplatform.admin.home import site
from questions.accounts.models import User
from questions.courses.models import Deed
from questions.studies.api import raters, studies
from questions.studies.models import Rater, Rating, Study


@admin.register(Study, site=site)
class StudyAdmin(UneditableAdmin, ErasingAdmin):
    list_display = ["title", "course", "design", "size", "people", "created_at", "closed_at"]
    fields = ["title", "course", "design", "seed", "size", "people", "created_by", "created_at", "closed_at"]
    list_filter = ["design"]
    ordering = ["-created_at"]
    list_select_related = ["course"]
    search_fields = ["title", "course__title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Study]:
        return Study.objects.annotate(
            item_count=Count("items"),
            rater_count=count_of(Rater.objects.filter(study=OuterRef("pk"))),
        )

    def size(self, study: Any) -> int:
        return int(study.item_count)

    @admin.display(description="raters")
    def people(self, study: Any) -> str:
        return link(list_url("studies_rater", study=study.pk), study.rater_count)

    def consequences(self, obj: Study) -> list[str]:
        return ["Its sample, its raters and all their ratings"]

    def erase(self, obj: Study, by: User) -> None:
        studies.delete(obj)
        obj.course.events.create(user=by, deed=Deed.ERASE, detail=f"The study “{obj}”.")


@admin.register(Rater, site=site)
class RaterAdmin(UneditableAdmin, ErasingAdmin):
    """Most raters have no account, so this is where one is erased."""

    list_display = ["__str__", "study", "study__course", "rated", "expires_at"]
    fields = ["name", "user", "study", "rated", "link_from", "expires_at"]
    list_select_related = ["user", "study__course"]
    search_fields = ["name", "user__name", "study__title", "study__course__title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Rater]:
        return Rater.objects.annotate(rating_count=count_of(Rating.objects.filter(rater=OuterRef("pk"))))

    def rated(self, rater: Any) -> int:
        return int(rater.rating_count)

    def consequences(self, obj: Rater) -> list[str]:
        return ["Their name, link, ratings and notes"]

    def erase(self, obj: Rater, by: User) -> None:
        raters.remove(obj.study, obj.pk)
        obj.study.course.events.create(
            user=by, deed=Deed.ERASE, detail=f"A rater of the study “{obj.study}”."
        )
