"""Says why a wrong option is wrong, by saying what it really is."""

from collections.abc import Mapping
from dataclasses import replace

from questions.core.question import Question
from questions.core.words import content_roots, roots
from workers.concepts.definitions import term_pattern
from workers.concepts.names import is_proper
from workers.concepts.sentences import plain
from workers.generation.cloze import blanked
from workers.generation.drafting import Brief
from workers.generation.peers import defining
from workers.prompts import GLOSSARY, RECALL, topic
from workers.runtime.together import generate

ENTRY_TOKENS, RECALLED_TOKENS = 32, 10
LEAST_FOR_AUTHOR, LEAST_FOR_MODEL = 0.15, 0.6
"""The chance that a sentence defines its term."""


def with_feedback(question: Question, reasons: Mapping[str, str]) -> Question:
    """An option with no reason of its own gets the author's words for the key."""
    by_roots = {roots(text): reason for text, reason in reasons.items()}
    options = (
        replace(option, feedback=by_roots.get(roots(option.text)) or question.explanation)
        for option in question.options
    )
    return replace(question, options=tuple(options))


async def what_they_are(brief: Brief, terms: list[str]) -> dict[str, str]:
    """In the author's words where the course has them, else in the model's where those pass two checks."""
    authors = {roots(each.text): each.definition or each.remark for each in brief.target.siblings}
    said = {term: sentence for term in terms if (sentence := authors.get(roots(term)))}
    # Any remark places a person or an event. The model muddles those, in ways that no check catches.
    names = {term: sentence for term, sentence in said.items() if is_proper(term)}
    found = names | await defining(brief, said, LEAST_FOR_AUTHOR)
    remembered = await _remembered(
        brief, [term for term in terms if term not in found and not is_proper(term)]
    )
    return found | await defining(brief, remembered, LEAST_FOR_MODEL)


async def _remembered(brief: Brief, terms: list[str]) -> dict[str, str]:
    """With its term blanked, an entry must lead the model back to that term. A false one seldom does."""
    about = topic(brief.source)
    prompts = [
        GLOSSARY.prompt("define", topic=about, term=term, language=brief.language.wish) for term in terms
    ]
    replies = await generate(*(brief.request(each, ENTRY_TOKENS) for each in prompts))
    written = {
        term: plain(reply.text).strip()
        for term, reply in zip(terms, replies, strict=True)
        if reply.finished and term_pattern(term).search(reply.text)
    }
    prompts = [
        RECALL.prompt("answer", topic=about, stem=blanked(entry, term)) for term, entry in written.items()
    ]
    guesses = await generate(*(brief.request(each, RECALLED_TOKENS) for each in prompts))
    return {
        term: entry
        for (term, entry), guess in zip(written.items(), guesses, strict=True)
        if content_roots(term) <= content_roots(guess.text)
    }
