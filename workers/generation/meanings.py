"""Questions made of short meanings: matching, and multiple choice that asks what a term means."""

import re
from collections.abc import Sequence
from dataclasses import replace

from questions.core.question import Kind, Level, Question
from questions.core.words import capitalised, mentions, roots
from workers.concepts.sentences import plain
from workers.evaluation.judges import worths
from workers.generation.drafting import GIVEN_AWAY, Brief, vetted
from workers.generation.feedback import with_feedback
from workers.generation.options import TOO_FEW, choose_options
from workers.generation.peers import check_definition, defined_peers, without_other_names
from workers.generation.targets import FEWEST_PAIRS
from workers.generation.work import Dropped, Sibling
from workers.prompts import TERMS
from workers.runtime.requests import Request
from workers.runtime.together import generate

MEANING_TOKENS = 32
MOST_DESCRIBED = 3
LEAST_KINSHIP = 0.3
_AFTERTHOUGHT = re.compile(r", (?:also (?:known as|called)|such as|for example)\b.*")


async def write_matching(brief: Brief) -> Question:
    listed = brief.target.siblings
    # Italics mark titles and asides too, not only terms.
    judged = zip(listed, await worths(brief.source, *(term.definition for term in listed)), strict=True)
    meanings = await _meanings(brief, [term for term, worth in judged if worth.key > 0.5])
    if len(meanings) < FEWEST_PAIRS:
        raise Dropped("had too few terms with clear meanings")
    pairs = tuple((term.text, capitalised(meaning)) for term, meaning in meanings.items())
    question = await vetted(brief, Kind.MATCHING, brief.language.matching, Level.REMEMBER, pairs=pairs)
    return replace(question, explanation=" ".join(dict.fromkeys(term.definition for term in meanings)))


async def write_meaning_choice(brief: Brief) -> Question:
    """The wrong options are true of other terms, so each has a real reason for being wrong."""
    await check_definition(brief)
    merits = await defined_peers(brief, LEAST_KINSHIP)
    rivals = (await without_other_names(brief, list(merits)))[:MOST_DESCRIBED]
    if len(rivals) < 2:
        raise Dropped(TOO_FEW)
    term, key = brief.target.answer, await meaning_of_answer(brief)
    wrong = {
        f"{capitalised(meaning)}.": rival
        for rival, meaning in (await _meanings(brief, rivals)).items()
        if not mentions(meaning, term)
    }
    stem = brief.language.meaning_of.format(term)
    options = choose_options(
        stem, f"{capitalised(key)}.", {text: merits[each] for text, each in wrong.items()}, brief.random
    )
    question = await vetted(brief, Kind.CHOICE, stem, Level.REMEMBER, options=options)
    return with_feedback(question, {text: rival.definition for text, rival in wrong.items()})


async def meaning_of_answer(brief: Brief) -> str:
    await check_definition(brief)
    meaning = _clause(await brief.write(brief.defining_prompt("describe"), MEANING_TOKENS))
    if mentions(meaning, brief.target.answer):
        raise Dropped(GIVEN_AWAY)
    return meaning


async def _meanings(brief: Brief, terms: Sequence[Sibling]) -> dict[Sibling, str]:
    """For each term that can be put in a few words without naming it."""

    def request(term: Sibling) -> Request:
        prompt = brief.reading(term.definition).prompt(TERMS, "describe", answer=term.text)
        return brief.request(prompt, MEANING_TOKENS)

    replies = zip(terms, await generate(*map(request, terms)), strict=True)
    written = {term: _clause(reply.text) for term, reply in replies if reply.finished}
    return {term: text for term, text in written.items() if roots(text) and not mentions(text, term.text)}


def _clause(text: str) -> str:
    return _AFTERTHOUGHT.sub("", plain(text)).strip(" .")
