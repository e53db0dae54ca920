"""Judges each candidate for a wrong option on its own: is it surely wrong, and would it tempt anyone?"""

from collections.abc import Sequence

from questions.core.question import Source
from workers.evaluation import evidence

# In log odds. The model agrees too readily, so a candidate must also fall well short of the key.
HIGHEST_VERDICT = 0.5
LEAST_GAP = 4.0
# Probabilities that a candidate is the key under another name, or that or a kind of it.
MOST_SAMENESS = 0.3
MOST_KINSHIP_IF_UNDEFINED = 0.55
MOST_SUPPORT = 0.3


async def judge_terms(
    source: Source, stem: str, key: str, proposed: Sequence[str], defined: Sequence[str]
) -> dict[str, float]:
    """The merit of each term that is safe to use. The model proposed some, and the course defines some."""
    left = await _judged_wrong(source, stem, key, list(dict.fromkeys([*proposed, *defined])))
    related = dict(zip(left, await evidence.relations(key, left), strict=True))
    # The model makes up names for the key, such as "organ cluster". The author's terms are truly distinct.
    left = [
        text
        for text, relation in related.items()
        if relation.same < MOST_SAMENESS
        and (text in defined or relation.same + relation.nested < MOST_KINSHIP_IF_UNDEFINED)
    ]
    leads = await evidence.leads_with_passage(source, stem, key, left)
    tempting = await evidence.leads_from_memory(source, stem, key, left)
    return {
        text: 0.4 * related[text].rivals
        + 0.35 * (text in proposed)
        + 0.2 * (text in defined)
        - 0.4 * max(0.0, behind) / evidence.LARGEST_MARGIN
        for text, lead, behind in zip(left, leads, tempting, strict=True)
        if lead > LEAST_GAP
    }


async def judge_statements(
    source: Source, stem: str, key: str, candidates: Sequence[str]
) -> dict[str, float]:
    left = await _judged_wrong(source, stem, key, candidates)
    supported = zip(left, await evidence.support(source, left), strict=True)
    return {text: 1 - sure for text, sure in supported if sure < MOST_SUPPORT}


async def _judged_wrong(source: Source, stem: str, key: str, candidates: Sequence[str]) -> list[str]:
    right, *verdicts = await evidence.verdicts_from_memory(source, stem, [key, *candidates])
    highest = min(HIGHEST_VERDICT, right - LEAST_GAP)
    return [text for text, verdict in zip(candidates, verdicts, strict=True) if verdict < highest]
