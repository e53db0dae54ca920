"""Questions made of short meanings: matching, and multiple choice that asks what a term means."""

import re
from collections.abc import Sequence
from dataclasses import replace

from questions.core.course import Term
from questions.core.question import Kind, Level, Question
from questions.core.words import capitalised, mentions, roots
from workers.concepts.sentences import plain
from workers.evaluation.judges import WORTH_JUDGE
from workers.generation.distractors import safe_among, with_feedback
from workers.generation.drafting import GIVEN_AWAY, Brief, vetted
from workers.generation.options import TOO_FEW, choose_options
from workers.generation.targets import FEWEST_PAIRS
from workers.generation.work import Dropped
from workers.prompts import TERMS
from workers.runtime.requests import Request
from workers.runtime.together import generate

MEANING_TOKENS = 32
MOST_DESCRIBED = 3
_AFTERTHOUGHT = re.compile(r", (?:also (?:known as|called)|such as|for example)\b.*")


async def write_matching(brief: Brief) -> Question:
    listed = brief.target.siblings
    # Italics mark titles and asides too, not only terms.
    worths = await WORTH_JUDGE.on_each([WORTH_JUDGE.prompt(sentence=term.definition) for term in listed])
    meanings = await _meanings(
        brief, [term for term, worth in zip(listed, worths, strict=True) if worth.key > 0.5]
    )
    if len(meanings) < FEWEST_PAIRS:
        raise Dropped("had too few terms with clear meanings")
    pairs = tuple((term.text, capitalised(meaning)) for term, meaning in meanings.items())
    question = await vetted(brief, Kind.MATCHING, brief.language.matching, Level.REMEMBER, pairs=pairs)
    return replace(question, explanation=" ".join(dict.fromkeys(term.definition for term in meanings)))


async def write_meaning_choice(brief: Brief) -> Question:
    """The wrong options are true of other terms, so each has a real reason for being wrong."""
    term, key = brief.target.answer, await meaning_of_answer(brief)
    merits = await defined_rivals(brief, key)
    if len(merits) < 2:
        raise Dropped(TOO_FEW)
    rivals = list(merits)[:MOST_DESCRIBED]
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
    return with_feedback(question, [Term(text, rival.definition) for text, rival in wrong.items()])


async def defined_rivals(brief: Brief, meaning: str) -> dict[Term, float]:
    """The defined terms that could be mistaken for the answer, with their merits, best first."""
    defined = {each.text: each for each in brief.target.siblings if each.definition}
    merits = await safe_among(brief.language.name_for.format(meaning), brief.target.answer, list(defined))
    return {defined[text]: merits[text] for text in sorted(merits, key=lambda text: -merits[text])}


async def meaning_of_answer(brief: Brief) -> str:
    meaning = _clause(await brief.write(brief.defining_prompt("describe"), MEANING_TOKENS))
    if mentions(meaning, brief.target.answer):
        raise Dropped(GIVEN_AWAY)
    return meaning


async def _meanings(brief: Brief, terms: Sequence[Term]) -> dict[Term, str]:
    """For each term that can be put in a few words without naming it."""

    def request(term: Term) -> Request:
        prompt = brief.reading(term.definition).prompt(TERMS, "describe", answer=term.text)
        return brief.request(prompt, MEANING_TOKENS)

    replies = zip(terms, await generate(*map(request, terms)), strict=True)
    written = {term: _clause(reply.text) for term, reply in replies if reply.finished}
    return {term: text for term, text in written.items() if roots(text) and not mentions(text, term.text)}


def _clause(text: str) -> str:
    return _AFTERTHOUGHT.sub("", plain(text)).strip(" .")
