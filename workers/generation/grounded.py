"""The ``grounded`` method: choose the answer from the passage, write the question, and check the two."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from random import Random
from uuid import UUID

from questions.core.order import Order
from questions.core.question import Question, Recipe, Source
from workers import prompts
from workers.evaluation.judges import worths
from workers.generation.cloze import write_cloze
from workers.generation.drafting import Bar, Brief, bar_for
from workers.generation.languages import LANGUAGES
from workers.generation.meanings import write_matching, write_meaning_choice
from workers.generation.reasons import write_contrast, write_open, write_reason_choice
from workers.generation.term_choice import write_scenario, write_term_choice
from workers.generation.work import ASIDE, Assignment, Dropped, Form, Target
from workers.runtime.models import Models
from workers.runtime.together import run_together

WRITERS: dict[Form, Callable[[Brief], Awaitable[Question]]] = {
    Form.TERM: write_term_choice,
    Form.MEANING: write_meaning_choice,
    Form.SCENARIO: write_scenario,
    Form.REASON: write_reason_choice,
    Form.CLOZE: write_cloze,
    Form.MATCHING: write_matching,
    Form.OPEN: write_open,
    Form.CONTRAST: write_contrast,
}


def draft_grounded(
    assignments: Sequence[Assignment], order: Order, models: Models, bar: Bar | None = None
) -> list[list[Question | Dropped]]:
    recipe = Recipe(models.writer.name, models.writer.commit, prompts.VERSION, order.seed)
    bar = bar or bar_for(models.writer)
    drafts = (_draft(each, target, order, recipe, bar) for each in assignments for target in each.targets)
    results = iter(run_together(drafts, models))
    return [[next(results) for _ in each.targets] for each in assignments]


async def _draft(
    assignment: Assignment, target: Target, order: Order, recipe: Recipe, bar: Bar
) -> Question | Dropped:
    passage = assignment.passage
    random = Random(f"{order.seed} {passage.digest} {target.form} {target.answer} {target.quote}")
    source = Source(passage.path, passage.text, target.quote, passage.section)
    brief = Brief(target, source, random, LANGUAGES[assignment.language], order.hint, bar)
    try:
        if target.form is not Form.MATCHING and (await worths(source, target.quote))[0].key < bar.worth:
            raise Dropped(ASIDE)
        question = await WRITERS[target.form](brief)
    except Dropped as dropped:
        return dropped
    question_id = str(UUID(int=random.getrandbits(128), version=4))
    return replace(question, id=question_id, objective=target.objective, method=order.method, recipe=recipe)
