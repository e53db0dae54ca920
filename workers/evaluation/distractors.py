"""Judges each candidate for a wrong option on its own: is it surely wrong, and would it tempt anyone?"""

from collections.abc import Sequence

from questions.core.question import Source
from workers.evaluation import evidence


async def judge_terms(
    source: Source,
    stem: str,
    key: str,
    candidates: Sequence[str],
    proposed: Sequence[str],
    defined: Sequence[str],
) -> dict[str, float]:
    """The merit, from 0 to 1, of each candidate that is safe to use."""
    related = await evidence.relations(key, candidates)
    leads = await evidence.leads_with_passage(source, stem, key, candidates)
    return {
        text: relation.rivals + 0.2 * (text in proposed) + 0.1 * (text in defined)
        for text, relation, lead in zip(candidates, related, leads, strict=True)
        if lead > 4 and relation.same < 0.4 and relation.nested < 0.7
    }


async def judge_statements(
    source: Source, stem: str, key: str, candidates: Sequence[str]
) -> dict[str, float]:
    supported = await evidence.support(source, candidates)
    right, *verdicts = await evidence.verdicts_from_memory(source, stem, [key, *candidates])
    return {
        text: 1 - sure
        for text, sure, verdict in zip(candidates, supported, verdicts, strict=True)
        if sure < 0.3 and verdict < min(0.0, right - 1)
    }
