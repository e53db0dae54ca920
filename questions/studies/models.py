from functools import cached_property
from uuid import uuid4

from django.db import models
from pydantic import TypeAdapter

from questions.accounts.models import User
from questions.core.prediction import Prediction
from questions.core.question import Question
from questions.core.rating.designs import PROMPTS, Design, Prompt, prompts_on
from questions.courses.api.content import QUESTION
from questions.courses.models import Course
from questions.courses.models.people import TITLE_LENGTH

PREDICTION = TypeAdapter(Prediction)


class Study(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    course = models.ForeignKey(Course, models.CASCADE, related_name="studies")
    title = models.CharField(max_length=TITLE_LENGTH)
    design = models.CharField(max_length=16, choices=[(each.value, each.value) for each in Design])
    seed = models.PositiveIntegerField()
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True, help_text="When rating ended and settling began.")

    class Meta:
        ordering = ["-created_at"]
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.title


class Rater(models.Model):
    """Whoever holds its link. It needs no account, and gives no right in the course."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="raters")
    name = models.CharField(max_length=TITLE_LENGTH, blank=True)
    user = models.ForeignKey(
        User,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="An instructor who rates their own study.",
    )
    digest = models.CharField(max_length=64, unique=True)
    link_from = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="one_rater_per_user")]

    def __str__(self) -> str:
        return str(self.user or self.name)


class Item(models.Model):
    """A copy made when the sample was drawn, so that no later edit, import or score changes the study."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="items")
    number = models.PositiveIntegerField(help_text="Its place on the shuffled sheet, from 1.")
    shown = models.JSONField(help_text="All that raters see: a blinded question or prediction.")

    origin = models.CharField(max_length=32)
    model = models.TextField(blank=True, help_text="The model that made it.")
    question_key = models.TextField(blank=True, help_text="Its id in the bank, or the author's.")
    kind = models.CharField(max_length=16)
    header_level = models.CharField(max_length=16, blank=True)
    soundness = models.FloatField(null=True)
    information = models.FloatField(null=True)

    settled = models.JSONField(null=True, help_text="The answers that the raters agreed on.")
    settled_by = models.ForeignKey(Rater, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_item_per_number")]

    def __str__(self) -> str:
        return f"Item {self.number}"

    @cached_property
    def subject(self) -> Question | Prediction:
        shape = PREDICTION if self.study.design == Design.ALIGNMENT else QUESTION
        return shape.validate_python(self.shown)

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        if isinstance(self.subject, Prediction):
            return prompts_on(self.subject)
        return PROMPTS[Design(self.study.design)]


class Rating(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="ratings")
    rater = models.ForeignKey(Rater, models.CASCADE, related_name="ratings")
    answers = models.JSONField()
    note = models.TextField(blank=True)
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "rater"], name="one_rating_per_rater")]

    def __str__(self) -> str:
        return f"Rating {self.pk}"
