"""Sorts real definitions from mere remarks, and finds the defined terms that stand beside the answer."""

from questions.core.words import mentions
from workers.evaluation.judges import entries, kinships
from workers.generation.distractors import MOST_OVERLAP, distinct
from workers.generation.drafting import Brief
from workers.generation.work import Dropped, Sibling

DEFINES = 0.25
MOST_PEERS = 5


async def defining(brief: Brief, sentences: dict[str, str], least: float) -> dict[str, str]:
    """Those that say what their term is. "Basalt is a common rock" seems to, but fits many others."""
    judged = zip(sentences, await entries(brief.source, sentences), strict=True)
    return {term: sentences[term] for term, entry in judged if entry.defines >= least}


async def check_definition(brief: Brief, least: float = DEFINES) -> None:
    if not await defining(brief, {brief.target.answer: brief.target.definition}, least):
        raise Dropped("had no clear definition to start from")


async def defined_peers(brief: Brief, least: float) -> dict[Sibling, float]:
    """The well-defined terms of the answer's sort, each with the chance that it is, likeliest first."""
    defined = [each for each in brief.target.siblings if each.definition]
    judged = await kinships(brief.source, brief.target.answer, [each.text for each in defined])
    ranked = sorted(zip(defined, judged, strict=True), key=lambda pair: -pair[1].peer)[:MOST_PEERS]
    peers = {term: kin.peer for term, kin in ranked if kin.peer >= least and kin.overlap < MOST_OVERLAP}
    well_defined = await defining(brief, {term.text: term.definition for term in peers}, DEFINES)
    return {term: chance for term, chance in peers.items() if term.text in well_defined}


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
