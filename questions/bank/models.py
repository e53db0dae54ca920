from uuid import uuid4

from django.db import models
from django.db.models import Q

from questions.accounts.models import User
from questions.courses.models import Course, Passage
from questions.courses.models.people import TITLE_LENGTH


class Origin(models.TextChoices):
    GENERATED = "generated"
    WRITTEN = "written"
    IMPORTED = "imported"


class Status(models.TextChoices):
    WAITING = "waiting"
    APPROVED = "approved"
    REJECTED = "rejected"


class Question(models.Model):
    """A question's identity, its source and where its review stands. The wording is in its versions."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="questions")
    uuid = models.UUIDField(unique=True, default=uuid4, help_text="Its id in URLs and exports.")
    origin = models.CharField(max_length=16, choices=Origin)
    job_id = models.UUIDField(null=True, db_index=True, help_text="The run that generated it.")

    # Null only inside the transaction that makes the question.
    latest = models.OneToOneField("Version", models.SET_NULL, null=True, related_name="latest_of")
    status = models.CharField(
        max_length=16, choices=Status, default=Status.WAITING, help_text="Of the latest."
    )
    approved = models.OneToOneField(
        "Version", models.SET_NULL, null=True, related_name="approved_of", help_text="What students may get."
    )

    section = models.TextField(blank=True, help_text="The section's key.")
    path = models.JSONField(default=list)
    passage = models.ForeignKey(Passage, models.RESTRICT, null=True, related_name="questions")
    quote = models.TextField(blank=True)
    header_level = models.CharField(max_length=16, blank=True, help_text="Set by the t5 method.")
    confirmed_for = models.CharField(
        max_length=64, blank=True, help_text="The section's digest when it was approved in spite of a change."
    )

    # Copies of what the latest version says, so that counting and ordering read this table alone.
    objective = models.TextField(blank=True)
    rank = models.FloatField(help_text="Its last quality score, or -1. Orders the review queue.")

    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(fields=["course", "status", "-rank", "id"], name="queue_by_status"),
            models.Index(fields=["course", "-rank", "id"], name="queue"),
        ]

    def __str__(self) -> str:
        return str(self.uuid)

    @property
    def version(self) -> "Version":
        """The latest version."""
        assert self.latest is not None
        return self.latest


class Version(models.Model):
    """One wording of a question. Never changed: an edit makes another."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    kind = models.CharField(max_length=16)
    level = models.CharField(max_length=16, blank=True)
    method = models.CharField(max_length=32)
    flaws = models.JSONField(default=list)
    fingerprint = models.CharField(max_length=64, db_index=True)
    search_text = models.TextField()

    stem = models.TextField()
    answer = models.TextField(blank=True)
    accepted = models.JSONField(default=list)
    options = models.JSONField(default=list)
    pairs = models.JSONField(default=list)
    explanation = models.TextField(blank=True)
    objective = models.TextField(blank=True)
    recipe = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "number"], name="one_version_per_number")]

    def __str__(self) -> str:
        return self.stem[:60]


class Score(models.Model):
    """One scorer's opinion of one version. A score that could not be computed has no row."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="scores")
    scorer = models.CharField(max_length=32)
    value = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["version", "scorer"], name="one_score_per_scorer")]

    def __str__(self) -> str:
        return f"{self.scorer} {self.value:.2f}"


class Prediction(models.Model):
    """What a run of the quadl method made of one sentence, for one objective. Studies rate these."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="predictions")
    job_id = models.UUIDField(null=True, db_index=True, help_text="The run that made it.")
    model = models.TextField(help_text="The models that made it, with stand-ins named as such.")
    objective = models.TextField(help_text="Its text.")
    sentence = models.TextField()
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField(help_text="The answer is sentence[start:end]. 0 if it was skipped.")
    stem = models.TextField(blank=True, help_text="The question, whether or not it passed the checks.")

    def __str__(self) -> str:
        return self.sentence[:60]


class Decision(models.TextChoices):
    APPROVE = "approve", "Approved"
    REJECT = "reject", "Rejected"
    REOPEN = "reopen", "Sent back to review"
    EDIT = "edit", "Edited"


class Review(models.Model):
    """What someone did to a version, with the question's state beforehand so that it can be undone."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="reviews")
    version = models.ForeignKey(Version, models.CASCADE, related_name="reviews")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reviews")
    decision = models.CharField(max_length=16, choices=Decision)
    reason = models.TextField(blank=True)
    batch = models.UUIDField(help_text="Shared by the rows of one action, which undo together.")
    created_at = models.DateTimeField(auto_now_add=True)
    undone_at = models.DateTimeField(null=True)

    status_before = models.CharField(max_length=16, choices=Status)
    latest_before = models.ForeignKey(Version, models.CASCADE, related_name="+")
    approved_before = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    confirmed_before = models.CharField(max_length=64, blank=True)

    class Meta:
        indexes = [models.Index(fields=["batch", "question"], name="reviews_by_batch")]

    def __str__(self) -> str:
        return self.get_decision_display()


class Edition(models.Model):
    """Changes whenever a course's approved questions do, so that a process can keep them in memory."""

    course = models.OneToOneField(Course, models.CASCADE, primary_key=True, related_name="edition")
    stamp = models.UUIDField(default=uuid4)

    def __str__(self) -> str:
        return str(self.stamp)


class Quiz(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    course = models.ForeignKey(Course, models.CASCADE, related_name="quizzes")
    title = models.CharField(max_length=TITLE_LENGTH)
    module = models.TextField(blank=True, help_text="The key of the module that it was made for.")
    left_out = models.JSONField(
        default=list, help_text="Questions taken out by hand, not to be added again unasked."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created_at"]
        verbose_name_plural = "quizzes"
        constraints = [
            models.UniqueConstraint(
                fields=["course", "module"], condition=~Q(module=""), name="one_quiz_per_module"
            )
        ]

    def __str__(self) -> str:
        return self.title


class QuizItem(models.Model):
    """Points at the version last approved. While its question has no approved version, it is withheld."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="items")
    question = models.ForeignKey(Question, models.CASCADE, related_name="quiz_items")
    version = models.ForeignKey(Version, models.CASCADE, related_name="quiz_items")
    position = models.PositiveIntegerField()

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["quiz", "question"], name="once_in_a_quiz")]

    def __str__(self) -> str:
        return f"Item {self.position + 1}"


class Delivery(models.Model):
    """What a destination, a download or an LMS, last got of a quiz."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="deliveries")
    destination = models.CharField(max_length=100)
    label = models.TextField(help_text="The destination as an instructor would name it.")
    title = models.CharField(max_length=TITLE_LENGTH)
    versions = models.JSONField(help_text="Version ids, in order.")
    sent_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    sent_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "deliveries"
        constraints = [models.UniqueConstraint(fields=["quiz", "destination"], name="one_delivery_per_place")]

    def __str__(self) -> str:
        return self.label
