"""Sorts real definitions from mere remarks, and finds the defined terms that stand beside the answer."""

from questions.core.words import mentions
from workers.evaluation.judges import entries, kinships
from workers.generation.distractors import MOST_OVERLAP, distinct
from workers.generation.drafting import Brief
from workers.generation.work import Dropped, Sibling

DEFINES = 0.25
MOST_PEERS = 5


async def check_definition(brief: Brief, least: float = DEFINES) -> None:
    """A sentence such as "Basalt is a common rock" reads like one, but fits many other terms."""
    [entry] = await entries(brief.source, {brief.target.answer: brief.target.definition})
    if entry.defines < least:
        raise Dropped("had no clear definition to start from")


async def defined_peers(brief: Brief, least: float) -> dict[Sibling, float]:
    """The well-defined terms of the answer's sort, each with the chance that it is, likeliest first."""
    defined = [each for each in brief.target.siblings if each.definition]
    judged = await kinships(brief.source, brief.target.answer, [each.text for each in defined])
    ranked = sorted(zip(defined, judged, strict=True), key=lambda pair: -pair[1].peer)[:MOST_PEERS]
    peers = {term: kin.peer for term, kin in ranked if kin.peer >= least and kin.overlap < MOST_OVERLAP}
    verdicts = await entries(brief.source, {term.text: term.definition for term in peers})
    return {
        term: peers[term] for term, entry in zip(peers, verdicts, strict=True) if entry.defines >= DEFINES
    }


async def without_other_names(brief: Brief, terms: list[Sibling]) -> list[Sibling]:
    """Of "shortage" and "excess demand, also called a shortage", the earlier stays."""
    apart, kept = await distinct(brief, [each.text for each in terms]), list[Sibling]()
    for term in terms:
        named = (
            mentions(term.definition, each.text) or mentions(each.definition, term.text) for each in kept
        )
        if term.text in apart and not any(named):
            kept.append(term)
    return kept
