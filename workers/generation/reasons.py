"""Questions that ask why or how: open ones with a model answer, and multiple choice."""

import re
from dataclasses import replace

from questions.core.flaws import find_flaws
from questions.core.question import Kind, Level, Option, Question
from questions.core.words import content_roots, words
from workers.concepts.sentences import closest_sentences, plain
from workers.evaluation.distractors import judge_statements
from workers.evaluation.evidence import relations, support
from workers.generation.drafting import Brief, check_key, propose_wrong_answers, vetted, write_stem
from workers.generation.options import choose_options
from workers.generation.work import ASIDE, Dropped
from workers.runtime.together import generate

FEWEST_NEW_WORDS, FEWEST_AUTHORS_WORDS = 3, 2
LONGEST_OPTION_WORDS = 20
SUPPORTED = 0.8
LEAST_RIVALRY = 0.3
# A why question that turns on a price or a percentage is about a worked example.
_QUANTITY = re.compile(r"\d ?%|[$€£]\d")


async def write_open(brief: Brief) -> Question:
    stem = await write_stem(brief, "ask_reason")
    return await vetted(
        brief, Kind.OPEN, stem, Level.UNDERSTAND, answer=await _answer(brief, stem, "explain", 70)
    )


async def write_gist(brief: Brief) -> Question:
    """For text that marks no term and gives no reason in so many words, as slides seldom do."""
    stem = await write_stem(brief, "ask_gist")
    whole = replace(brief, target=replace(brief.target, quote=brief.source.passage))
    answer = await _answer(whole, stem, "explain", 70)
    quote = closest_sentences(brief.source.passage, answer)[0].with_context
    quoted = replace(brief, source=replace(brief.source, quote=quote))
    return await vetted(quoted, Kind.OPEN, stem, Level.UNDERSTAND, answer=answer)


async def write_contrast(brief: Brief) -> Question:
    first, second = (term.text for term in brief.target.siblings)
    [relation] = await relations(first, [second])
    share_a_word = not content_roots(first).isdisjoint(content_roots(second))
    if not share_a_word and relation.rivals < LEAST_RIVALRY:
        raise Dropped("compared things that are not of one sort")
    stem = await write_stem(brief, "ask_contrast", first=first, second=second)
    return await vetted(
        brief, Kind.OPEN, stem, Level.UNDERSTAND, answer=await _answer(brief, stem, "explain", 90)
    )


async def write_reason_choice(brief: Brief) -> Question:
    stem = await write_stem(brief, "ask_reason")
    key = await _answer(brief, stem, "give_reason", 36)
    if len(words(key)) > LONGEST_OPTION_WORDS:
        raise Dropped("came out empty or too long")
    await check_key(brief, stem, key)
    options = choose_options(stem, key, await distractors(brief, stem, key), brief.random)
    if "longest_option_correct" in find_flaws(Question("", Kind.CHOICE, stem, options=options)):
        raise Dropped("had a right option that stood out by its length")
    question = await vetted(brief, Kind.CHOICE, stem, Level.UNDERSTAND, options=options)
    return replace(question, options=await with_feedback(brief, question))


async def distractors(brief: Brief, stem: str, key: str) -> dict[str, float]:
    """Safe wrong options with their merits."""
    candidates = [
        f"{text}."
        for text in await propose_wrong_answers(
            brief, brief.prompt("wrong_answers", stem=stem, answer=key), key
        )
    ]
    return await judge_statements(brief.source, stem, key, candidates)


async def _answer(brief: Brief, stem: str, task: str, max_tokens: int) -> str:
    answer = plain(await brief.write(brief.prompt(task, stem=stem), max_tokens))
    if _QUANTITY.search(f"{stem} {answer}"):
        raise Dropped(ASIDE)
    added = content_roots(answer) - content_roots(stem)
    if len(added) < FEWEST_NEW_WORDS:
        raise Dropped("had an answer that only repeated the question")
    if len(added & content_roots(brief.target.answer or brief.target.quote)) < FEWEST_AUTHORS_WORDS:
        raise Dropped("drifted from the author's answer")
    return answer


async def with_feedback(brief: Brief, question: Question) -> tuple[Option, ...]:
    """A correction is the model's only if the passage bears it out; otherwise the author's words serve."""
    wrong = [option.text for option in question.options if not option.correct]
    prompts = (brief.prompt("correct", stem=question.stem, answer=text) for text in wrong)
    replies = await generate(*(brief.request(prompt, 45) for prompt in prompts))
    written = {
        text: plain(reply.text).strip() for text, reply in zip(wrong, replies, strict=True) if reply.finished
    }
    supported = await support(brief.source, list(written.values()))
    kept = {
        text: said for (text, said), sure in zip(written.items(), supported, strict=True) if sure >= SUPPORTED
    }
    return tuple(
        replace(option, feedback=kept.get(option.text, question.explanation)) for option in question.options
    )
