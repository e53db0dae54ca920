"""Questions that ask why or how: open ones with a model answer, and multiple choice."""

import re

from questions.core.question import BLANK, Kind, Level, Question
from questions.core.words import content_roots, words
from workers.concepts.definitions import term_pattern
from workers.concepts.sentences import closest_sentences
from workers.evaluation.judges import fits
from workers.generation.distractors import statement_distractors, with_feedback
from workers.generation.drafting import Brief, criticised, stem_fault, vetted, without_padding
from workers.generation.options import choose_options
from workers.generation.targets import gives_a_reason
from workers.generation.work import ASIDE, Dropped
from workers.prompts import REASONS

TOKENS = 85
FEWEST_NEW_WORDS = 2
LONGEST_OPTION_WORDS = 15
LEAST_RIVALRY = 0.7
# A why question that turns on a price or a percentage is about a worked example.
_QUANTITY = re.compile(r"\d ?%|[$€£]\d")


async def write_open(brief: Brief) -> Question:
    stem, answer = await _ask(brief)
    return await vetted(_narrowed(brief, answer), Kind.OPEN, stem, Level.UNDERSTAND, answer=answer)


async def write_reason_choice(brief: Brief) -> Question:
    stem, key = await _ask(brief)
    if len(words(key)) > LONGEST_OPTION_WORDS:
        raise Dropped("came out empty or too long")
    options = choose_options(stem, key, await statement_distractors(brief, stem, key), brief.random)
    question = await vetted(_narrowed(brief, key), Kind.CHOICE, stem, Level.UNDERSTAND, options=options)
    return with_feedback(question, ())


async def write_contrast(brief: Brief) -> Question:
    first, second = brief.target.siblings
    # Two terms are worth telling apart if one would be a good wrong answer where the other is meant.
    [fit] = await fits(term_pattern(first.text).sub(BLANK, first.definition), first.text, [second.text])
    if fit.good < LEAST_RIVALRY:
        raise Dropped("compared things that are not of one sort")
    stem = brief.language.contrast.format(first.text, second.text)
    answer = await brief.write(brief.prompt(REASONS, "ask", opener=f"{stem} Answer:"), TOKENS)
    await _check(stem, answer)
    return await vetted(brief, Kind.OPEN, stem, Level.UNDERSTAND, answer=answer)


async def _ask(brief: Brief) -> tuple[str, str]:
    # Left to start as it likes, the model mostly asks for a fact.
    opener = brief.language.why if gives_a_reason(brief.source.quote) else brief.language.how
    written = await brief.write(brief.prompt(REASONS, "ask", opener=opener), TOKENS)
    asked, mark, rest = written.partition("?")
    stem, answer = without_padding(f"{opener} {asked}{mark}"), rest.partition(":")[2].strip()
    await _check(stem, answer)
    return stem, answer


async def _check(stem: str, answer: str) -> None:
    if fault := stem_fault(stem, answer):
        raise Dropped(fault)
    if _QUANTITY.search(f"{stem} {answer}"):
        raise Dropped(ASIDE)
    if len(content_roots(answer) - content_roots(stem)) < FEWEST_NEW_WORDS:
        raise Dropped("had an answer that only repeated the question")
    await criticised(stem, answer)


def _narrowed(brief: Brief, answer: str) -> Brief:
    """From the paragraph to the sentence that gives the answer."""
    return brief.about(closest_sentences(brief.source.quote, answer)[0].with_context)
