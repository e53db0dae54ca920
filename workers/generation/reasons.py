"""Questions that ask why or how: open ones with a model answer, and multiple choice."""

import re
from dataclasses import replace

from questions.core.question import Kind, Level, Question
from questions.core.words import content_roots, mentions, words
from workers.concepts.sentences import closest_sentences, plain, sentences
from workers.evaluation.assessment import borrowed_words
from workers.evaluation.judges import SUPPORT_JUDGE
from workers.generation.distractors import statement_distractors
from workers.generation.drafting import Brief, as_explanation, criticised, stem_fault, vetted, without_padding
from workers.generation.feedback import with_feedback
from workers.generation.options import choose_options
from workers.generation.peers import check_definition, defined_peers
from workers.generation.work import ASIDE, OTHER_KIND, UNFINISHED, Dropped
from workers.prompts import REASONS
from workers.runtime.together import generate

TOKENS = 85
FEWEST_NEW_WORDS = 3
LEAST_BORROWED_SHARE = 0.5
LONGEST_OPTION_WORDS = 15
LEAST_KINSHIP = 0.7
# A why question that turns on a price or a percentage is about a worked example.
_QUANTITY = re.compile(r"\d ?%|[$€£]\d|= ?[-–]?\d")
_ELIDED = re.compile(r"\b[dl]['’]", re.IGNORECASE)
# A question with one of these has many right answers.
BROAD_WORDS = ("importan", "significan", "consider")


async def write_open(brief: Brief) -> Question:
    stem, answer = await _ask(brief)
    return await vetted(_narrowed(brief, answer), Kind.OPEN, stem, Level.UNDERSTAND, answer=answer)


async def write_reason_choice(brief: Brief) -> Question:
    stem, key = await _ask(brief)
    if len(words(key)) > LONGEST_OPTION_WORDS:
        raise Dropped(UNFINISHED)
    options = choose_options(stem, key, await statement_distractors(brief, stem, key), brief.random)
    question = await vetted(_narrowed(brief, key), Kind.CHOICE, stem, Level.UNDERSTAND, options=options)
    return with_feedback(question, {})


async def write_contrast(brief: Brief) -> Question:
    await check_definition(brief)
    peers = await defined_peers(brief, LEAST_KINSHIP)
    if not peers:
        raise Dropped("had no term of the same sort to compare")
    # Siblings come closest first, and the closest peer is the likeliest to be confused.
    term, peer = brief.target.answer, next(each for each in brief.target.siblings if each in peers)
    # The peer may be defined in another passage, so the model and the checks read the two definitions.
    text = " ".join(dict.fromkeys([as_explanation(brief.target.definition), peer.definition]))
    both, opener = brief.reading(text).about(text), brief.language.difference
    # In one order, so that the same pair from its other end is seen to be a repeat.
    first, second = sorted((term, peer.text), key=str.casefold)
    prompt = both.prompt(REASONS, "compare", first=first, second=second, opener=opener)
    stem, answer = _parted(opener, await brief.write(prompt, TOKENS))
    if not all(mentions(_ELIDED.sub("", stem), _ELIDED.sub("", each)) for each in (first, second)):
        raise Dropped(OTHER_KIND)
    await _merit(both, stem, answer)
    return replace(await vetted(both, Kind.OPEN, stem, Level.UNDERSTAND, answer=answer), source=brief.source)


async def _ask(brief: Brief) -> tuple[str, str]:
    """The better of a why and a how question. Left to start as it likes, the model mostly asks for a fact."""
    openers = (brief.language.why, brief.language.how)
    # Shown the neighbouring sentences too, the model blends them into claims that the author never made.
    alone = brief.reading(brief.source.quote)
    prompts = (alone.prompt(REASONS, "ask", opener=each) for each in openers)
    replies = await generate(*(brief.request(each, TOKENS, avoid=BROAD_WORDS) for each in prompts))
    merits, fault = {}, Dropped(UNFINISHED)
    for opener, reply in zip(openers, replies, strict=True):
        stem, answer = _parted(opener, reply.text)
        if reply.finished and answer:
            try:
                merits[stem, answer] = await _merit(brief, stem, answer)
            except Dropped as dropped:
                fault = dropped
    if not merits:
        raise fault
    return max(merits, key=merits.__getitem__)


def _parted(opener: str, reply: str) -> tuple[str, str]:
    asked, mark, rest = plain(reply).partition("?")
    return without_padding(f"{opener} {asked.lstrip()}{mark}"), rest.partition(":")[2].strip()


async def _merit(brief: Brief, stem: str, answer: str) -> float:
    if fault := stem_fault(stem, answer):
        raise Dropped(fault)
    if any(word.startswith(BROAD_WORDS) for word in words(stem)):
        raise Dropped("had many right answers")
    if _QUANTITY.search(f"{stem} {answer}"):
        raise Dropped(ASIDE)
    added = content_roots(answer) - content_roots(stem)
    if len(added) < FEWEST_NEW_WORDS:
        raise Dropped("had an answer that only repeated the question")
    borrowed = borrowed_words(stem, answer, brief.source.quote)
    if len(borrowed) < max(FEWEST_NEW_WORDS, LEAST_BORROWED_SHARE * len(added)):
        raise Dropped("drifted from the author's answer")
    critique = await criticised(brief, stem, answer)
    support = await SUPPORT_JUDGE.on(brief.source, stem=stem, answer=answer)
    return (1 - critique.unusable + critique.good) * support.right


def _narrowed(brief: Brief, answer: str) -> Brief:
    """From a paragraph to the sentence that gives the answer."""
    if len(sentences(brief.source.quote)) <= 2:
        return brief
    return brief.about(closest_sentences(brief.source.quote, answer)[0].with_context)
