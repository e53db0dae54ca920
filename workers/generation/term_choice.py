"""Multiple choice whose options are terms: a description, or a new case, and the name for it."""

import re
from dataclasses import replace

from questions.core.question import Kind, Level, Option, Question
from questions.core.words import mentions, roots, words
from workers.concepts.definitions import term_pattern
from workers.concepts.names import nested
from workers.concepts.sentences import plain, sentences
from workers.evaluation.assessment import LONGEST_TERM_WORDS
from workers.evaluation.distractors import judge_terms
from workers.evaluation.evidence import as_typed, category_of, is_physical
from workers.generation.drafting import Brief, check_key, propose_wrong_answers, vetted, write_stem
from workers.generation.options import WRONG_OPTIONS, choose_options
from workers.generation.work import Dropped, Form
from workers.prompts import CATEGORY

FAIR_MERIT, TAUGHT_MERIT = 0.45, 0.2
_ASKS_FOR_NO_TERM = re.compile(
    r"^(?:why|how)\b|(?:^|, )(?:why|how|when) (?:did|does|do|was|were|is|are)\b|\bhow many\b", re.IGNORECASE
)


async def write_term_choice(brief: Brief) -> Question:
    if not brief.target.answer:
        brief = replace(brief, target=replace(brief.target, answer=await _pick_term(brief)))
    key = brief.target.answer
    as_scenario = brief.target.form is Form.SCENARIO and not await is_physical(brief.source, key)
    stem = await write_stem(brief, "ask_scenario" if as_scenario else "ask_term")
    if _ASKS_FOR_NO_TERM.search(stem):
        raise Dropped("asked for something other than their answer")
    await check_key(brief, stem, key)
    options = choose_options(stem, key, await distractors(brief, stem), brief.random)
    level = Level.APPLY if as_scenario and len(sentences(stem)) > 1 else Level.REMEMBER
    question = await vetted(brief, Kind.CHOICE, stem, level, options=options)
    return replace(question, options=await with_feedback(brief, question))


async def distractors(brief: Brief, stem: str) -> dict[str, float]:
    """Safe wrong options with their merits. The model is asked a second way if the first gives too few."""
    key, defined = brief.target.answer, [term.text for term in brief.target.siblings]
    category = await category_of(stem, key)
    proposed: list[str] = []
    for prompt in (
        CATEGORY.prompt("list", stem=stem, answer=as_typed(key), category=category),
        brief.prompt("rival_terms", stem=stem),
    ):
        proposed += await propose_wrong_answers(brief, prompt, key)
        candidates = {
            roots(text): text
            for text in [*proposed, *defined]
            if len(words(text)) <= LONGEST_TERM_WORDS and not nested(key, text) and not mentions(stem, text)
        }
        merits = await judge_terms(brief.source, stem, key, category, list(candidates.values()))
        if sum(merit > FAIR_MERIT for merit in merits.values()) >= WRONG_OPTIONS:
            break
    return {text: merit + TAUGHT_MERIT * (text in defined) for text, merit in merits.items()}


async def _pick_term(brief: Brief) -> str:
    """Let the model name the answer, for a sentence in which the author marks none."""
    picked = plain(await brief.write(brief.prompt("pick_term"), 16)).strip(' ."“”')
    found = term_pattern(picked).search(plain(brief.target.quote))
    if not found or len(words(picked)) > LONGEST_TERM_WORDS:
        raise Dropped("had no key term to ask for")
    return found[0]


async def with_feedback(brief: Brief, question: Question) -> tuple[Option, ...]:
    """A wrong term's feedback is the author's definition of it, else the author's words for the key.

    The model is not asked to define one: in blind ratings, one question in ten then held a false claim.
    """
    meanings = {roots(term.text): term.definition for term in brief.target.siblings}
    return tuple(
        replace(option, feedback=meanings.get(roots(option.text)) or question.explanation)
        for option in question.options
    )
