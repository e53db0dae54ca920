"""Judges each candidate for a wrong option on its own: is it surely wrong, and would it tempt anyone?"""

from collections.abc import Sequence

from questions.core.question import Source
from questions.core.words import roots
from workers.evaluation import evidence

# In log odds. The model agrees too readily, so a candidate must also fall well short of the key.
HIGHEST_VERDICT = -1.5
LEAST_GAP = 4.0
LEAST_MEMBERSHIP = -2.0
# The probability that a candidate is the key under another name. Close rivals score high on it too, so
# more is allowed to those that the model is sure are wrong.
MOST_SAMENESS, MOST_SAMENESS_IF_SURELY_WRONG = 0.3, 0.65
SURELY_WRONG = -5.5
MOST_SUPPORT = 0.3


async def judge_terms(
    source: Source, stem: str, key: str, category: str, candidates: Sequence[str]
) -> dict[str, float]:
    """The merit, from 0 to 1, of each term that is safe to use. The cheapest checks come first."""
    belonging = dict(zip(candidates, await evidence.memberships(category, candidates), strict=True))
    alike = [text for text in candidates if belonging[text] > LEAST_MEMBERSHIP]
    verdicts = await _judged_wrong(source, stem, key, alike)
    related = await evidence.relations(key, list(verdicts))
    left = [
        text
        for (text, verdict), relation in zip(verdicts.items(), related, strict=True)
        if relation.same < (MOST_SAMENESS_IF_SURELY_WRONG if verdict < SURELY_WRONG else MOST_SAMENESS)
    ]
    leads = await evidence.leads_with_passage(source, stem, key, left)
    behind = await evidence.leads_from_memory(source, stem, key, left)
    return {
        text: 0.6 * min(1.0, (belonging[text] + 2) / 6)
        + 0.2 * (1 - max(0.0, distance) / evidence.LARGEST_MARGIN)
        + 0.2 * (roots(text)[-1] == roots(key)[-1])
        for text, lead, distance in zip(left, leads, behind, strict=True)
        if lead > LEAST_GAP
    }


async def judge_statements(
    source: Source, stem: str, key: str, candidates: Sequence[str]
) -> dict[str, float]:
    left = list(await _judged_wrong(source, stem, key, candidates))
    supported = zip(left, await evidence.support(source, left), strict=True)
    return {text: 1 - sure for text, sure in supported if sure < MOST_SUPPORT}


async def _judged_wrong(source: Source, stem: str, key: str, candidates: Sequence[str]) -> dict[str, float]:
    right, *verdicts = await evidence.verdicts_from_memory(source, stem, [key, *candidates])
    highest = min(HIGHEST_VERDICT, right - LEAST_GAP)
    return {text: verdict for text, verdict in zip(candidates, verdicts, strict=True) if verdict < highest}
