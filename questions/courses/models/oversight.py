"""What an administrator allows a course, what it has used, and who did what."""

from django.db import models
from django.db.models import Q
from django.db.models.lookups import IsNull
from django.utils import timezone

from questions.accounts.models import User
from questions.courses.models.people import Course


class Quota(models.Model):
    """A course's limits. The one row with no course holds for every course that has none of its own."""

    course = models.OneToOneField(
        Course,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="quota",
        help_text="Leave empty to set the quota of every course that has none of its own.",
    )
    questions = models.PositiveIntegerField("questions a month", null=True, blank=True)
    model_minutes = models.PositiveIntegerField("minutes of the model a month", null=True, blank=True)
    upload_mb = models.PositiveIntegerField("MB in one import", null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                IsNull(models.F("course"), True),
                condition=Q(course=None),
                name="one_default_quota",
                violation_error_message="There is a quota for all courses already. Change that one.",
            )
        ]

    def __str__(self) -> str:
        return f"Quota of {self.course or 'all other courses'}"


class Usage(models.Model):
    """Kept apart from jobs, which are pruned."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="usage")
    month = models.DateField(help_text="Its first day.")
    questions = models.PositiveIntegerField("questions written", default=0)
    model_seconds = models.FloatField(default=0)

    class Meta:
        verbose_name_plural = "usage"
        constraints = [models.UniqueConstraint(fields=["month", "course"], name="one_usage_per_month")]

    def __str__(self) -> str:
        return f"{self.month:%B %Y}"


class Deed(models.TextChoices):
    PUSH = "push", "Sent a quiz to an LMS"
    DOWNLOAD = "download", "Downloaded a quiz"
    ACCESS = "access", "Changed an account or a role"
    SIGN_IN_LINK = "sign_in_link", "Made a sign-in link"
    EXPORT = "export", "Exported data"
    ERASE = "erase", "Erased data"


class Event(models.Model):
    """One line of the record. People are only pointed at, so erasing someone takes their name out of it."""

    created_at = models.DateTimeField("when", default=timezone.now, db_index=True)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", verbose_name="who")
    deed = models.CharField(max_length=16, choices=Deed)
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="events")
    subject = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", verbose_name="for whom")
    detail = models.TextField(blank=True)
    versions = models.JSONField(default=list, help_text="The ids of the versions that were sent.")

    def __str__(self) -> str:
        return f"{self.get_deed_display()}, {self.created_at:%Y-%m-%d %H:%M}"
