from questions.courses.models.content import (
    Concept,
    Import,
    Objective,
    OwnQuestion,
    Passage,
    Placement,
    Section,
    SectionChoice,
    Upload,
)
from questions.courses.models.people import Course, CourseClass, Invitation, Membership, Role

__all__ = [
    "Concept",
    "Course",
    "CourseClass",
    "Import",
    "Invitation",
    "Membership",
    "Objective",
    "OwnQuestion",
    "Passage",
    "Placement",
    "Role",
    "Section",
    "SectionChoice",
    "Upload",
]
