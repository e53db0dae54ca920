from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.forms import ModelForm
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import get_text_list

from qgplatform.admin.base import ExportingAdmin, ListAdmin, administrator, links, list_url
from qgplatform.admin.home import site
from qgplatform.privacy import erasure, export
from questions.accounts import api
from questions.accounts.models import ApiToken, User
from questions.courses.api.people import put_on_record
from questions.courses.models import Course, Deed, Event, Membership, Role


class OnTheRecord(ListAdmin):
    """Changes to people go to our record. Django's log would keep their names after they are erased."""

    def note(self, request: HttpRequest, obj: User | Membership, what: str) -> None:
        by = administrator(request)
        if isinstance(obj, User):
            Event.objects.create(user=by, deed=Deed.ACCESS, subject=obj, detail=f"{what} the account.")
        else:
            put_on_record(obj, what, by=by)

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        self.note(request, obj, "Added")

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        fields = [f"“{name}”" for part in message for name in part.get("changed", {}).get("fields", ())]
        if message:
            self.note(request, obj, f"Changed {get_text_list(fields, 'and') or 'the API tokens'} of")

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        obj = self.get_object(request, object_id)
        if obj is None:
            raise Http404
        return redirect(list_url("courses_event", subject=obj.pk if isinstance(obj, User) else obj.user_id))


class UserForm(ModelForm[User]):
    class Meta:
        labels = {"is_superuser": "Administrator"}
        help_texts = {
            "is_superuser": "May do everything on these pages, and can no longer come in from an LMS."
        }


class TokenInline(admin.TabularInline[ApiToken, User]):
    model = ApiToken
    readonly_fields = ["name", "created_at"]
    max_num = 0


@admin.register(User, site=site)
class UserAdmin(ExportingAdmin, OnTheRecord):
    list_display = ["person", "email", "teaches", "is_superuser", "is_active", "last_login"]
    list_filter = ["teaches", "is_superuser", "is_active"]
    search_fields = ["name", "username", "email", "=lms_identity__sub"]
    search_help_text = "By name, username, e-mail, or the id that their LMS has for them."
    ordering = ["-pk"]
    fields = ["name", "email", "teaches", "is_superuser", "is_active"]
    readonly_fields = ["signs_in", "last_login", "created_at", "see_also"]
    inlines = [TokenInline]
    actions = ["make_sign_in_links"]
    form = UserForm

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        return [*self.fields, *(self.readonly_fields if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """Nobody can lock themselves out, so the site always keeps an administrator."""
        return [*self.readonly_fields, *(["is_superuser", "is_active"] if obj == request.user else [])]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return obj != request.user and super().has_delete_permission(request, obj)

    @admin.display(ordering="name")
    def person(self, user: User) -> str:
        return str(user)

    def signs_in(self, user: User) -> str:
        if hasattr(user, "lms_identity"):
            return f"Through {user.lms_identity.deployment.registration}, as {user.lms_identity}"
        return f"With a password, as {user.username}" if user.has_usable_password() else "By a link or a code"

    def see_also(self, user: User) -> str:
        return links(
            [
                (list_url("courses_membership", user=user.pk), "Their courses"),
                (list_url("bank_review", user=user.pk), "What they approved"),
                (list_url("courses_event", user=user.pk), "What they sent"),
            ]
        )

    def save_model(self, request: HttpRequest, obj: User, form: UserForm, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        if not change:
            obj.set_unusable_password()
        obj.save()

    @admin.action(description="Make a one-time sign-in link", permissions=["change"])
    def make_sign_in_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        made = {user: api.link_to("web:link", api.make_sign_in_link(user)) for user in users}
        Event.objects.bulk_create(
            Event(user=administrator(request), deed=Deed.SIGN_IN_LINK, subject=user) for user in made
        )
        # A page and not a message, which would leave the link in a cookie or the session table.
        context = {**self.admin_site.each_context(request), "title": "Sign-in links", "links": made}
        return render(request, "admin/sign_in_links.html", context)

    def export(self, obj: User, by: User) -> FileResponse:
        file = export.export_person(obj, by=by)
        return FileResponse(file, as_attachment=True, filename=f"person-{obj.pk}.zip")

    def erase(self, obj: User, by: User) -> None:
        erasure.erase_person(obj, by=by)

    def consequences(self, obj: User) -> list[str]:
        teaching = Membership.objects.filter(role=Role.INSTRUCTOR, course=OuterRef("pk"))
        alone = Course.objects.filter(Exists(teaching.filter(user=obj)), ~Exists(teaching.exclude(user=obj)))
        return [
            "Their account, roles, answers, grades and tokens",
            "Their name, from whatever they wrote, approved or sent. That work stays",
            *(f"The only instructor that “{course}” has. Give it another under Members" for course in alone),
        ]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        listed, counts, lacking, _ = super().get_deleted_objects(objs, request)
        return listed, counts, lacking, ["Your own account"] if request.user in objs else []


@admin.register(Membership, site=site)
class MembershipAdmin(OnTheRecord):
    list_display = ["user", "role", "course", "course_class", "from_launch", "lapses_at"]
    list_filter = ["role", "from_launch"]
    list_select_related = ["user", "course", "course_class"]
    search_fields = ["user__name", "user__username", "user__email", "course__title", "course_class__title"]
    autocomplete_fields = ["user", "course", "course_class"]

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for membership in queryset:
            self.note(request, membership, "Removed")
