"""What was imported. Rows that point at an ``Import`` are one snapshot of the course, and never change."""

from uuid import uuid4

from django.db import models

from questions.accounts.models import User
from questions.courses.models.people import Course


def upload_path(upload: "Upload", _name: str) -> str:
    # The user's file name is never part of a path.
    return f"uploads/{upload.course_id}/{uuid4().hex}"


class Import(models.Model):
    """One reading of the course. It counts only once ``Course.current_import`` has pointed at it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="imports")
    format = models.CharField(max_length=32)
    skipped = models.JSONField(default=list)
    changes = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Import {self.pk}"


class Upload(models.Model):
    """A file that waits to be read. Afterwards only an OLI package keeps its bytes, for the OLI export."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="uploads")
    name = models.TextField()
    file = models.FileField(upload_to=upload_path, blank=True)
    uploaded_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    imported_in = models.ForeignKey(Import, models.CASCADE, null=True, related_name="uploads")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Passage(models.Model):
    """Immutable text, kept while an import places it or a question cites it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="passages")
    digest = models.CharField(max_length=64)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "digest"], name="one_passage_per_text")]

    def __str__(self) -> str:
        return self.text[:60]


class Section(models.Model):
    snapshot = models.ForeignKey(Import, models.CASCADE, related_name="sections")
    position = models.PositiveIntegerField()
    key = models.TextField()
    parent = models.TextField(blank=True, help_text="The parent's key.")
    path = models.JSONField()
    tier = models.CharField(max_length=16)
    objectives = models.JSONField(default=list)
    file = models.TextField(blank=True)
    left_out = models.TextField(blank=True)
    media = models.JSONField(default=list)
    words = models.PositiveIntegerField(help_text="In its own passages, without its children's.")
    digest = models.CharField(max_length=64, help_text="Changes when its own passages do.")

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["snapshot", "key"], name="one_section_per_key")]

    def __str__(self) -> str:
        return " / ".join(self.path)


class Placement(models.Model):
    """A passage's place in one snapshot."""

    snapshot = models.ForeignKey(Import, models.CASCADE, related_name="placements")
    position = models.PositiveIntegerField()
    section = models.TextField(help_text="The section's key.")
    passage = models.ForeignKey(Passage, models.RESTRICT, related_name="placements")
    path = models.JSONField()
    objectives = models.JSONField(default=list)
    terms = models.JSONField(default=list)
    place = models.TextField(blank=True)

    class Meta:
        ordering = ["position"]
        indexes = [models.Index(fields=["snapshot", "section"], name="placements_by_section")]

    def __str__(self) -> str:
        return " / ".join(self.path)


class Objective(models.Model):
    """One that was imported has a snapshot. One added here hangs on a module's key, and outlives imports."""

    snapshot = models.ForeignKey(Import, models.CASCADE, null=True, related_name="objectives")
    added_to = models.ForeignKey(Course, models.CASCADE, null=True, related_name="added_objectives")
    module = models.TextField(blank=True)
    position = models.PositiveIntegerField()
    key = models.TextField()
    text = models.TextField()
    skills = models.JSONField(default=list)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.text


class OwnQuestion(models.Model):
    """A question that came with the course. It may be from a graded quiz, so it is not in the bank."""

    snapshot = models.ForeignKey(Import, models.CASCADE, related_name="own_questions")
    position = models.PositiveIntegerField()
    key = models.TextField()
    fingerprint = models.CharField(max_length=64)
    content = models.JSONField()

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.key


class SectionChoice(models.Model):
    """An instructor's switch. It hangs on the section's key, so it outlives an import."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="section_choices")
    key = models.TextField()
    included = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "key"], name="one_choice_per_section")]

    def __str__(self) -> str:
        return self.key


class Concept(models.Model):
    """As it was extracted. The next extraction replaces them all."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="concepts")
    text = models.TextField()
    score = models.FloatField()
    sections = models.JSONField(default=list)
    home = models.TextField(blank=True, help_text="A section's key. Empty for the whole course.")
    made_from = models.CharField(max_length=64, blank=True, help_text="A digest of the text and the model.")

    class Meta:
        ordering = ["-score", "pk"]

    def __str__(self) -> str:
        return self.text


class ConceptEdit(models.Model):
    """An instructor's last word on a concept. It hangs on the name, so it outlives an extraction."""

    class Action(models.TextChoices):
        ADDED = "added"
        REMOVED = "removed"
        MERGED = "merged"

    course = models.ForeignKey(Course, models.CASCADE, related_name="concept_edits")
    key = models.TextField()
    text = models.TextField()
    action = models.CharField(max_length=16, choices=Action)
    into = models.TextField(blank=True, help_text="The key of the added concept that it was merged into.")
    uses = models.JSONField(default=dict, help_text="How often each section had it, by section key.")

    class Meta:
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["course", "key"], name="one_edit_per_concept")]

    def __str__(self) -> str:
        return f"{self.text} ({self.action})"
