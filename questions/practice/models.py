from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone

from questions.accounts.models import User
from questions.bank.models import Quiz, Version
from questions.courses.models import CourseClass
from questions.encryption import EncryptedTextField

OF_THE_COURSE = 0
"""The number of the run that is no quiz."""


class ClassSetup(models.Model):
    """What practice keeps about a class. Made when first needed."""

    course_class = models.OneToOneField(CourseClass, models.CASCADE, primary_key=True, related_name="setup")
    link_token = models.CharField(max_length=32, blank=True, help_text="Empty while it has no class link.")
    time_zone = models.CharField(max_length=64, default="UTC", help_text="Says when a day begins.")
    next_look_at = models.DateTimeField(
        null=True, help_text="A job will look over the answers given before this."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["link_token"], condition=~Q(link_token=""), name="one_class_per_link"
            )
        ]

    def __str__(self) -> str:
        return str(self.course_class)


class ResumeCode(models.Model):
    """Signs in a student who came by a class link. It is kept so that they can see it again."""

    user = models.OneToOneField(User, models.CASCADE, related_name="resume_code")
    code = EncryptedTextField()
    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Resume code of {self.user}"


class Opening(models.Model):
    """A module that a class may practise. One with no row is closed."""

    course_class = models.ForeignKey(
        CourseClass, models.CASCADE, related_name="openings", verbose_name="class"
    )
    module = models.TextField(blank=True, help_text="The module's key. Empty for questions in no module.")
    opens_on = models.DateField(null=True, blank=True, help_text="Empty if it was opened by hand.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course_class", "module"], name="one_opening_per_module")
        ]

    def __str__(self) -> str:
        return self.module


class Run(models.Model):
    """One pass through a quiz or a student's endless practice of the course."""

    course_class = models.ForeignKey(CourseClass, models.CASCADE, related_name="runs", verbose_name="class")
    user = models.ForeignKey(User, models.CASCADE, related_name="runs")
    # Deleting a quiz keeps its answers, which mastery and the statistics rest on.
    quiz = models.ForeignKey(Quiz, models.SET_NULL, null=True, related_name="runs")
    number = models.PositiveIntegerField()
    modules = models.JSONField(default=list, help_text="The student's own choice. Empty means all.")
    beyond_mastery = models.BooleanField(default=False)
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "course_class", "quiz", "number"], name="one_run_per_number"
            ),
            models.UniqueConstraint(
                fields=["user", "course_class"],
                condition=Q(number=OF_THE_COURSE),
                name="one_run_of_the_course",
            ),
        ]

    def __str__(self) -> str:
        return f"Pass {self.number} through a quiz" if self.number else "Practice of the course"


class Attempt(models.Model):
    """One question, as it was put to one student."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    run = models.ForeignKey(Run, models.CASCADE, related_name="attempts")
    version = models.ForeignKey(Version, models.CASCADE, related_name="attempts")
    seed = models.PositiveIntegerField(help_text="Fixes the order of its options. Never sent to a browser.")
    is_open = models.BooleanField(default=True, help_text="Until the student moves on.")
    revealed = models.BooleanField(default=False, help_text="The student asked for the answer.")

    is_new = False
    """True in the request that puts it, which need not look for answers or a report."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["run"], condition=Q(is_open=True), name="one_question_at_a_time")
        ]

    def __str__(self) -> str:
        return str(self.version)


class Appeal(models.TextChoices):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    DECLINED = "declined"


class Answer(models.Model):
    """One try. Only the first bears on mastery, scores and statistics."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="answers", db_index=False)
    number = models.PositiveIntegerField("try")
    response = models.TextField(blank=True, help_text="See questions.core.responses. Empty for “don't know”.")
    correct = models.BooleanField(null=True, help_text="Unknown until an open answer is self-checked.")
    counts = models.BooleanField(help_text="Not in a preview or in Student View.")
    appeal = models.CharField(max_length=16, choices=Appeal, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "number"], name="one_answer_per_try")]
        indexes = [models.Index(fields=["appeal"], condition=~Q(appeal=""), name="appealed_answers")]

    def __str__(self) -> str:
        return f"Try {self.number}"


class Report(models.Model):
    """A student's word that something is wrong with a question."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="report")
    version = models.ForeignKey(Version, models.CASCADE, related_name="reports")
    note = models.TextField(blank=True)
    is_open = models.BooleanField("open", default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.note[:60] or "Report"


class Cause(models.TextChoices):
    KEY = "key", "Strong students prefer another option"
    REPORTS = "reports", "Several students reported it"


class Flag(models.Model):
    """Why a wording was sent back to review. It stays, so that the instructor's answer is final."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="flags")
    cause = models.CharField(max_length=16, choices=Cause)
    evidence = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["version", "cause"], name="one_flag_per_cause")]

    def __str__(self) -> str:
        return self.get_cause_display()
