"""Questions that ask why or how: open ones with a model answer, and multiple choice."""

import re
from dataclasses import replace

from questions.core.question import Kind, Level, Question
from questions.core.words import content_roots, words
from workers.concepts.sentences import closest_sentences, plain, sentences
from workers.generation.distractors import statement_distractors, with_feedback
from workers.generation.drafting import Brief, as_explanation, criticised, stem_fault, vetted, without_padding
from workers.generation.meanings import defined_rivals, meaning_of_answer
from workers.generation.options import choose_options
from workers.generation.work import ASIDE, UNFINISHED, Dropped
from workers.prompts import REASONS
from workers.runtime.together import generate

TOKENS = 85
FEWEST_NEW_WORDS, AMPLE_WORDS = 3, 6
LEAST_BORROWED_SHARE = 0.5
LONGEST_OPTION_WORDS = 15
LEAST_RIVALRY = 0.85
# Stricter than for a term, since no options narrow down what is meant.
MOST_UNUSABLE = 0.3
# A why question that turns on a price or a percentage is about a worked example.
_QUANTITY = re.compile(r"\d ?%|[$€£]\d|= ?[-–]?\d")
_BROAD = re.compile(r"\b(?:important|significant|considered|in understanding)\b")


async def write_open(brief: Brief) -> Question:
    stem, answer = await _ask(brief)
    return await vetted(_narrowed(brief, answer), Kind.OPEN, stem, Level.UNDERSTAND, answer=answer)


async def write_reason_choice(brief: Brief) -> Question:
    stem, key = await _ask(brief)
    if len(words(key)) > LONGEST_OPTION_WORDS:
        raise Dropped(UNFINISHED)
    options = choose_options(stem, key, await statement_distractors(brief, stem, key), brief.random)
    question = await vetted(_narrowed(brief, key), Kind.CHOICE, stem, Level.UNDERSTAND, options=options)
    return with_feedback(question, ())


async def write_contrast(brief: Brief) -> Question:
    """Two terms are worth telling apart if one would be a good wrong answer where the other is meant."""
    rivals = await defined_rivals(brief, await meaning_of_answer(brief))
    rival = next((each for each, merit in rivals.items() if merit >= LEAST_RIVALRY), None)
    if not rival:
        raise Dropped("had no term of the same sort to compare")
    # The rival may be defined in another passage, so the model and the checks read the two definitions.
    definitions = dict.fromkeys([as_explanation(brief.source.quote), rival.definition])
    text = " ".join(definitions)
    both = brief.reading(text).about(text)
    stem = brief.language.contrast.format(brief.target.answer, rival.text)
    answer = await brief.write(both.prompt(REASONS, "ask", opener=f"{stem} Answer:"), TOKENS)
    await _merit(both, stem, answer)
    return replace(await vetted(both, Kind.OPEN, stem, Level.UNDERSTAND, answer=answer), source=brief.source)


async def _ask(brief: Brief) -> tuple[str, str]:
    """The better of a why and a how question. Left to start as it likes, the model mostly asks for a fact."""
    openers = (brief.language.why, brief.language.how)
    # Shown the neighbouring sentences too, the model blends them into claims that the author never made.
    alone = brief.reading(brief.source.quote)
    requests = (brief.request(alone.prompt(REASONS, "ask", opener=each), TOKENS) for each in openers)
    merits, fault = {}, Dropped(UNFINISHED)
    for opener, reply in zip(openers, await generate(*requests), strict=True):
        asked, mark, rest = plain(reply.text).partition("?")
        stem, answer = without_padding(f"{opener} {asked.lstrip()}{mark}"), rest.partition(":")[2].strip()
        if reply.finished and answer:
            try:
                merits[stem, answer] = await _merit(brief, stem, answer)
            except Dropped as dropped:
                fault = dropped
    if not merits:
        raise fault
    return max(merits, key=merits.__getitem__)


async def _merit(brief: Brief, stem: str, answer: str) -> float:
    if fault := stem_fault(stem, answer):
        raise Dropped(fault)
    if _BROAD.search(stem):
        raise Dropped("had many right answers")
    if _QUANTITY.search(f"{stem} {answer}"):
        raise Dropped(ASIDE)
    added = content_roots(answer) - content_roots(stem)
    if len(added) < FEWEST_NEW_WORDS:
        raise Dropped("had an answer that only repeated the question")
    borrowed = added & content_roots(brief.source.quote)
    if len(borrowed) < max(FEWEST_NEW_WORDS, LEAST_BORROWED_SHARE * len(added)):
        raise Dropped("drifted from the author's answer")
    return (await criticised(stem, answer, MOST_UNUSABLE)).good * min(len(borrowed), AMPLE_WORDS)


def _narrowed(brief: Brief, answer: str) -> Brief:
    """From a paragraph to the sentence that gives the answer."""
    if len(sentences(brief.source.quote)) <= 2:
        return brief
    return brief.about(closest_sentences(brief.source.quote, answer)[0].with_context)
