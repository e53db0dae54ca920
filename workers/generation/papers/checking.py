"""Puts a paper method's drafts through the checks that every generated question meets."""

from collections.abc import Iterable, Sequence

from questions.core.order import Order
from questions.core.prediction import Prediction
from questions.core.question import Question
from questions.core.words import words
from workers.evaluation.assessment import assess
from workers.generation.drafting import bar_for, passed, stem_fault
from workers.generation.work import REPEATED, Dropped
from workers.runtime.models import Models
from workers.runtime.together import run_together

Drafted = Question | Dropped | Prediction


class Stems:
    """Tells a repeat as the T5 paper does: word for word."""

    def __init__(self, questions: Iterable[Question]) -> None:
        self._seen = {tuple(words(each.stem)) for each in questions}

    def add_if_new(self, question: Question) -> bool:
        wording = tuple(words(question.stem))
        is_new = wording not in self._seen
        self._seen.add(wording)
        return is_new


def check_drafts(
    drafted: Sequence[Sequence[Drafted]], order: Order, known: Iterable[Question], models: Models
) -> list[list[Drafted]]:
    """Paper mode scores them too, but drops only repeats and what is empty."""
    stems = Stems(known)

    async def check(draft: Drafted) -> Drafted:
        if not isinstance(draft, Question):
            return draft
        if not draft.stem or not draft.answer:
            return Dropped("came out empty")
        if not stems.add_if_new(draft):
            return Dropped(REPEATED)
        if order.paper_mode:
            return await assess(draft)
        if fault := stem_fault(draft.stem, draft.answer):
            return Dropped(fault)
        try:
            return await passed(draft, bar_for(models.writer))
        except Dropped as dropped:
            return dropped

    checked = iter(run_together((check(each) for drafts in drafted for each in drafts), models))
    return [[next(checked) for _ in drafts] for drafts in drafted]
