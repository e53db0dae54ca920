"""Matching: terms that one passage defines, and what each means."""

from dataclasses import replace

from questions.core.question import Kind, Level, Question
from questions.core.words import mentions
from workers.concepts.sentences import plain
from workers.evaluation.evidence import importance
from workers.generation.drafting import Brief, telling_words, vetted
from workers.generation.languages import MATCHING_STEMS
from workers.generation.targets import FEWEST_PAIRS
from workers.generation.work import Dropped
from workers.runtime.together import generate

MEANING_TOKENS = 36


async def write_matching(brief: Brief) -> Question:
    # Italics mark titles and asides too, not only terms.
    terms = [term for term in brief.target.siblings if await importance(term.definition) > 0]
    requests = []
    for term in terms:
        others = tuple(other for other in terms if other != term)
        avoid = telling_words(
            replace(brief.target, answer=term.text, quote=term.definition, siblings=others), ""
        )
        prompt = brief.prompt("describe", quote=term.definition, answer=term.text)
        requests.append(brief.request(prompt, MEANING_TOKENS, avoid=avoid))
    pairs = tuple(
        (term.text, plain(reply.text).strip(" ."))
        for term, reply in zip(terms, await generate(*requests), strict=True)
        if reply.finished and not mentions(reply.text, term.text)
    )
    if len(pairs) < FEWEST_PAIRS:
        raise Dropped("had too few terms with clear meanings")
    question = await vetted(brief, Kind.MATCHING, MATCHING_STEMS[brief.language], Level.REMEMBER, pairs=pairs)
    return replace(question, explanation=" ".join(dict.fromkeys(term.definition for term in terms)))
