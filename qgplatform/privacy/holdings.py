"""Which rows are a person's or a course's. It follows the foreign keys, so a new model needs no listing."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any

from django.apps import apps
from django.db.models import CASCADE, ForeignKey, Model, Q, QuerySet

from lti.models import Context
from questions.accounts.models import User
from questions.courses.models import Course, CourseClass

Holdings = list[QuerySet[Any]]


def of_person(user: User) -> Holdings:
    """What goes with their account, and the rows that name them as author."""
    return _rows({model: _below(model, user) | _pointing_at(model, user) for model in apps.get_models()})


def of_course(course: Course) -> Holdings:
    """What goes with the course, and the LMS courses and people that are tied to it."""
    conditions = {model: _below(model, course) for model in apps.get_models()}
    conditions[Context] = Q(course_class__course=course)
    conditions[User] = Q(pk__in=people_in(course))
    return _rows(conditions)


def people_in(place: Course | CourseClass) -> set[int]:
    """The ids of its members, and of those who have left but whose answers are still there."""
    classes = place.classes.all() if isinstance(place, Course) else CourseClass.objects.filter(pk=place.pk)
    answered = classes.filter(runs__isnull=False).values_list("runs__user", flat=True)
    return {*place.memberships.values_list("user", flat=True), *answered}


def foreign_keys(model: type[Model]) -> Iterator[tuple["ForeignKey[Any, Any]", type[Model]]]:
    for field in model._meta.fields:
        if isinstance(field, ForeignKey):
            yield field, field.target_field.model


def _rows(conditions: dict[type[Model], Q]) -> Holdings:
    return [model._default_manager.filter(where) for model, where in conditions.items() if where]


def _below(model: type[Model], root: Model) -> Q:
    """Selects the rows that deleting ``root`` would delete. Empty if there can be none."""
    if isinstance(root, model):
        return Q(pk=root.pk)
    ways = (
        Q(**{f"{field.name}__in": parent._default_manager.filter(above)})
        for field, parent in foreign_keys(model)
        if field.remote_field.on_delete is CASCADE and parent is not model and (above := _below(parent, root))
    )
    return reduce(or_, ways, Q())


def _pointing_at(model: type[Model], user: User) -> Q:
    return reduce(or_, (Q(**{field.name: user}) for field, to in foreign_keys(model) if to is User), Q())
