"""Cloze: the author's own defining sentence, with its term blanked."""

import re

from questions.core.marking.spelling import in_british, other_forms
from questions.core.question import BLANK, Kind, Level, Question
from questions.core.words import content_roots
from workers.concepts.definitions import term_pattern
from workers.concepts.sentences import plain
from workers.generation.drafting import Brief, vetted
from workers.generation.work import Dropped
from workers.prompts import RECALL, topic

# A name in brackets straight after the term: "(ATP)", "(or voice box)", "(also called the subcutis)".
_OTHER_NAME = re.compile(
    rf"(?<={BLANK}) \((?:(?:also |often )?(?:or|called|known as) (?:an? |the )?([^),]+)|(\S+))\)"
)


async def write_cloze(brief: Brief) -> Question:
    term = brief.target.answer
    stem = blanked(plain(brief.target.quote), term)
    other_names = [named or short for named, short in _OTHER_NAME.findall(stem)]
    stem = _OTHER_NAME.sub("", stem)
    accepted = accepted_variants(term, other_names)
    # A typed answer is marked against the list, so the blank must call for this term and no other.
    guess = await brief.write(RECALL.prompt("answer", topic=topic(brief.source), stem=stem), 16)
    if content_roots(guess.partition("(")[0]) not in map(content_roots, (term, *accepted)):
        raise Dropped("had a blank that other words could fill")
    return await vetted(brief, Kind.CLOZE, stem, Level.REMEMBER, answer=term, accepted=accepted)


def blanked(sentence: str, term: str) -> str:
    return re.sub(rf"\b([Aa])n? (?={BLANK})", r"\1(n) ", term_pattern(term).sub(BLANK, sentence))


def accepted_variants(term: str, other_names: list[str]) -> tuple[str, ...]:
    """Other names, the plural or singular, British spellings, and the term without its hyphens."""
    *first, last = term.split()
    forms = [" ".join([*first, form]) for form in other_forms(last) if last.islower()]
    names = [term, *other_names, *forms]
    names += [in_british(name) for name in names]
    names += [name.replace("-", " ") for name in names]
    return tuple(name for name in dict.fromkeys(names) if name != term)
