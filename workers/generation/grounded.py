"""The ``grounded`` method: choose the answer from the passage, write the question, and check the two."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from random import Random
from uuid import UUID

from questions.core.order import Order
from questions.core.question import Question, Recipe, Source
from workers import prompts
from workers.evaluation.evidence import importance
from workers.generation.cloze import write_cloze
from workers.generation.drafting import Brief, bar_for
from workers.generation.matching import write_matching
from workers.generation.reasons import write_contrast, write_gist, write_open, write_reason_choice
from workers.generation.term_choice import write_term_choice
from workers.generation.work import ASIDE, Assignment, Dropped, Form, Target
from workers.runtime.models import Models
from workers.runtime.together import run_together

WRITERS: dict[Form, Callable[[Brief], Awaitable[Question]]] = {
    Form.TERM: write_term_choice,
    Form.SCENARIO: write_term_choice,
    Form.FACT: write_term_choice,
    Form.REASON: write_reason_choice,
    Form.CLOZE: write_cloze,
    Form.MATCHING: write_matching,
    Form.OPEN: write_open,
    Form.GIST: write_gist,
    Form.CONTRAST: write_contrast,
}
# Log odds. Below this, the passage is not even read.
LEAST_IMPORTANCE = -2.0


def draft_grounded(
    assignments: Sequence[Assignment], order: Order, models: Models
) -> list[list[Question | Dropped]]:
    recipe = Recipe(models.writer.name, models.writer.commit, prompts.VERSION, order.seed)
    drafts = (_draft(each, target, order, recipe) for each in assignments for target in each.targets)
    results = iter(run_together(drafts, models))
    return [[next(results) for _ in each.targets] for each in assignments]


async def _draft(assignment: Assignment, target: Target, order: Order, recipe: Recipe) -> Question | Dropped:
    passage = assignment.passage
    random = Random(f"{order.seed} {passage.digest} {target.form} {target.answer} {target.quote}")
    source = Source(passage.path, passage.text, target.quote, passage.section)
    brief = Brief(target, source, random, assignment.language, order.hint, bar_for(recipe.model))
    try:
        if target.form is not Form.GIST and await importance(target.quote) < LEAST_IMPORTANCE:
            raise Dropped(ASIDE)
        question = await WRITERS[target.form](brief)
    except Dropped as dropped:
        return dropped
    question_id = str(UUID(int=random.getrandbits(128), version=4))
    return replace(question, id=question_id, objective=target.objective, method=order.method, recipe=recipe)
