"""The ``quadl`` method: predict the words of a sentence that serve an objective, then ask for those words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from questions.core.course import Concept, Course, Objective
from questions.core.order import Order, check_objectives
from questions.core.prediction import Prediction
from questions.core.question import Question
from workers.concepts.sentences import Sentence
from workers.generation.papers import common
from workers.generation.work import OTHER_KIND, Assignment, Dropped
from workers.runtime.catalogue import ANSWER_PREDICTOR, CONVERTER
from workers.runtime.models import Models
from workers.runtime.papers.roles import Marked, Span

SENTENCES_PER_TARGET = 4
"""A guess, by which batches are sized."""
OTHER_ANSWER = OTHER_KIND


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson(Assignment):
    objectives: tuple[Objective, ...]


def plan_quadl(
    course: Course, order: Order, concepts: Sequence[Concept], known: Sequence[Question], models: Models
) -> list[Lesson]:
    lessons = [
        Lesson(each, 1 + len(common.askable_sentences(each.text)) // SENTENCES_PER_TARGET, objectives=served)
        for each in common.ordered_passages(course, order)
        if (served := common.objectives_of(course, each))
    ]
    check_objectives(order.method, course.title, has_objectives=bool(lessons))
    models.papers.fetch(ANSWER_PREDICTOR, CONVERTER)
    return common.spread(lessons, known, order.seed)


def draft_quadl(
    lessons: Sequence[Lesson], order: Order, models: Models
) -> list[list[Question | Dropped | Prediction]]:
    recipe = common.recipe_for(order, models, ANSWER_PREDICTOR, CONVERTER)
    pairs = [(at, *pair) for at, lesson in enumerate(lessons) for pair in _pairs(lesson, order)]
    spans = models.papers.answer_predictor.find([(goal.text, sentence.text) for _, goal, sentence in pairs])
    targets = [_target(span, order, models) for span in spans]
    distinct = list(dict.fromkeys(filter(None, targets)))
    stems = dict(zip(distinct, models.papers.converter.convert(distinct), strict=True))
    astray = set() if order.paper_mode else _asking_for_other_words(stems, models)

    drafts: list[list[Question | Dropped | Prediction]] = [[] for _ in lessons]
    for (at, objective, sentence), target in zip(pairs, targets, strict=True):
        prediction = Prediction(recipe.model, objective.text, sentence.text)
        if target:
            stem, passage = stems[target], lessons[at].passage
            prediction = replace(prediction, start=target.start, end=target.end, stem=stem)
            made = common.short_answer(
                stem, target.answer, sentence, passage, method=order.method, recipe=recipe
            )
            drafts[at].append(
                Dropped(OTHER_ANSWER) if target in astray else replace(made, objective=objective.id)
            )
        drafts[at].append(prediction)
    return drafts


def _pairs(lesson: Lesson, order: Order) -> Iterator[tuple[Objective, Sentence]]:
    """Each sentence under its closest objective. In paper mode, under all of them."""
    for sentence in common.askable_sentences(lesson.passage.text):
        closest = common.closest_objective(lesson.objectives, sentence.text)
        others = [each for each in lesson.objectives if order.paper_mode and each != closest]
        yield from ((objective, sentence) for objective in (closest, *others))


def _target(span: Span, order: Order, models: Models) -> Marked | None:
    is_likely = span.probability >= models.papers.answer_predictor.threshold
    chosen = span.beats_none if order.paper_mode else is_likely
    return Marked(span.text, span.start, span.end) if chosen and span.end else None


def _asking_for_other_words(stems: dict[Marked, str], models: Models) -> set[Marked]:
    """The targets whose question a reader, given the sentence, does not answer with the target's words."""
    read = models.papers.reader.find([(stem, target.text) for target, stem in stems.items()])
    return {target for target, span in zip(stems, read, strict=True) if not span.agrees_with(target.answer)}
