"""Read one CNXML module: its prose, objectives, glossary and exercises."""

import re
from dataclasses import dataclass, replace

from questions.core.course import Medium, Objective, Term
from questions.core.question import Question
from questions.core.words import words
from questions.formats.markup import Block, Shape, media_in, to_blocks, to_markdown
from questions.formats.openstax.content import rewrite_as_html
from questions.formats.openstax.exercises import take_questions
from questions.formats.parsing import Element, text_of

# Class names vary from book to book, so these are matched as parts of a name.
_END_MATTER = re.compile(
    r"summary|references|objectives|review|questions|exercises|problems|homework|practice|key-(?:equations"
    r"|concepts|terms)|critical-thinking|further-research|suggested-reading"
)
_ACTIVITIES = re.compile(
    r"objectives|link-to-learning|linkup|click-and-explore|interactive|check-your-understanding"
    r"|\b(?:try|lab|collab|calculator)\b"
)
_END_MATTER_TITLES = {"summary", "chapter review", "key concepts and summary", "references", "homework"}


@dataclass(frozen=True, slots=True)
class Module:
    title: str
    objectives: list[Objective]
    blocks: list[Block]
    media: tuple[Medium, ...]
    questions: list[Question]


def read_module(id: str, root: Element) -> Module:
    title = text_of(root.find("title")) or text_of(root.find("metadata/title"))
    rewrite_as_html(root)
    objectives = [Objective(f"{id}/{number}", text) for number, text in enumerate(_objectives(root), start=1)]
    glossary = [
        Term(to_markdown(entry.find("dfn")), " ".join(to_markdown(entry.find("meaning")).split()))
        for entry in root.iter("definition")
    ]
    content = next(root.iterchildren("content"), root)
    not_prose = [
        *filter(_is_end_matter, content.iter("section")),
        *filter(_is_activity, content.iter("aside")),
    ]
    questions = take_questions(content, id)
    for element in not_prose:
        element.tag = "template"
    return Module(
        title, objectives, _with_definitions(to_blocks(content), glossary), media_in(content), questions
    )


def _objectives(root: Element) -> list[str]:
    holders = [
        # The abstract of a chapter's introduction is its table of contents.
        *(() if "introduction" in root.get("class", "") else root.iter("abstract")),
        *(part for part in root.iter("section", "aside") if "objectives" in part.get("class", "")),
    ]
    # A chapter's opening may list its sections' titles in the same box, after "you will learn about:".
    items = (
        item for holder in holders if "learn about:" not in text_of(holder) for item in holder.iter("li")
    )
    return list(dict.fromkeys(filter(None, map(text_of, items))))


def _is_end_matter(section: Element) -> bool:
    mostly_exercises = 2 * len(section.findall("exercise")) >= len(section) - 1 > 0
    title = text_of(section.find("h2")).lower()
    return (
        mostly_exercises
        or title in _END_MATTER_TITLES
        or _END_MATTER.search(section.get("class", "")) is not None
    )


def _is_activity(box: Element) -> bool:
    """An example that holds an exercise is that exercise's setting."""
    return box.find("exercise") is not None or _ACTIVITIES.search(box.get("class", "")) is not None


def _with_definitions(blocks: list[Block], glossary: list[Term]) -> list[Block]:
    """Give each glossary entry to the term that the text marks, else to the first block that uses it."""
    definitions = {_key(entry.text): entry.definition for entry in glossary}
    marked = {_key(term.text) for block in blocks for term in block.terms}
    unmarked = [entry for entry in glossary if entry.text and _key(entry.text) not in marked]
    defined = []
    for block in blocks:
        terms = [replace(term, definition=definitions.get(_key(term.text), "")) for term in block.terms]
        text = f" {_singular_words(block.text)} " if unmarked and block.shape is not Shape.HEADING else ""
        used = [entry for entry in unmarked if f" {_key(entry.text)} " in text]
        unmarked = [entry for entry in unmarked if entry not in used]
        defined.append(replace(block, terms=(*terms, *used)))
    return defined


def _key(term: str) -> str:
    """A term without its plural ending, or an abbreviation in brackets."""
    return _singular_words(re.sub(r"\s+\(.*\)$", "", term))


def _singular_words(text: str) -> str:
    # A stemmer would go too far, and give "organ" the definition of "organism".
    return re.sub(r"(?<=\w\w)(?:ies|es|s|e|y)\b", "", " ".join(words(text)))
