from questions.courses.models.content import (
    Concept,
    ConceptEdit,
    Import,
    Objective,
    OwnQuestion,
    Passage,
    Placement,
    Section,
    SectionChoice,
    Upload,
)
from questions.courses.models.oversight import Deed, Event, Quota, Usage
from questions.courses.models.people import Course, CourseClass, Invitation, Membership, Role

__all__ = [
    "Concept",
    "ConceptEdit",
    "Course",
    "CourseClass",
    "Deed",
    "Event",
    "Import",
    "Invitation",
    "Membership",
    "Objective",
    "OwnQuestion",
    "Passage",
    "Placement",
    "Quota",
    "Role",
    "Section",
    "SectionChoice",
    "Upload",
    "Usage",
]
