"""A job is what a person sees; its work rows are what workers claim. These rows are the truth."""

from collections import Counter
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone


class Kind(models.TextChoices):
    IMPORT = "import", "Import"
    CANVAS_IMPORT = "canvas_import", "Import from Canvas"
    GENERATE = "generate", "Write questions"
    CHECK = "check", "Check the course's questions"
    DISTRACTOR = "distractor", "Replace a wrong option"
    OBJECTIVES = "objectives", "Propose objectives"
    PUSH = "push", "Send to Canvas"
    GRADE = "grade", "Send grades"
    ROSTER = "roster", "Read the class list"
    ANSWERS = "answers", "Look over students' answers"


class Queue(models.TextChoices):
    """Each has workers of its own, so that quick work never waits behind slow work."""

    MODELS = "models"
    IMPORTS = "imports"
    LMS = "lms", "LMS"


QUEUES = {
    Kind.IMPORT: Queue.IMPORTS,
    Kind.CANVAS_IMPORT: Queue.IMPORTS,
    Kind.ANSWERS: Queue.IMPORTS,
    Kind.GENERATE: Queue.MODELS,
    Kind.CHECK: Queue.MODELS,
    Kind.DISTRACTOR: Queue.MODELS,
    Kind.OBJECTIVES: Queue.MODELS,
    Kind.PUSH: Queue.LMS,
    Kind.GRADE: Queue.LMS,
    Kind.ROSTER: Queue.LMS,
}
UNATTENDED = (Kind.GRADE, Kind.ROSTER, Kind.ANSWERS)
"""Nobody watches these, so the pages leave them out and they are retried for longer."""


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


OPEN = (State.QUEUED, State.RUNNING)


class Step(models.TextChoices):
    """Every job has an opening row. That either does the whole job, or splits it into items."""

    OPENING = "opening"
    ITEM = "item"
    CLOSING = "closing"
    """Added when the items run out before the job has all that it wanted."""


class Job(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    kind = models.CharField(max_length=20, choices=Kind)
    queue = models.CharField(max_length=20, choices=Queue)
    course = models.ForeignKey("courses.Course", models.CASCADE, related_name="jobs")
    requested_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    payload = models.JSONField()
    key = models.CharField(max_length=200, blank=True, help_text="Jobs with one key run one at a time.")
    fingerprint = models.CharField(max_length=64, help_text="Equal for jobs that ask for the same thing.")

    state = models.CharField(max_length=20, choices=State, default=State.QUEUED)
    stage = models.TextField(blank=True, help_text="What is happening now.")
    done = models.PositiveIntegerField(default=0)
    wanted = models.PositiveIntegerField(default=0)
    message = models.TextField(blank=True, help_text="How it ended: the outcome, shortfall or failure.")
    result = models.JSONField(default=dict)
    item_seconds = models.FloatField(default=0, help_text="Workers' time spent on the finished items.")

    created_at = models.DateTimeField(default=timezone.now)
    served_at = models.DateTimeField(null=True, help_text="When a worker last claimed some of it.")
    expected_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["fingerprint"], condition=Q(state=State.QUEUED), name="one_queued_job_per_request"
            ),
            models.UniqueConstraint(
                fields=["key"], condition=Q(state=State.RUNNING) & ~Q(key=""), name="one_running_job_per_key"
            ),
        ]
        indexes = [
            models.Index(fields=["state", "queue"]),
            models.Index(fields=["course", "queue", "served_at"]),
            models.Index(fields=["key", "created_at"]),
            models.Index(fields=["created_at", "id"]),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, {self.created_at:%Y-%m-%d %H:%M}"

    @property
    def is_open(self) -> bool:
        return self.state in OPEN

    @property
    def dropped(self) -> dict[str, int]:
        """How many of a generation run's drafts failed a check, by reason, commonest first."""
        return dict(Counter(self.result.get("dropped", {})).most_common())

    @property
    def dropped_total(self) -> int:
        return sum(self.dropped.values())

    @property
    def seconds_left(self) -> int | None:
        """None until there is progress to judge by."""
        if self.expected_at is None:
            return None
        return max(0, round((self.expected_at - timezone.now()).total_seconds()))


class Work(models.Model):
    job = models.ForeignKey(Job, models.CASCADE, related_name="work")
    step = models.CharField(max_length=20, choices=Step, default=Step.OPENING)
    payload = models.JSONField(default=dict)
    size = models.PositiveIntegerField(default=0, help_text="The most that it can add to the job's count.")
    state = models.CharField(max_length=20, choices=State, default=State.QUEUED)
    not_before = models.DateTimeField(default=timezone.now)

    token = models.UUIDField(null=True, db_index=True, help_text="Shared by the rows of one claim.")
    worker = models.CharField(max_length=200, blank=True)
    lease_ends = models.DateTimeField(null=True)

    retries = models.PositiveSmallIntegerField(default=0)
    crashes = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "work"
        indexes = [models.Index(fields=["state", "job"])]

    def __str__(self) -> str:
        return f"{self.get_step_display()} {self.pk}"


class ModelReport(models.Model):
    """What a models worker says of its model: as it starts, and when an administrator asks for a test.

    A test is no job, because it belongs to no course and goes ahead of them all.
    """

    state = models.CharField(max_length=20, choices=State, default=State.QUEUED)
    is_test = models.BooleanField(default=True)
    worker = models.CharField(max_length=200, blank=True)
    model = models.TextField(blank=True)
    endpoint = models.TextField(blank=True, help_text="Its host. Empty if the worker runs the model itself.")
    message = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Report of {self.created_at:%Y-%m-%d %H:%M}"
