"""Courses, and who belongs to them."""

from datetime import datetime
from typing import Self
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone

from questions.accounts.models import User

TITLE_LENGTH = 255


class Course(models.Model):
    """Owns content and a bank of questions, which all its classes share."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True, help_text="If empty, an import names it.")
    current_import = models.OneToOneField(
        "courses.Import", models.SET_NULL, null=True, editable=False, related_name="current_of"
    )
    use_unpublished = models.BooleanField(
        "draw on unpublished content",
        null=True,
        blank=True,
        help_text="Unknown until an instructor is asked.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title or "Untitled course"


class CourseClass(models.Model):
    """One group of students in one term: an LMS context, or a class link."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    course = models.ForeignKey(Course, models.CASCADE, related_name="classes")
    title = models.CharField(max_length=TITLE_LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = "class"
        verbose_name_plural = "classes"

    def __str__(self) -> str:
        return self.title


class Role(models.TextChoices):
    """Strongest first."""

    INSTRUCTOR = "instructor"
    ASSISTANT = "assistant", "Teaching assistant"
    STUDENT = "student"


class Memberships(models.QuerySet["Membership"]):
    def current(self, now: datetime | None = None) -> Self:
        """Those that give rights. A lapsed one is kept, for the class's results and for the next launch."""
        return self.filter(Q(lapses_at=None) | Q(lapses_at__gt=now or timezone.now()))


class Membership(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    course_class = models.ForeignKey(
        CourseClass, models.CASCADE, null=True, blank=True, related_name="memberships", verbose_name="class"
    )
    role = models.CharField(max_length=16, choices=Role)
    from_launch = models.BooleanField(
        "given by a launch", default=False, help_text="The next launch from this class may change or end it."
    )
    lapses_at = models.DateTimeField(
        null=True, blank=True, help_text="Each launch puts it off. Empty is never."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Memberships.as_manager()

    class Meta:
        verbose_name = "member"
        constraints = [
            models.UniqueConstraint(
                fields=["user", "course"], condition=Q(course_class=None), name="one_role_in_a_course"
            ),
            models.UniqueConstraint(
                fields=["user", "course_class", "from_launch"], name="one_role_in_a_class"
            ),
            models.CheckConstraint(
                condition=Q(course_class__isnull=False) | (Q(from_launch=False) & ~Q(role=Role.STUDENT)),
                name="students_and_launches_have_a_class",
                violation_error_message="A student, or a member given by a launch, needs a class.",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.get_role_display().lower()}"

    @property
    def has_lapsed(self) -> bool:
        return self.lapses_at is not None and self.lapses_at <= timezone.now()

    def clean(self) -> None:
        if self.course_class and self.course_class.course_id != self.course_id:
            raise ValidationError({"course_class": "This class belongs to another course."})


class Invitation(models.Model):
    """A link that makes one person a member. Accepting it deletes it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=16, choices=Role)
    note = models.CharField(max_length=TITLE_LENGTH, blank=True, help_text="Whom it is meant for.")
    digest = models.CharField(max_length=64, unique=True)
    created_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Invitation to {self.course}"
