"""Registrations, their deployments, and the LMS courses that have launched. Private keys are never shown."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet, URLField
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.loader import render_to_string

from lti import banks, configuration, doctor, dynamic_registration, keys
from lti.models import Context, Deployment, Family, Grade, Registration
from lti.presets import PRESETS
from qgplatform.admin.base import ListAdmin, UneditableAdmin
from qgplatform.admin.home import site


class RegistrationForm(forms.ModelForm[Registration]):
    class Meta:
        widgets = {"addresses": forms.Textarea({"rows": 3, "placeholder": "https://school.instructure.com"})}

    def clean_client_id(self) -> str:
        # Saving a page from before a dynamic registration would undo it, and bring its link back to life.
        if self.instance.client_id and not self.cleaned_data["client_id"]:
            raise forms.ValidationError("This registration has a client ID by now. Open it again to see it.")
        return str(self.cleaned_data["client_id"])


class NewRegistrationForm(RegistrationForm):
    preset = forms.ChoiceField(
        label="Kind of LMS", choices=[(name, each.label) for name, each in PRESETS.items()]
    )

    def save(self, commit: bool = True) -> Registration:
        PRESETS[self.cleaned_data["preset"]].fill(self.instance)
        return super().save(commit)


class DeploymentInline(admin.TabularInline[Deployment, Registration]):
    model = Deployment
    readonly_fields = ["last_launch_at"]
    extra = 0
    # Its people would lose their accounts. Switch it off instead.
    can_delete = False


class DetachingAdmin(ListAdmin):
    """Deleting ends the roles that launches gave, since no later launch could."""

    path_from_context = "pk"

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for context in Context.objects.filter(**{f"{self.path_from_context}__in": queryset}):
            banks.detach(context)
        queryset.delete()

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self.get_queryset(request).filter(pk=obj.pk))


@admin.register(Registration, site=site)
class RegistrationAdmin(DetachingAdmin):
    path_from_context = "deployment__registration"
    list_display = ["name", "family", "issuer", "client_id", "is_active"]
    list_filter = ["family", "is_active"]
    search_fields = ["name", "addresses", "client_id", "deployments__lms_id"]
    readonly_fields = ["details", "signing_keys"]
    actions = ["run_checks", "rotate_keys"]
    form = RegistrationForm
    formfield_overrides = {URLField: {"assume_scheme": "https"}}
    fieldsets = [
        (None, {"fields": ["name", "family", "addresses", "is_active"]}),
        ("Give these to the LMS", {"fields": ["details"]}),
        (
            "From the LMS",
            {"fields": ["client_id", "issuer", "authorize_url", "token_url", "token_audience", "keyset_url"]},
        ),
        ("Trust", {"fields": ["accepts_new_deployments", "allow_private_addresses", "signing_keys"]}),
    ]

    def get_fieldsets(self, request: HttpRequest, obj: Registration | None = None) -> Any:
        if obj is None:
            return [(None, {"fields": ["name", "preset", "addresses", "allow_private_addresses"]})]
        # The details hold the registration link, which is a way to change the registration.
        may_change = self.has_change_permission(request, obj)
        return [group for group in self.fieldsets if may_change or "details" not in group[1]["fields"]]

    def get_form(
        self, request: HttpRequest, obj: Registration | None = None, change: bool = False, **options: Any
    ) -> Any:
        return super().get_form(
            request, obj, change, form=self.form if obj else NewRegistrationForm, **options
        )

    def get_inlines(self, request: HttpRequest, obj: Registration | None = None) -> Any:
        return [DeploymentInline] if obj else []

    def response_add(
        self, request: HttpRequest, obj: Registration, post_url_continue: str | None = None
    ) -> Any:
        """Go on to the second step, whichever button was pressed."""
        messages.success(request, "Now give the LMS the details below.")
        return redirect("admin:lti_registration_change", obj.pk)

    @admin.display(description="Our details")
    def details(self, registration: Registration) -> str:
        urls = {}
        if not registration.client_id and registration.family != Family.TORUS:
            urls["Dynamic registration URL (works once, within 7 days)"] = dynamic_registration.link(
                registration
            )
        if registration.family == Family.CANVAS:
            urls["Canvas JSON URL"] = configuration.absolute_url(
                "lti:canvas-configuration", registration.uuid
            )
        urls |= {
            "Login URL": configuration.login_url(),
            "Target link, redirect and deep linking URL": configuration.launch_url(),
            "Key set URL": configuration.key_set_url(registration),
        }
        return render_to_string("lti/admin_details.html", {"urls": urls})

    @admin.display(description="Our keys")
    def signing_keys(self, registration: Registration) -> str:
        return (
            ", ".join(map(str, registration.keys.defer("private_pem").order_by("signs_from")))
            or "None made yet"
        )

    @admin.action(description="Check the selected registrations", permissions=["change"])
    def run_checks(self, request: HttpRequest, registrations: QuerySet[Registration]) -> None:
        levels = {doctor.Status.OK: messages.SUCCESS, doctor.Status.NOTE: messages.WARNING}
        for registration in registrations:
            for finding in doctor.check_registration(registration):
                messages.add_message(request, levels.get(finding.status, messages.ERROR), finding.text)

    @admin.action(description="Rotate our signing key for the selected registrations", permissions=["change"])
    def rotate_keys(self, request: HttpRequest, registrations: QuerySet[Registration]) -> None:
        for registration in registrations:
            key = keys.rotate(registration)
            messages.success(
                request, f"{registration}: a new key is published, and signs from {key.signs_from:%d %B}."
            )


@admin.register(Context, site=site)
class ContextAdmin(UneditableAdmin, DetachingAdmin):
    list_display = [
        "__str__",
        "deployment__registration",
        "deployment",
        "course_class__course",
        "is_provisional",
    ]
    list_select_related = ["deployment__registration", "course_class__course"]
    list_filter = ["deployment__registration"]
    search_fields = ["title", "lms_id", "canvas_course_id"]
    actions = ["detach"]

    @admin.action(
        description="Detach from the bank, so that the next launch asks again", permissions=["delete"]
    )
    def detach(self, request: HttpRequest, contexts: QuerySet[Context]) -> None:
        for context in contexts:
            banks.detach(context)
        messages.success(request, "Detached. The banks and their students' answers are kept.")


@admin.register(Grade, site=site)
class GradeAdmin(UneditableAdmin):
    list_display = ["link", "context", "identity__user", "score", "state", "problem"]
    list_select_related = ["link__quiz", "context", "identity__user"]
    list_filter = ["state"]
    search_fields = ["context__title", "identity__user__name"]
