from django.contrib import admin
from django.contrib.auth import admin as _registers_groups  # noqa: F401
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from questions.accounts import api
from questions.accounts.models import ApiToken, User

# Rights in a course come from membership, and every administrator may do everything here.
admin.site.unregister(Group)


class TokenInline(admin.TabularInline[ApiToken, User]):
    model = ApiToken
    readonly_fields = ["name", "created_at"]

    def has_add_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = ["__str__", "email", "teaches", "is_superuser", "is_active", "last_login"]
    list_filter = ["teaches", "is_superuser", "is_active"]
    search_fields = ["name", "username", "email"]
    ordering = ["-pk"]
    fields = ["name", "email", "teaches", "is_superuser", "is_active", "username", "last_login", "created_at"]
    readonly_fields = ["username", "last_login", "created_at"]
    inlines = [TokenInline]
    actions = ["make_sign_in_links"]

    def save_model(self, request: HttpRequest, obj: User, form: "ModelForm[User]", change: bool) -> None:
        obj.is_staff = obj.is_superuser
        if not change:
            obj.set_unusable_password()
        obj.save()

    @admin.action(description="Make a one-time sign-in link", permissions=["change"])
    def make_sign_in_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        links = {user: api.link_to("web:link", api.make_sign_in_link(user)) for user in users}
        # A page and not a message, which would leave the link in a cookie or the session table.
        context = {**self.admin_site.each_context(request), "title": "Sign-in links", "links": links}
        return render(request, "accounts/sign_in_links.html", context)
