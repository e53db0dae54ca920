"""Objectives that are added here, by an instructor or on the model's proposal. Imported ones never change."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from django.shortcuts import get_object_or_404

from questions.core.errors import UserError
from questions.courses.api import content
from questions.courses.api.content import Heading
from questions.courses.models import Course, Objective

TEXT_LENGTH = 300
AFTER_THE_IMPORTED = 1_000_000


def modules_without(course: Course) -> list[Heading]:
    """The modules that have switched-on text and no objective."""
    outline = content.headings(course)
    with_text = {heading.module for heading in outline.values() if heading.included and heading.words}
    served = {heading.module for heading in outline.values() if heading.objectives}
    return [heading for key, heading in outline.items() if key in with_text and key not in served]


def add(course: Course, module: str, text: str) -> Objective:
    return _create(course, _checked_module(course, module), _checked_text(text))


def change(course: Course, objective_id: UUID, text: str, *, module: str = "") -> None:
    """Its questions stay with it."""
    objective = _added(course, objective_id)
    objective.text = _checked_text(text)
    objective.module = _checked_module(course, module) if module else objective.module
    objective.save(update_fields=["text", "module"])


def remove(course: Course, objective_id: UUID) -> None:
    """Its questions stay in the bank."""
    _added(course, objective_id).delete()


def store_proposed(course: Course, proposed: dict[str, Sequence[str]]) -> None:
    """Given by module. A module that has gained an objective in the meantime takes none."""
    for module in modules_without(course):
        for text in proposed.get(module.key, ()):
            _create(course, module.key, text)


def _create(course: Course, module: str, text: str) -> Objective:
    return course.added_objectives.create(
        module=module, key=str(uuid4()), text=text, position=AFTER_THE_IMPORTED
    )


def _added(course: Course, objective_id: UUID) -> Objective:
    return get_object_or_404(course.added_objectives, key=str(objective_id))


def _checked_module(course: Course, key: str) -> str:
    if heading := content.headings(course).get(key):
        return heading.module
    raise UserError("That module is not in the course. Choose another.")


def _checked_text(text: str) -> str:
    text = " ".join(text.split())
    if not 0 < len(text) <= TEXT_LENGTH:
        raise UserError(f"Write the objective, in at most {TEXT_LENGTH} characters.")
    return text
