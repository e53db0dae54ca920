"""Replaces one wrong option of a finished question, by the steps and checks that first wrote its options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from questions.core.course import Concept, Course, Passage
from questions.core.errors import UserError
from questions.core.flaws import MODEL_FLAWS, find_flaws
from questions.core.question import Option, Question
from questions.core.sourcing import PassageFinder
from questions.core.words import content_roots
from workers.concepts.vocabulary import Vocabulary
from workers.evaluation.assessment import assess, is_term
from workers.generation.distractors import statement_distractors, term_distractors
from workers.generation.drafting import Brief
from workers.generation.feedback import what_they_are, with_feedback
from workers.generation.languages import LANGUAGES, language_of
from workers.generation.options import FLAW_COST, in_one_style, twins
from workers.generation.siblings import Siblings
from workers.generation.work import Form, Target
from workers.runtime.models import Models
from workers.runtime.requests import Prompt, Request
from workers.runtime.together import run_together

ROUNDS = 2
ASSESSED_PER_ROUND = 2
TEMPERATURE = 0.7


@dataclass(frozen=True, slots=True)
class _Afresh(Brief):
    """Asked as before, the model would only propose the options that the question has."""

    used_roots: tuple[str, ...] = ()

    def request(
        self, prompt: Prompt, max_tokens: int, stop: str = "\n", avoid: tuple[str, ...] = ()
    ) -> Request:
        return replace(
            Brief.request(self, prompt, max_tokens, stop, self.used_roots), temperature=TEMPERATURE
        )


def replace_option(
    question: Question,
    unwanted: Option,
    earlier: Sequence[str],
    course: Course,
    concepts: Sequence[Concept],
    models: Models,
    *,
    seed: int,
) -> Question:
    """The question with a new option in that one's place, scored again.

    The new one is unlike all that the question has, and all the ``earlier`` ones.
    """
    question = PassageFinder(() if question.source.passage else course.passages).with_source(question)
    source, key = question.source, question.answer
    if not source.passage:
        raise UserError("No passage of the course bears on this question, so a new option cannot be checked.")
    texts = [*earlier, *(option.text for option in question.options)]
    used = [text for text in texts if content_roots(text)]
    quote = source.quote or question.stem
    if is_term(key):
        passage = Passage(source.section, source.path, source.passage)
        siblings = Siblings(Vocabulary(course.passages, concepts), models.embedder).of(key, passage)
        target = Target(
            Form.TERM, quote, key, siblings=tuple(each for each in siblings if _is_new(each.text, used))
        )
    else:
        target = Target(Form.REASON, quote, key)
    language = LANGUAGES[language_of([Passage("", (), source.passage)])]
    [revised] = run_together(
        [_revise(Brief(target, source, Random(seed), language), question, unwanted, used)], models
    )
    if revised is None:
        raise UserError(
            f"No new option in place of “{unwanted.text}” was surely wrong, so the question is as it was. "
            "Try again, or edit it yourself."
        )
    return revised


async def _revise(brief: Brief, question: Question, unwanted: Option, used: list[str]) -> Question | None:
    needed = content_roots(f"{question.stem} {question.answer}")
    used_roots = tuple(sorted(root for root in content_roots(" ".join(used)) - needed if len(root) > 3))
    afresh = _Afresh(brief.target, brief.source, brief.random, brief.language, used_roots=used_roots)
    # What is amiss with the rest of the question is not the new option's fault.
    rest = await assess(
        replace(question, options=tuple(each for each in question.options if each != unwanted))
    )
    for _ in range(ROUNDS):
        merits = await (
            term_distractors(afresh, question.stem)
            if brief.target.form is Form.TERM
            else statement_distractors(afresh, question.stem, question.answer)
        )
        fresh = {text: merit for text, merit in merits.items() if _is_new(text, used)}
        for new in _best_first(question, unwanted, fresh)[:ASSESSED_PER_ROUND]:
            revised = await assess(_swapped(question, unwanted, new))
            if MODEL_FLAWS.keys() & set(revised.flaws) <= set(rest.flaws):
                terms = [text for text in fresh if is_term(text) and twins(text, new.text)]
                reasons = await what_they_are(brief, terms)
                [explained] = with_feedback(replace(question, options=(new,)), reasons).options
                return _swapped(revised, new, explained)
            used.append(new.text)
    return None


def _is_new(text: str, used: Sequence[str]) -> bool:
    return not any(twins(text, other) for other in used)


def _best_first(question: Question, unwanted: Option, merits: Mapping[str, float]) -> list[Option]:
    others = [option.text for option in question.options if option != unwanted]
    worth = {}
    for text, merit in merits.items():
        styled = in_one_style([question.answer, *others, text])[-1]
        # Options that an author wrote may be in lower case, and a capital would stand out.
        new = Option(text[0] + styled[1:] if question.answer[0].islower() else styled)
        worth[new] = merit - FLAW_COST * len(find_flaws(_swapped(question, unwanted, new)))
    return sorted(worth, key=lambda option: -worth[option])


def _swapped(question: Question, old: Option, new: Option) -> Question:
    return replace(question, options=tuple(new if each == old else each for each in question.options))
