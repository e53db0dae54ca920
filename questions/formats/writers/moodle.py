"""Moodle XML, for a course's question bank."""

from collections.abc import Callable
from typing import BinaryIO

from lxml import etree

from questions.core.question import Kind, Question
from questions.formats.labels import exported_id
from questions.formats.parsing import Element
from questions.formats.render import Maths, to_html
from questions.formats.writers.files import add, xml_bytes
from questions.formats.writers.quiz import (
    Quiz,
    drop_down,
    general_feedback,
    has_several_keys,
    short_title,
    typed_answers,
)

# Moodle stops an import at a grade that is not in its list, and 1/11 is the first share missing from it.
_MOST_SHARES = 10


def refusal(question: Question) -> str:
    too_many = sum(option.correct for option in question.options) > _MOST_SHARES
    return f"Moodle cannot share a mark among more than {_MOST_SHARES} right options" if too_many else ""


def write(quiz: Quiz, file: BinaryIO) -> str:
    root = etree.Element("quiz")
    # A single slash would start a sub-category.
    category = f"$course$/top/{quiz.title.replace('/', '//')}"
    add(add(root, "question", type="category"), "category/text", category)
    for question in quiz.questions:
        element = add(root, "question")
        add(element, "name/text", short_title(question))
        _rich(element, "questiontext", question.stem)
        _rich(element, "generalfeedback", general_feedback(question))
        add(element, "defaultgrade", "1")
        add(element, "idnumber", exported_id(question.id))
        element.set("type", _KINDS[question.kind](element, question, quiz))
    file.write(xml_bytes(root))
    return ".xml"


def _choice(element: Element, question: Question, _: Quiz) -> str:
    several = has_several_keys(question)
    add(element, "single", "false" if several else "true")
    add(element, "shuffleanswers", "true")
    add(element, "answernumbering", "none")
    right = sum(option.correct for option in question.options)
    for option in question.options:
        # Were a wrong tick free, ticking every box would earn full marks.
        penalty = -100 / min(len(question.options) - right or 1, _MOST_SHARES) if several else 0
        answer = _rich(element, "answer", option.text, inline=True)
        answer.set("fraction", f"{100 / right if option.correct else penalty:.7g}")
        _rich(answer, "feedback", option.feedback)
    return "multichoice"


def _cloze(element: Element, question: Question, _: Quiz) -> str:
    # Moodle puts the input box in the place of five underscores, which is what our blank is.
    add(element, "usecase", "0")
    for text in typed_answers(question):
        answer = add(element, "answer", fraction="100", format="plain_text")
        add(answer, "text", text.replace("*", r"\*"))  # A bare star is Moodle's wildcard.
        _rich(answer, "feedback", "")
    return "shortanswer"


def _matching(element: Element, question: Question, quiz: Quiz) -> str:
    add(element, "shuffleanswers", "true")
    meanings, keys = drop_down(quiz, question)
    for (term, _), key in zip(question.pairs, keys, strict=True):
        add(_rich(element, "subquestion", term, inline=True), "answer/text", meanings[key])
    return "matching"


def _open(element: Element, question: Question, _: Quiz) -> str:
    add(element, "responseformat", "plain")
    add(element, "responsefieldlines", "5")
    _rich(element, "graderinfo", question.answer)
    return "essay"


_KINDS: dict[Kind, Callable[[Element, Question, Quiz], str]] = {
    Kind.CHOICE: _choice,
    Kind.CLOZE: _cloze,
    Kind.MATCHING: _matching,
    Kind.OPEN: _open,
}


def _rich(parent: Element, tag: str, markdown: str, *, inline: bool = False) -> Element:
    element = add(parent, tag, format="html")
    add(element, "text", to_html(markdown, maths=Maths.LATEX, inline=inline))
    return element
