"""What the models say when they try a question themselves. Nothing here decides; it only measures."""

from collections.abc import Sequence
from math import log
from string import ascii_uppercase

from questions.core.question import Source
from questions.core.words import as_typed, capitalised
from workers.prompts import RECALL, TERMS, topic
from workers.runtime.requests import Choice
from workers.runtime.together import choose

LARGEST_MARGIN = 15.0


def margin(first: float, second: float) -> float:
    """The log odds of two probabilities, kept within what the numbers can tell apart."""
    return max(-LARGEST_MARGIN, min(LARGEST_MARGIN, log(max(first, 1e-30)) - log(max(second, 1e-30))))


async def answering_lead(source: Source, stem: str, key: str, wrong: Sequence[str]) -> float:
    """How much likelier the model is to answer with the key than with its best rival, shown no options."""
    answers = tuple(" " + capitalised(as_typed(text)) for text in (key, *wrong))
    [(first, *others)] = await choose(Choice(TERMS.prompt("answer", source, stem=stem), answers))
    return margin(first, max(others))


async def solving_lead(source: Source, stem: str, key: str, wrong: Sequence[str]) -> float:
    """How much the model prefers the key to its best rival when it sees the options, the key last."""
    options = dict(zip(ascii_uppercase, [*wrong, key], strict=False))
    listed = "".join(f"{letter}. {text}\n" for letter, text in options.items())
    prompt = TERMS.prompt("solve", source, stem=stem, options=listed)
    [(*others, last)] = await choose(Choice(prompt, tuple(f" {letter}" for letter in options)))
    return margin(last, max(others))


async def verdicts_from_memory(source: Source, stem: str, answers: Sequence[str]) -> list[float]:
    """The log odds that each is right, without the passage, which would vouch for a loose question."""
    prompts = (
        RECALL.prompt("judge", topic=topic(source), stem=stem, answer=as_typed(each)) for each in answers
    )
    return [
        margin(*found) for found in await choose(*(Choice(each, (" right", " wrong")) for each in prompts))
    ]
