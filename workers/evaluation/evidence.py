"""What the models can find out about a question. Nothing here decides; it only measures."""

from collections.abc import Sequence
from math import log
from string import ascii_uppercase
from typing import NamedTuple

from questions.core.question import Source
from workers.concepts.sentences import closest_sentences, plain, sentences
from workers.prompts import CATEGORY, RECALL, RELATION, WITH_PASSAGE, WORTH, topic
from workers.runtime.requests import Choice, Prompt, Request
from workers.runtime.together import choose, entail, generate

LARGEST_MARGIN = 15.0
PREMISE_SENTENCES = 2
CATEGORY_TOKENS = 12


class Relation(NamedTuple):
    """Probabilities of how two answers are related."""

    same: float
    nested: float
    rivals: float
    unrelated: float


def margin(first: float, second: float) -> float:
    """The log odds of two probabilities, kept within what the numbers can tell apart."""
    return max(-LARGEST_MARGIN, min(LARGEST_MARGIN, log(max(first, 1e-30)) - log(max(second, 1e-30))))


def capitalised(text: str) -> str:
    """With a capital, unless its case means something, as in "pH" or "k-means"."""
    first = text.split(" ", 1)[0]
    return text[0].upper() + text[1:] if first.islower() and len(first.split("-")[0]) > 1 else text


def as_typed(text: str) -> str:
    """Without the capitals of a heading or an option, which would sway the model."""
    return " ".join(word.lower() if word.istitle() else word for word in text.split())


async def leads_with_passage(source: Source, stem: str, key: str, wrong: Sequence[str]) -> list[float]:
    """How much likelier the model is to answer with the key than with each other answer, shown no options."""
    return await _leads(WITH_PASSAGE.prompt("answer", source, stem=stem), key, wrong)


async def leads_from_memory(source: Source, stem: str, key: str, wrong: Sequence[str]) -> list[float]:
    """The same without the passage, which makes the model overlook right answers that it does not name."""
    return await _leads(RECALL.prompt("answer", topic=topic(source), stem=stem), key, wrong)


async def _leads(prompt: Prompt, key: str, wrong: Sequence[str]) -> list[float]:
    if not wrong:
        return []
    answers = tuple(" " + capitalised(as_typed(text)) for text in (key, *wrong))
    [(first, *others)] = await choose(Choice(prompt, answers))
    return [margin(first, other) for other in others]


async def verdicts_from_memory(source: Source, stem: str, answers: Sequence[str]) -> list[float]:
    """The log odds that each answer is right, judged on its own and without the passage."""
    prompts = (
        RECALL.prompt("judge", topic=topic(source), stem=stem, answer=as_typed(answer)) for answer in answers
    )
    return [
        margin(*found) for found in await choose(*(Choice(each, (" right", " wrong")) for each in prompts))
    ]


async def solving_lead(source: Source, stem: str, key: str, wrong: Sequence[str]) -> float:
    """How much the model prefers the key to its best rival when it sees the options, the key last."""
    options = dict(zip(ascii_uppercase, [*wrong, key], strict=False))
    listed = "".join(f"{letter}. {text}\n" for letter, text in options.items())
    prompt = WITH_PASSAGE.prompt("solve", source, stem=stem, options=listed)
    [(*others, last)] = await choose(Choice(prompt, tuple(f" {letter}" for letter in options)))
    return margin(last, max(others))


async def relations(first: str, others: Sequence[str]) -> list[Relation]:
    names = tuple(f" {name.title()}" for name in Relation._fields)
    choices = (
        Choice(RELATION.prompt("relate", first=as_typed(first), second=as_typed(other)), names)
        for other in others
    )
    return [Relation(*found) for found in await choose(*choices)]


async def category_of(stem: str, key: str) -> str:
    """The kind of thing that the question asks for, as it would follow the word "a"."""
    prompt = CATEGORY.prompt("name", stem=stem, answer=as_typed(key))
    [reply] = await generate(Request(prompt, CATEGORY_TOKENS))
    noun = reply.text.partition(".")[0].strip()
    return noun if noun.startswith("n ") else f" {noun}"


async def memberships(category: str, terms: Sequence[str]) -> list[float]:
    """The log odds that each term names something of the category. Made-up terms do badly too."""
    prompts = (CATEGORY.prompt("sort", category=category, term=as_typed(term)) for term in terms)
    return [margin(*found) for found in await choose(*(Choice(each, (" Yes", " No")) for each in prompts))]


async def support(source: Source, claims: Sequence[str]) -> list[float]:
    """How surely each claim follows from the passage, according to the second model."""
    return await entail(*((_premise(source, claim), claim) for claim in claims))


def _premise(source: Source, claim: str) -> str:
    """The quote, and the sentences that share the most words with the claim."""
    closest = closest_sentences(source.passage, claim)[:PREMISE_SENTENCES]
    chosen = [
        each.text for each in sentences(source.passage) if each in closest or each.quote in source.quote
    ]
    return " ".join(chosen) or plain(source.passage)


async def importance(text: str) -> float:
    """The log odds that a sentence or question holds something to learn, and is no example or filler."""
    prompt = WORTH.prompt("sort", text_to_sort=plain(text))
    [(key, *others)] = await choose(Choice(prompt, ("Key", "Example", "Filler")))
    return margin(key, sum(others))


async def is_physical(source: Source, term: str) -> bool:
    prompt = RECALL.prompt("sort", topic=topic(source), term=term)
    [(physical, _)] = await choose(Choice(prompt, (" physical", " process")))
    return physical > 0.5
