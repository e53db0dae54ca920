"""The LMS's people and courses, and which of ours they are."""

from uuid import uuid4

from django.db import models

from lti.models.registrations import Deployment
from questions.accounts.models import User
from questions.courses.models import CourseClass


class Identity(models.Model):
    """A person as one deployment knows them. Never matched by name or e-mail."""

    deployment = models.ForeignKey(Deployment, models.CASCADE, related_name="identities")
    sub = models.CharField(max_length=255)
    user = models.OneToOneField(User, models.CASCADE, related_name="lms_identity")

    class Meta:
        verbose_name_plural = "identities"
        constraints = [models.UniqueConstraint(fields=["deployment", "sub"], name="one_identity_per_sub")]

    def __str__(self) -> str:
        return self.sub


class Context(models.Model):
    """A course in the LMS. Launches keep it current."""

    deployment = models.ForeignKey(Deployment, models.CASCADE, related_name="contexts")
    lms_id = models.CharField("context ID", max_length=300)
    title = models.CharField(max_length=255, blank=True)
    course_class = models.OneToOneField(
        CourseClass, models.SET_NULL, null=True, related_name="lms_context", verbose_name="class"
    )
    is_provisional = models.BooleanField(
        "provisional",
        default=False,
        help_text="A copied link made the class. Students may practise, but teachers get no rights.",
    )
    canvas_course_id = models.CharField("Canvas course ID", max_length=32, blank=True)
    api_host = models.CharField("API host", max_length=255, blank=True)
    copied_from = models.JSONField(default=list, help_text="Context IDs, newest first.")
    roster_url = models.TextField(blank=True)
    roster_read_at = models.DateTimeField(null=True)
    roster_problem = models.TextField(blank=True)
    enrolled_students = models.PositiveIntegerField(null=True)

    class Meta:
        verbose_name = "LMS course"
        constraints = [models.UniqueConstraint(fields=["deployment", "lms_id"], name="one_context_per_id")]

    def __str__(self) -> str:
        return self.title or "Untitled LMS course"

    @property
    def api_origin(self) -> str:
        """Where Canvas's REST API is. Empty unless registered, since a teacher can set any custom field."""
        origins = self.deployment.registration.origins
        return next((origin for origin in origins if origin.partition("://")[2] == self.api_host), "")

    def ancestors(self) -> list["Context"]:
        """The courses that this one says it was copied from, newest first. A hint, which grants nothing."""
        known = Context.objects.filter(deployment_id=self.deployment_id, lms_id__in=self.copied_from)
        return sorted(
            known.select_related("course_class"), key=lambda old: self.copied_from.index(old.lms_id)
        )


class Visit(models.Model):
    """A teacher's launch that waits for their answer: which bank, or which quiz."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    identity = models.ForeignKey(Identity, models.CASCADE, related_name="+")
    context = models.ForeignKey(Context, models.CASCADE, related_name="visits")
    claims = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Visit to {self.context}"
