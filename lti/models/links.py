"""Links placed in an LMS, and the grades that go back through them."""

from uuid import uuid4

from django.db import models

from lti.models.contexts import Context, Identity
from lti.models.registrations import Deployment
from questions.bank.models import Quiz
from questions.courses.models import Course


class Grading(models.TextChoices):
    NONE = "none", "Not graded"
    COMPLETION = "completion", "Full marks for finishing"
    SCORE = "score", "Graded by score"


class Link(models.Model):
    """What a deep link opens. The LMS holds only the id, and a course copy carries that along."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    deployment = models.ForeignKey(Deployment, models.CASCADE, related_name="links")
    course = models.ForeignKey(Course, models.CASCADE, related_name="lms_links")
    quiz = models.ForeignKey(
        Quiz, models.CASCADE, null=True, related_name="lms_links", help_text="Empty for the whole course."
    )
    grading = models.CharField(max_length=16, choices=Grading, default=Grading.NONE)

    def __str__(self) -> str:
        return str(self.quiz or self.course)


class Grade(models.Model):
    """One student's cell in one gradebook column. Torus reuses a resource link id in every section."""

    class State(models.TextChoices):
        UNFINISHED = "unfinished"
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"

    context = models.ForeignKey(Context, models.CASCADE, related_name="grades")
    resource_link_id = models.CharField(max_length=255)
    identity = models.ForeignKey(Identity, models.CASCADE, related_name="grades")
    link = models.ForeignKey(Link, models.CASCADE, related_name="grades")
    # From the student's latest launch: Torus has one for each student and page attempt.
    line_item = models.TextField()
    score = models.FloatField(null=True, help_text="From 0 to 1. It never falls.")
    scored_at = models.DateTimeField(null=True)
    state = models.CharField(max_length=16, choices=State, default=State.UNFINISHED)
    problem = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["context", "resource_link_id", "identity"], name="one_grade_per_cell"
            ),
        ]

    def __str__(self) -> str:
        return f"Grade for {self.link}"
