"""What the admin's pages share."""

from collections.abc import Iterable, Sequence
from typing import Any, cast
from urllib.parse import urlencode

from django.contrib import admin
from django.db.models import F, Func, Model, QuerySet, Subquery
from django.http import FileResponse, Http404, HttpRequest
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_POST

from questions.accounts.models import User


def administrator(request: HttpRequest) -> User:
    return cast(User, request.user)


def list_url(page: str, **filters: object) -> str:
    return f"{reverse(f'admin:{page}_changelist')}?{urlencode(filters)}".removesuffix("?")


def link(url: str, text: object) -> str:
    return format_html('<a href="{}">{}</a>', url, text)


def links(pages: Iterable[tuple[str, str]]) -> str:
    return format_html_join(" · ", "{}", ([link(url, text)] for url, text in pages))


def count_of(rows: QuerySet[Any]) -> Subquery:
    """As a subquery, since several joins would multiply each other's rows."""
    return Subquery(rows.order_by().values(number=Func(F("pk"), function="COUNT")))


class ListAdmin(admin.ModelAdmin[Any]):
    """Stays quick with very many rows."""

    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    linked_by: Sequence[str] = ()
    """Filters that other pages put in their links to this list."""

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        return lookup in self.linked_by or super().lookup_allowed(lookup, value, request)


class UneditableAdmin(ListAdmin):
    """For rows that only the site writes. They can still be deleted."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyAdmin(UneditableAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ErasingAdmin(ListAdmin):
    """Deleting goes through ``qgplatform.privacy``, which also puts it on the record."""

    def erase(self, obj: Any, by: User) -> None:
        raise NotImplementedError

    def consequences(self, obj: Any) -> list[str]:
        raise NotImplementedError

    def get_deleted_objects(
        self, objs: Sequence[Model] | QuerySet[Model], request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Django would list every passage and answer, which takes minutes for a large course."""
        listed = [part for obj in objs for part in (str(obj), self.consequences(obj))]
        return listed, {str(self.opts.verbose_name_plural): len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.erase(obj, administrator(request))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for obj in queryset:
            self.delete_model(request, obj)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """Django's log would keep the name of what was erased."""


class ExportingAdmin(ErasingAdmin):
    change_form_template = "admin/exportable.html"

    def export(self, obj: Any, by: User) -> FileResponse:
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        @self.admin_site.admin_view
        @require_POST
        def download(request: HttpRequest, object_id: str) -> Any:
            obj = self.get_object(request, object_id) if self.has_change_permission(request) else None
            if obj is None:
                raise Http404
            return self.export(obj, administrator(request))

        name = f"{self.opts.app_label}_{self.opts.model_name}_export"
        return [path("<path:object_id>/export/", download, name=name), *super().get_urls()]
