"""Gathers candidates for a wrong option, and keeps those that are surely wrong and would tempt someone."""

from collections.abc import Sequence
from dataclasses import replace

from questions.core.course import Term
from questions.core.question import Question
from questions.core.words import content_roots, mentions, roots, words
from workers.concepts.names import nested
from workers.concepts.sentences import plain
from workers.evaluation.assessment import is_term
from workers.evaluation.judges import fits
from workers.generation.drafting import Brief
from workers.prompts import MISTAKES, RIVALS, PromptFile, topic
from workers.runtime.together import generate

MOST_RIGHT = 0.15
LEAST_PLAUSIBILITY = 0.65
CONSIDERED = 6
LIKELY_SYNONYM = 0.5
# A term that the course teaches is surely real, and has the author's words as its feedback.
TAUGHT_MERIT = 0.04
UNLIKENESS_COST = 0.04


async def term_distractors(brief: Brief, stem: str) -> dict[str, float]:
    """Each with its merit, from 0 to about 1."""
    key, taught = brief.target.answer, [term.text for term in brief.target.siblings]
    candidates = {
        roots(text): text
        for text in [*await _proposed(brief, RIVALS, stem, key), *taught]
        if is_term(text) and not nested(key, text) and not mentions(stem, text)
    }
    merits = await safe_among(stem, key, list(candidates.values()))
    for text in merits:
        merits[text] += TAUGHT_MERIT * (text in taught) - UNLIKENESS_COST * _unlikeness(key, text)
    best = sorted(merits, key=lambda text: -merits[text])[:CONSIDERED]
    return {text: merits[text] for text in await _without_synonyms(best)}


async def _without_synonyms(terms: list[str]) -> list[str]:
    """Two options that mean the same rule each other out. The earlier one stays."""
    if len(terms) < 2:
        return terms
    first, *rest = terms
    judged = zip(rest, await fits(f"What is another name for {first}?", first, rest), strict=True)
    return [first, *await _without_synonyms([text for text, fit in judged if fit.right < LIKELY_SYNONYM])]


def _unlikeness(key: str, text: str) -> int:
    """An option of another length or number stands out."""
    return min(2, abs(len(words(key)) - len(words(text)))) + (key.endswith("s") != text.endswith("s"))


async def statement_distractors(brief: Brief, stem: str, key: str) -> dict[str, float]:
    return await safe_among(stem, key, [f"{text}." for text in await _proposed(brief, MISTAKES, stem, key)])


async def _proposed(brief: Brief, prompts: PromptFile, stem: str, key: str) -> list[str]:
    prompt = prompts.prompt("list", topic=topic(brief.source), stem=stem, answer=key)
    [reply] = await generate(brief.request(prompt, 22 + 5 * len(words(key))))
    texts = [plain(text).strip(" .") for text in reply.text.split("|")]
    return [text for text in dict.fromkeys(texts if reply.finished else texts[:-1]) if content_roots(text)]


async def safe_among(stem: str, key: str, candidates: Sequence[str]) -> dict[str, float]:
    judged = zip(candidates, await fits(stem, key, candidates), strict=True)
    return {
        text: fit.plausibility - fit.right
        for text, fit in judged
        if fit.right < MOST_RIGHT and fit.plausibility > LEAST_PLAUSIBILITY
    }


def with_feedback(question: Question, siblings: Sequence[Term]) -> Question:
    """A wrong option's feedback is the author's definition of it, else the author's words for the key.

    The model is not asked to define one: in blind ratings, one question in ten then held a false claim.
    """
    meanings = {roots(term.text): term.definition for term in siblings}
    options = (
        replace(option, feedback=meanings.get(roots(option.text)) or question.explanation)
        for option in question.options
    )
    return replace(question, options=tuple(options))
