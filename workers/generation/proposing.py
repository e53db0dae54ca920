"""Proposes learning objectives for a module, from its headings and concepts."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from questions.core.course import Concept, Course, Passage
from questions.core.words import content_roots, overlap, roots, words
from workers.concepts.sentences import plain
from workers.generation.languages import LANGUAGES, language_of
from workers.prompts import PromptFile
from workers.runtime.requests import LanguageModel, Reply, Request

PROMPTS = PromptFile("objectives")
MOST_OBJECTIVES = 3
WORDS_PER_OBJECTIVE = 400
TOKENS_PER_OBJECTIVE = 40
MOST_HEADINGS, MOST_TERMS, LONGEST_HEADING = 16, 12, 80
OBJECTIVE_WORDS = range(3, 31)
NEAR_TWINS = 0.7
# Opens the reply, so that it goes on in that language.
LABELS = {
    "en": "Objectives",
    "es": "Objetivos",
    "fr": "Objectifs",
    "de": "Lernziele",
    "it": "Obiettivi",
    "pt": "Objetivos de aprendizagem",
}
_HEADING = re.compile(r"^#{2,3} (.+)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Outline:
    """What the model is shown of a module. It survives a round trip through JSON."""

    key: str
    title: str
    headings: tuple[str, ...]
    terms: tuple[str, ...]
    count: int
    language: str


def outline_of(
    course: Course, concepts: Sequence[Concept], key: str, title: str, sections: Collection[str]
) -> Outline:
    passages = [passage for passage in course.passages if passage.section in sections]
    found = (text for each in passages for text in (each.path[-1], *_HEADING.findall(each.text)))
    headings = list(dict.fromkeys(plain(text)[:LONGEST_HEADING] for text in found))
    terms = [concept.text for concept in concepts if concept.sections[0] in sections]
    terms += [term.text for passage in passages for term in passage.terms]
    length = sum(len(passage.text.split()) for passage in passages)
    return Outline(
        key,
        title,
        # From the whole of a long module, and not only its start.
        tuple(headings[:: len(headings) // (MOST_HEADINGS + 1) + 1]),
        tuple({roots(term): term for term in terms}.values())[:MOST_TERMS],
        min(MOST_OBJECTIVES, 1 + length // WORDS_PER_OBJECTIVE),
        language_of(passages),
    )


def propose(outlines: Sequence[Outline], writer: LanguageModel) -> list[list[str]]:
    """Each module's objectives, in order. A module has none if the model wrote nothing about it."""
    replies = writer.generate([_request(outline) for outline in outlines])
    return [_usable(reply, outline) for reply, outline in zip(replies, outlines, strict=True)]


def _request(outline: Outline) -> Request:
    prompt = PROMPTS.prompt(
        "propose",
        title=outline.title,
        headings="; ".join(outline.headings),
        terms=", ".join(outline.terms),
        count=str(outline.count),
        tongue=LANGUAGES[outline.language].name,
        label=LABELS[outline.language],
    )
    return Request(prompt, TOKENS_PER_OBJECTIVE * outline.count)


def _usable(reply: Reply, outline: Outline) -> list[str]:
    # English goes unchecked: the model does not drift from it, and a short sentence is easily misjudged.
    if outline.language not in ("en", language_of([Passage("", (), reply.text)])):
        return []
    subject = content_roots(" ".join([outline.title, *outline.headings, *outline.terms]))
    texts = [plain(text).strip() for text in reply.text.split("|")]
    kept: list[str] = []
    for text in texts if reply.finished else texts[:-1]:
        said = content_roots(text)
        is_new = all(overlap(said, content_roots(other)) < NEAR_TWINS for other in kept)
        if len(words(text)) in OBJECTIVE_WORDS and said & subject and is_new:
            kept.append(text)
    return kept[: outline.count]
