"""A Canvas that we may call, who has let us, and what we have put there."""

from uuid import uuid4

from django.core.exceptions import ValidationError
from django.db import models

from lti.models import Registration
from lti.outbound import Reach, origin_of
from questions.accounts.models import User
from questions.bank.models import Quiz
from questions.courses.models import Course
from questions.encryption import EncryptedTextField


class ApiKey(models.Model):
    """An API developer key. It is not the LTI key, whose scopes do not reach course content."""

    name = models.CharField(max_length=200, help_text="What instructors call this Canvas.")
    url = models.CharField("address", max_length=255, help_text="Such as https://school.instructure.com.")
    client_id = models.CharField("client ID", max_length=255)
    secret = EncryptedTextField()
    registration = models.ForeignKey(
        Registration,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="canvas_keys",
        help_text="Instructors who launch through this registration get the key. "
        "Those who sign in directly get every key.",
    )
    new_quizzes = models.BooleanField(
        "offer New Quizzes", default=True, help_text="Needs the New Quizzes scopes on the key."
    )
    allow_private_addresses = models.BooleanField(
        default=False, help_text="For a Canvas on a private network, or one without HTTPS."
    )

    class Meta:
        ordering = ["name"]
        verbose_name = "API key"

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        self.url = origin_of(self.url)
        if not self.url:
            raise ValidationError("Give Canvas's address in full, such as https://school.instructure.com.")
        if not self.url.startswith("https:") and not self.allow_private_addresses:
            raise ValidationError("An address without HTTPS needs “Allow private addresses”.")
        if self.registration and self.url not in self.registration.origins:
            raise ValidationError(f"{self.url} is not among the addresses of {self.registration}.")

    @property
    def reach(self) -> Reach:
        return Reach(frozenset({self.url}), self.allow_private_addresses)


class Grant(models.Model):
    """One instructor's leave to act as them. Nobody else's work ever uses it."""

    key = models.ForeignKey(ApiKey, models.CASCADE, related_name="grants")
    user = models.ForeignKey(User, models.CASCADE, related_name="canvas_grants")
    access_token = EncryptedTextField()
    refresh_token = EncryptedTextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "user"], name="one_grant_per_key")]

    def __str__(self) -> str:
        return f"{self.user} in {self.key}"


class CanvasCourse(models.Model):
    """A course in Canvas that one of ours imports from and pushes to."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    course = models.ForeignKey(Course, models.CASCADE, related_name="canvas_courses")
    key = models.ForeignKey(ApiKey, models.CASCADE, related_name="courses")
    remote_id = models.PositiveBigIntegerField()
    name = models.TextField()
    was_picked = models.BooleanField(default=False, help_text="Otherwise a launch named it.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(fields=["course", "key", "remote_id"], name="one_link_per_canvas_course")
        ]

    def __str__(self) -> str:
        return self.name


class EngineName(models.TextChoices):
    CLASSIC = "classic", "Classic Quizzes"
    NEW = "new", "New Quizzes"


class PushedQuiz(models.Model):
    """A quiz's copy in one Canvas course: what we last wrote, and what an unfinished push still owes."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="canvas_copies")
    canvas_course = models.ForeignKey(CanvasCourse, models.CASCADE, related_name="quizzes")
    engine = models.CharField(max_length=10, choices=EngineName, default=EngineName.CLASSIC)
    remote_id = models.PositiveBigIntegerField(null=True)
    retired = models.JSONField(default=list, help_text="Earlier copies, left to the students who took them.")

    title = models.TextField(blank=True)
    items = models.JSONField(default=dict, help_text="By label: the item's id in Canvas, and its digest.")
    order = models.JSONField(null=True, help_text="Labels. Unknown for a quiz that we did not put there.")
    history = models.JSONField(default=list, help_text="Every digest written, by which copies are known.")

    # Each is stored before the call that it is about, so that a crash cannot lose it.
    owes_graded = models.BooleanField(null=True)
    owes_module = models.PositiveBigIntegerField(null=True)
    owes_publishing = models.BooleanField(default=False)
    needs_save = models.BooleanField(default=False, help_text="Only Canvas's Save button reaches students.")

    class Meta:
        verbose_name_plural = "pushed quizzes"
        constraints = [models.UniqueConstraint(fields=["quiz", "canvas_course"], name="one_copy_per_course")]

    def __str__(self) -> str:
        return self.title

    @property
    def url(self) -> str:
        place, folder = self.canvas_course, "quizzes" if self.engine == EngineName.CLASSIC else "assignments"
        return f"{place.key.url}/courses/{place.remote_id}/{folder}/{self.remote_id}"
