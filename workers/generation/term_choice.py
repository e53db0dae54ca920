"""Multiple choice whose options are terms: a description, or a new case, and the name for it."""

import re

from questions.core.question import Kind, Level, Question
from questions.core.words import content_roots, roots, words
from workers.concepts.names import is_proper
from workers.concepts.sentences import sentences
from workers.generation.distractors import term_distractors
from workers.generation.drafting import (
    GIVEN_AWAY,
    UNCLEAR_KEY,
    Brief,
    criticised,
    stem_fault,
    vetted,
    without_padding,
)
from workers.generation.feedback import what_they_are, with_feedback
from workers.generation.meanings import meaning_of_answer
from workers.generation.options import choose_options, telling_roots
from workers.generation.peers import check_definition
from workers.generation.work import OTHER_KIND, UNFINISHED, Dropped
from workers.prompts import TERMS
from workers.runtime.together import generate

STEM_TOKENS, CASE_TOKENS = 56, 48
QUOTES = '"“”'
MOST_OBVIOUS = 0.35
MOST_OTHER_WORDS = 2
HINT_OF_A_DEFINITION = 0.03
_FIGURE = re.compile(r"\d[.,]\d|\d ?%")
_ASKS_FOR_NO_TERM = re.compile(
    r"^(?:why|how)\b|(?:^|, )(?:why|how|when) (?:did|does|do|was|were|is|are)\b|\bhow many\b", re.IGNORECASE
)


async def write_term_choice(brief: Brief) -> Question:
    """If the model's own stem fails, the term's meaning goes into a set one."""
    if not is_proper(brief.target.answer):
        await check_definition(brief, HINT_OF_A_DEFINITION)
    try:
        return await _with_options(brief, await _ask(brief), Level.REMEMBER)
    except Dropped:
        if not brief.target.is_defined:
            raise
    stem = brief.language.name_for.format(await meaning_of_answer(brief))
    return await _with_options(brief, stem, Level.REMEMBER)


async def _ask(brief: Brief) -> str:
    # The model first names the kind of thing that the answer is, which keeps it from asking for another.
    written = await brief.write(brief.defining_prompt("ask"), STEM_TOKENS, "?")
    return without_padding(written.rpartition("\n")[2].strip() + "?")


async def write_scenario(brief: Brief) -> Question:
    avoid = telling_roots(brief.target.answer, [term.text for term in brief.target.siblings])
    [reply] = await generate(brief.request(brief.defining_prompt("ask_scenario"), CASE_TOKENS, avoid=avoid))
    # A second sentence would name the answer.
    case = next((each.text for each in sentences(reply.text)), "")
    if not case.rstrip(QUOTES).endswith("."):
        raise Dropped(UNFINISHED)
    if _FIGURE.search(case):
        raise Dropped("made up figures")
    return await _with_options(brief, f"{case} {brief.language.which_concept}", Level.APPLY)


async def _with_options(brief: Brief, stem: str, level: Level) -> Question:
    key = brief.target.answer
    if fault := stem_fault(stem, key):
        raise Dropped(fault)
    if _ASKS_FOR_NO_TERM.search(stem):
        raise Dropped(OTHER_KIND)
    if (await criticised(brief, stem, key)).obvious > MOST_OBVIOUS:
        raise Dropped(GIVEN_AWAY)
    if level is Level.REMEMBER:
        await _check_round_trip(brief, stem, key)
    merits = await term_distractors(brief, stem)
    question = await vetted(
        brief, Kind.CHOICE, stem, level, options=choose_options(stem, key, merits, brief.random)
    )
    shown = set(map(roots, question.distractors))
    return with_feedback(
        question, await what_they_are(brief, [text for text in merits if roots(text) in shown])
    )


async def _check_round_trip(brief: Brief, stem: str, key: str) -> None:
    """Given the text and the stem alone, the model must come back to the key."""
    [reply] = await generate(brief.request(brief.prompt(TERMS, "answer", stem=stem), 6 + 3 * len(words(key))))
    given, wanted = (content_roots(text) - content_roots(stem) for text in (reply.text, key))
    recalled = not wanted or any(one[:5] == other[:5] for one in wanted for other in given)
    if not recalled or len(given - wanted) > MOST_OTHER_WORDS:
        raise Dropped(UNCLEAR_KEY)
