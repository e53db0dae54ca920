"""Gathers candidates for a wrong option, and keeps those that are surely wrong and would tempt someone."""

from collections.abc import Sequence

from questions.core.words import content_roots, mentions, roots, words
from workers.concepts.names import is_plural, nested
from workers.concepts.sentences import plain
from workers.evaluation.assessment import is_term
from workers.evaluation.evidence import verdicts_from_memory
from workers.evaluation.judges import fits, kinships
from workers.generation.drafting import Brief
from workers.generation.options import FAIR_MERIT
from workers.prompts import MISTAKES, RIVALS, PromptFile, topic
from workers.runtime.together import generate

MOST_RIGHT = 0.12
MOST_VERDICT = 2.0
"""In log odds. The model is quick to say "right"."""
LEAST_PLAUSIBILITY = 0.65
MOST_OVERLAP = 0.3
"""The chance that one term is another, or a kind or a parent of it."""
MOST_SAMENESS = 0.3
CLOSEST_SIBLINGS, AMPLE, CONSIDERED = 8, 3, 6
PEER_SHARE = 0.3
# A term that the course teaches is surely real, and one that it explains has the author's words as feedback.
TAUGHT_MERIT, EXPLAINED_MERIT = 0.03, 0.04
LENGTH_COST, NUMBER_COST = 0.03, 0.12


async def term_distractors(brief: Brief, stem: str) -> dict[str, float]:
    """Each with its merit, from 0 to about 1.

    Shown the stem, the model often lists other answers to it. So if those and the closest siblings are not
    enough, it is asked again without the stem.
    """
    key, siblings = brief.target.answer, [each.text for each in brief.target.siblings]
    proposed = await _proposed(brief, RIVALS, "list", stem, key)
    merits = await _merits(brief, stem, [*proposed, *siblings[:CLOSEST_SIBLINGS]])
    if sum(merit > FAIR_MERIT for merit in merits.values()) < AMPLE:
        proposed = await _proposed(brief, RIVALS, "neighbours", stem, key)
        merits |= await _merits(brief, stem, [*proposed, *siblings[CLOSEST_SIBLINGS:]])
    best = sorted(merits, key=lambda text: -merits[text])[:CONSIDERED]
    return {text: merits[text] for text in await distinct(brief, best)}


async def _merits(brief: Brief, stem: str, texts: Sequence[str]) -> dict[str, float]:
    key, taught = brief.target.answer, {roots(each.text): each for each in brief.target.siblings}
    candidates = [
        text
        for text in dict.fromkeys(
            taught[roots(each)].text if roots(each) in taught else each for each in texts
        )
        if is_term(text) and not nested(key, text) and not mentions(stem, text)
    ]
    safe, merits = await _safe_among(brief, stem, key, candidates), {}
    for text, kinship in zip(safe, await kinships(brief.source, key, list(safe)), strict=True):
        if kinship.overlap < MOST_OVERLAP:
            merits[text] = (1 - PEER_SHARE) * safe[text] + PEER_SHARE * kinship.peer - _unlikeness(key, text)
            if sibling := taught.get(roots(text)):
                merits[text] += TAUGHT_MERIT + EXPLAINED_MERIT * bool(sibling.definition or sibling.remark)
    return merits


async def distinct(brief: Brief, terms: list[str]) -> list[str]:
    """Two options that mean the same rule each other out. The earlier one stays."""
    if len(terms) < 2:
        return terms
    first, *rest = terms
    judged = zip(rest, await kinships(brief.source, first, rest), strict=True)
    return [first, *await distinct(brief, [text for text, kinship in judged if kinship.same < MOST_SAMENESS])]


def _unlikeness(key: str, text: str) -> float:
    """An option of another length or number stands out."""
    longer_by = min(2, abs(len(words(key)) - len(words(text))))
    return LENGTH_COST * longer_by + NUMBER_COST * (is_plural(key) != is_plural(text))


async def statement_distractors(brief: Brief, stem: str, key: str) -> dict[str, float]:
    proposed = await _proposed(brief, MISTAKES, "list", stem, key)
    return await _safe_among(brief, stem, key, [f"{text}." for text in proposed])


async def _proposed(brief: Brief, prompts: PromptFile, task: str, stem: str, key: str) -> list[str]:
    prompt = prompts.prompt(task, topic=topic(brief.source), stem=stem, answer=key)
    [reply] = await generate(brief.request(prompt, 22 + 5 * len(words(key))))
    texts = [plain(text).strip(" .") for text in reply.text.split("|")]
    return [text for text in dict.fromkeys(texts if reply.finished else texts[:-1]) if content_roots(text)]


async def _safe_among(brief: Brief, stem: str, key: str, candidates: Sequence[str]) -> dict[str, float]:
    """The judge sees synonyms and parents of the key. The model's own word finds other things that fit."""
    judged = zip(candidates, await fits(stem, key, candidates), strict=True)
    fitting = {
        text: fit.plausibility - fit.right
        for text, fit in judged
        if fit.right < MOST_RIGHT and fit.plausibility > LEAST_PLAUSIBILITY
    }
    verdicts = zip(fitting, await verdicts_from_memory(brief.source, stem, list(fitting)), strict=True)
    return {text: fitting[text] for text, verdict in verdicts if verdict < MOST_VERDICT}
