"""Where an administrator enters Canvas's API developer key."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from lti.canvas import oauth
from lti.canvas.models import ApiKey, Grant
from lti.canvas.routes import scopes
from qgplatform.admin.base import ListAdmin, count_of
from qgplatform.admin.home import site


class ApiKeyForm(forms.ModelForm[ApiKey]):
    secret = forms.CharField(
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        required=False,
        help_text="Stored encrypted and never shown. Leave it empty to keep the stored one.",
    )

    def clean_secret(self) -> str:
        if secret := self.cleaned_data["secret"] or self.instance.secret:
            return str(secret)
        raise forms.ValidationError("Enter the key's secret, which Canvas shows under “Show Key”.")


@admin.register(ApiKey, site=site)
class ApiKeyAdmin(ListAdmin):
    form = ApiKeyForm
    list_display = ["name", "url", "registration", "connected_instructors"]
    list_select_related = ["registration"]
    search_fields = ["name", "url"]
    fieldsets = [
        ("To enter in Canvas", {"fields": ["redirect_uri", "scopes", "new_quizzes_scopes"]}),
        ("From Canvas", {"fields": ["name", "url", "client_id", "secret"]}),
        ("Use", {"fields": ["registration", "new_quizzes", "allow_private_addresses"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ApiKey]:
        return ApiKey.objects.annotate(grant_count=count_of(Grant.objects.filter(key=OuterRef("pk"))))

    def get_readonly_fields(self, request: HttpRequest, obj: ApiKey | None = None) -> list[str]:
        # A new address would be sent the secret and the instructors' tokens.
        return ["redirect_uri", "scopes", "new_quizzes_scopes", *(["url"] if obj else [])]

    def has_view_permission(self, request: HttpRequest, obj: ApiKey | None = None) -> bool:
        # Django's read-only page prints every field, the secret included.
        return self.has_change_permission(request, obj)

    @admin.display(description="Redirect URI")
    def redirect_uri(self, _: ApiKey) -> str:
        return oauth.redirect_uri()

    def scopes(self, _: ApiKey) -> str:
        return _lines(scopes(new_quizzes=False))

    @admin.display(description="Further scopes for New Quizzes")
    def new_quizzes_scopes(self, _: ApiKey) -> str:
        return _lines([each for each in scopes(new_quizzes=True) if each not in scopes(new_quizzes=False)])

    def connected_instructors(self, key: Any) -> int:
        return int(key.grant_count)


def _lines(lines: list[str]) -> str:
    return format_html_join("", "<code>{}</code><br>", ([line] for line in lines))
