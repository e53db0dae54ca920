"""Multiple choice whose options are terms: a description, or a new case, and the name for it."""

from dataclasses import replace

from questions.core.question import Kind, Level, Option, Question
from questions.core.words import mentions, roots, words
from workers.concepts.definitions import term_pattern
from workers.concepts.sentences import plain, sentences
from workers.evaluation.assessment import LONGEST_TERM_WORDS
from workers.evaluation.distractors import judge_terms
from workers.evaluation.evidence import is_physical
from workers.generation.drafting import Brief, check_key, propose_wrong_answers, vetted, write_stem
from workers.generation.options import WRONG_OPTIONS, choose_options
from workers.generation.siblings import nested
from workers.generation.work import Dropped, Form
from workers.prompts import RECALL, topic
from workers.runtime.together import generate

FEEDBACK_TOKENS = 45
FAIR_MERIT = 0.05


async def write_term_choice(brief: Brief) -> Question:
    if not brief.target.answer:
        brief = replace(brief, target=replace(brief.target, answer=await _pick_term(brief)))
    key = brief.target.answer
    as_scenario = brief.target.form is Form.SCENARIO and not await is_physical(brief.source, key)
    stem = await write_stem(brief, "ask_scenario" if as_scenario else "ask_term")
    if stem.startswith(("Why", "How")):
        raise Dropped("asked for something other than their answer")
    await check_key(brief, stem, key)
    options = choose_options(stem, key, await distractors(brief, stem), brief.random)
    level = Level.APPLY if as_scenario and len(sentences(stem)) > 1 else Level.REMEMBER
    question = await vetted(brief, Kind.CHOICE, stem, level, options=options)
    return replace(question, options=await with_feedback(brief, question))


async def distractors(brief: Brief, stem: str) -> dict[str, float]:
    """Safe wrong options with their merits. The model is asked a second way if the first gives too few."""
    key, defined = brief.target.answer, [term.text for term in brief.target.siblings]
    proposed: list[str] = []
    for task in ("rival_terms", "wrong_answers"):
        proposed += await propose_wrong_answers(brief, task, stem, key)
        spelling = {roots(text): text for text in [*proposed, *defined]}
        possible = [
            [
                spelling[roots(text)]
                for text in texts
                if len(words(text)) <= LONGEST_TERM_WORDS
                and not nested(key, text)
                and not mentions(stem, text)
            ]
            for texts in (proposed, defined)
        ]
        merits = await judge_terms(brief.source, stem, key, *possible)
        if sum(merit > FAIR_MERIT for merit in merits.values()) >= WRONG_OPTIONS:
            break
    return merits


async def _pick_term(brief: Brief) -> str:
    """Let the model name the answer, for a sentence in which the author marks none."""
    picked = (await brief.write(brief.prompt("pick_term"), 16)).strip(' ."“”')
    found = term_pattern(picked).search(plain(brief.target.quote))
    if not found or len(words(picked)) > LONGEST_TERM_WORDS:
        raise Dropped("had no key term to ask for")
    return found[0]


async def with_feedback(brief: Brief, question: Question) -> tuple[Option, ...]:
    """A wrong term's feedback says what that term does mean, in the author's words if there are any."""
    feedback = {roots(term.text): term.definition for term in brief.target.siblings if term.definition}
    feedback[roots(question.answer)] = question.explanation
    undefined = [option.text for option in question.options if roots(option.text) not in feedback]
    prompts = (RECALL.prompt("define", topic=topic(brief.source), term=text) for text in undefined)
    replies = await generate(*(brief.request(prompt, FEEDBACK_TOKENS) for prompt in prompts))
    for text, reply in zip(undefined, replies, strict=True):
        feedback[roots(text)] = (reply.finished and plain(reply.text).strip()) or question.explanation
    return tuple(replace(option, feedback=feedback[roots(option.text)]) for option in question.options)
