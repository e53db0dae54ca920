"""The concepts that a job works with."""

from questions.bank.api.information import changing_concepts
from questions.core import course as plain
from questions.courses.api import concepts
from questions.courses.models import Course
from workers import pipeline
from workers.handlers.loaded import models


def fresh_concepts(course: Course, text: plain.Course) -> tuple[plain.Concept, ...]:
    """With the instructor's edits. They are extracted again only if the text or the model has changed."""
    stored = concepts.extracted(course)
    if (found := pipeline.find_concepts(text, models(), earlier=stored)) is not stored:
        with changing_concepts(course):
            concepts.store(course, found)
    return concepts.current(course)
