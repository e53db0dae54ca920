"""A course's concepts: those that were extracted, with the instructor's edits laid over them."""

import re
from collections import Counter
from collections.abc import Sequence

from django.db import transaction

from questions.core import course as plain
from questions.core.concepts import NAME_LENGTH, Extraction, concept_key, home_of
from questions.core.errors import UserError
from questions.courses.api import content
from questions.courses.models import Concept, ConceptEdit, Course

Action = ConceptEdit.Action


def extracted(course: Course) -> Extraction:
    rows = list(course.concepts.values_list("made_from", "text", "score", "sections", "home"))
    found = (plain.Concept(text, score, tuple(sections), home) for _, text, score, sections, home in rows)
    return Extraction(rows[0][0] if rows else "", tuple(found))


@transaction.atomic
def store(course: Course, extraction: Extraction) -> None:
    _lock(course)
    course.concepts.all().delete()
    Concept.objects.bulk_create(
        Concept(
            course=course,
            text=each.text,
            score=each.score,
            sections=each.sections,
            home=each.home,
            made_from=extraction.made_from,
        )
        for each in extraction.concepts
    )
    for edit in course.concept_edits.exclude(action=Action.REMOVED):
        _record(course, edit.text, edit.action, into=edit.into)


def current(course: Course) -> tuple[plain.Concept, ...]:
    """Best first. One that an instructor added, or merged others into, scores 1."""
    return tuple(sorted(_by_key(course).values(), key=lambda each: -each.score))


def removed(course: Course) -> list[str]:
    return list(course.concept_edits.filter(action=Action.REMOVED).values_list("text", flat=True))


@transaction.atomic
def add(course: Course, name: str) -> str:
    """Return its key. This also brings back a removed concept, or parts a merged one from the rest."""
    name = " ".join(name.split())
    if not concept_key(name) or len(name) > NAME_LENGTH:
        raise UserError(f"Write the concept’s name, in at most {NAME_LENGTH} characters.")
    _lock(course)
    return _record(course, name, Action.ADDED)


@transaction.atomic
def remove(course: Course, names: Sequence[str]) -> None:
    """The names that were merged into them go too."""
    for concept in _named(course, names):
        for name in (concept.text, *concept.aliases):
            _record(course, name, Action.REMOVED)


@transaction.atomic
def merge(course: Course, names: Sequence[str], *, into: str = "") -> None:
    """Make one concept of several, under the name ``into`` or else the strongest one's."""
    merging = _named(course, names)
    into = into.strip() or merging[0].text
    others = [each for each in merging if concept_key(each.text) != concept_key(into)]
    if not others:
        raise UserError("Choose at least two concepts to merge.")
    key = add(course, into)
    for concept in others:
        for name in (concept.text, *concept.aliases):
            if concept_key(name) != key:
                _record(course, name, Action.MERGED, into=key)


def _by_key(course: Course) -> dict[str, plain.Concept]:
    found = {concept_key(each.text): each for each in extracted(course).concepts}
    edits = list(course.concept_edits.all())
    parents = dict(content.sections(course).values_list("key", "parent")) if edits else {}
    for edit in edits:
        found.pop(edit.key, None)
    for kept in (each for each in edits if each.action == Action.ADDED):
        merged = [each for each in edits if each.into == kept.key]
        uses = Counter[str]()
        for each in (kept, *merged):
            uses.update({section: count for section, count in each.uses.items() if section in parents})
        sections = tuple(sorted(uses, key=lambda section: (-uses[section], section)))
        aliases = tuple(each.text for each in merged)
        found[kept.key] = plain.Concept(kept.text, 1.0, sections, home_of(uses, parents), aliases)
    return found


def _named(course: Course, names: Sequence[str]) -> list[plain.Concept]:
    """Strongest first."""
    if not names:
        raise UserError("Choose the concepts first.")
    _lock(course)
    known = _by_key(course)
    for name in names:
        if concept_key(name) not in known:
            raise UserError(f"“{name[:NAME_LENGTH]}” is not one of this course’s concepts.")
    chosen = dict.fromkeys(known[concept_key(name)] for name in names)
    return sorted(chosen, key=lambda each: -each.score)


def _record(course: Course, name: str, action: str, *, into: str = "") -> str:
    uses = {} if action == Action.REMOVED else _uses(course, name)
    change = {"text": name, "action": action, "into": into, "uses": uses}
    return course.concept_edits.update_or_create(key=concept_key(name), defaults=change)[0].key


def _uses(course: Course, name: str) -> Counter[str]:
    """How often each section has the name, in the singular or with a plain plural."""
    pattern = re.compile(rf"(?<!\w){re.escape(name.removesuffix('s'))}(?:e?s){{0,2}}(?!\w)", re.IGNORECASE)
    uses = Counter[str]()
    for section, text in content.placements(course).values_list("section", "passage__text"):
        uses[section] += len(pattern.findall(text))
    return +uses


def _lock(course: Course) -> None:
    """Until the transaction ends, so that changes to one course's concepts take turns."""
    Course.objects.select_for_update(no_key=True).get(pk=course.pk)
