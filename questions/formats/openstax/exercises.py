"""Take a module's exercises out of its prose, as the book's own questions."""

import re
from collections.abc import Iterator

from lxml import etree

from questions.core.question import BLANK, Option, Question
from questions.formats.existing import choice_question, matching_question, open_question, typed_question
from questions.formats.markup import to_markdown
from questions.formats.parsing import Element, text_of

_GAP = re.compile(r"_{3,}")
_LETTER = re.compile(r"\(?([A-Za-z])[.)]?")
_LETTERED_ENTRY = re.compile(r"([A-Z])\.\s+(.+)")
_MAX_TYPED_WORDS = 5


def take_questions(content: Element, module: str) -> list[Question]:
    """``content`` has been rewritten as HTML. What is taken becomes a ``template``, which is not prose."""
    _wrap_checks(content)
    questions = []
    for number, exercise in enumerate(content.iter("exercise"), start=1):
        if (problem := exercise.find("problem")) is not None:
            questions.append(
                _question(f"{module}/{exercise.get('id', number)}", problem, exercise.find("solution"))
            )
    for exercise in list(content.iter("exercise")):
        exercise.tag = "template"
    return [question for question in questions if question.stem]


def _wrap_checks(content: Element) -> None:
    """Some books set questions as plain lists and paragraphs. Give those the shape of an exercise."""
    for note in content.xpath("//aside[contains(@class, 'check-your-understanding')]"):
        for item in note.findall(".//li"):
            etree.SubElement(note, "exercise").append(item)
            item.tag, item.tail = "problem", None
    # Innermost first, since wrapping one strips the titles within its answer.
    for title in reversed(content.xpath("//aside/p/*[normalize-space() = 'Check Your Learning']")):
        first = title.getparent()
        parts = [first, *first.itersiblings()]
        title.tag = "template"
        exercise = etree.SubElement(first.getparent(), "exercise")
        problem = etree.SubElement(exercise, "problem")
        for part in parts:
            is_answer = part.tag == "aside"
            (exercise if is_answer else problem).append(part)
            if is_answer:
                part.tag = "solution"
                etree.strip_elements(part, "h3", "h4", "h5", "h6", with_tail=False)


def _question(id: str, problem: Element, solution: Element | None) -> Question:
    answer = to_markdown(solution)
    lists = problem.findall(".//ol")
    key = _LETTER.fullmatch(text_of(solution))
    if len(lists) == 1 and (key or (solution is None and _offers_choices(problem, lists[0]))):
        right = ord(key[1].lower()) - ord("a") if key else None
        options = [
            Option(to_markdown(item), index == right) for index, item in enumerate(lists[0].findall("li"))
        ]
        lists[0].tag = "template"
        return choice_question(id, _stem(problem), options)
    if pairs := list(_pairs(problem, text_of(solution))):
        etree.strip_elements(problem, "table", with_tail=False)
        return matching_question(id, _stem(problem), pairs)
    stem = _stem(problem)
    if answer in {"True", "False"}:
        return choice_question(id, stem, (Option(text, text == answer) for text in ("True", "False")))
    if stem.count(BLANK) == 1 and 0 < len(answer.split()) <= _MAX_TYPED_WORDS:
        return typed_question(id, stem, [answer])
    return open_question(id, stem, answer)


def _offers_choices(problem: Element, items: Element) -> bool:
    """With no key to say so, a lettered list may as well be the parts of one exercise."""
    are_tasks = any(text_of(item).endswith("?") for item in items)
    sections = " ".join(section.get("class", "") for section in problem.iterancestors("section"))
    return not are_tasks and re.search("multiple-choice|review-questions", sections) is not None


def _pairs(problem: Element, key: str) -> Iterator[tuple[str, str]]:
    """A table of blanks beside lettered entries, with a key such as "D, C, A, B"."""
    rows = [[to_markdown(cell) for cell in row] for row in problem.iter("tr") if len(row) == 2]
    entries = {match[1]: match[2] for _, entry in rows if (match := _LETTERED_ENTRY.fullmatch(entry))}
    prompts = [prompt.lstrip("_ ") for prompt, _ in rows if prompt.startswith("_")]
    letters = re.split(r"[,;]\s*", key)
    if len(letters) == len(prompts) and all(letter in entries for letter in letters):
        yield from zip(prompts, (entries[letter] for letter in letters), strict=True)


def _stem(problem: Element) -> str:
    return _GAP.sub(BLANK, to_markdown(problem))
