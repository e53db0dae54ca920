"""A question as Canvas holds it, in one form for both quiz engines, so that the two sides can be compared."""

import json
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from html import escape

import lxml.html

from questions.core.question import Kind, Question
from questions.formats.labels import question_label
from questions.formats.render import Maths, to_html, to_text
from questions.formats.writers.quiz import general_feedback, typed_answers


class Shape(StrEnum):
    ONE_CHOICE = "one choice"
    MANY_CHOICES = "many choices"
    TYPED = "typed"
    MATCHING = "matching"
    TEXT = "text"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Answer:
    """A choice holds HTML; a typed answer and both sides of a pair hold plain text."""

    html: str = ""
    text: str = ""
    match: str = ""
    correct: bool = True
    feedback: str = ""


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    """Its name in Canvas, which students do not see and a course copy keeps."""
    shape: Shape
    body: str
    answers: tuple[Answer, ...] = ()
    feedback: str = ""
    extras: tuple[str, ...] = ()
    """What only an edit in Canvas can add, such as a comment for right answers."""
    id: int = 0
    points: float = 1
    in_group: bool = False
    """The teacher has moved it into a group, from which questions are drawn at random."""

    @property
    def stem(self) -> str:
        """Without an open question's model answer."""
        return wording(self.body.partition("<details")[0])

    @property
    def digest(self) -> str:
        """The same before and after Canvas has rewritten the HTML. Id, label and points are not content."""
        answers = [
            [wording(each.html or escape(each.text)), each.match, each.correct, wording(each.feedback)]
            for each in self.answers
        ]
        extras = [text for text in map(wording, self.extras) if text]
        return digest_of([self.shape, wording(self.body), answers, wording(self.feedback), extras])


def digest_of(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:16]


_MARKS = {"strong": "**", "b": "**", "em": "*", "i": "*", "code": "`", "sup": "^", "sub": "_"}
_BREAKS = {
    "p",
    "div",
    "br",
    "li",
    "td",
    "th",
    "pre",
    "blockquote",
    "summary",
    *(f"h{n}" for n in range(1, 7)),
}


def wording(html: str) -> str:
    """What a student would read in this HTML, on one line."""
    return " ".join(_words(lxml.html.document_fromstring(f"<body>{html}")).split())


def _words(element: lxml.html.HtmlElement) -> str:
    tag = element.tag
    # The API adds the school's theme to rich content, and MathML for screen readers to each formula.
    if not isinstance(tag, str) or tag in ("script", "link") or "hidden-readable" in element.classes:
        return ""
    if formula := element.get("data-equation-content"):
        return rf"\({formula}\)"
    inside = (element.text or "") + "".join(_words(child) + (child.tail or "") for child in element)
    if address := element.get("src") or element.get("href"):
        return f"{inside} ({address})"
    mark = " " if tag in _BREAKS else _MARKS.get(tag, "")
    return f"{mark}{inside}{mark}"


def canvas_html(markdown: str, *, inline: bool = False) -> str:
    return to_html(markdown, maths=Maths.CANVAS, inline=inline)


def item_for(question: Question) -> Item:
    label, body = question_label(question.id), canvas_html(question.stem)
    explanation = canvas_html(question.explanation)
    match question.kind:
        case Kind.CHOICE:
            answers = tuple(
                Answer(
                    canvas_html(each.text, inline=True),
                    correct=each.correct,
                    feedback=canvas_html(each.feedback),
                )
                for each in question.options
            )
            shape = Shape.ONE_CHOICE if sum(each.correct for each in answers) == 1 else Shape.MANY_CHOICES
            return Item(label, shape, body, answers, explanation)
        case Kind.CLOZE:
            variants = tuple(Answer(text=text) for text in typed_answers(question))
            return Item(label, Shape.TYPED, body, variants, explanation)
        case Kind.MATCHING:
            pairs = tuple(
                Answer(text=_plain(term), match=_plain(meaning)) for term, meaning in question.pairs
            )
            return Item(label, Shape.MATCHING, body, pairs, explanation)
        case Kind.OPEN:
            # An essay question waits for a teacher's mark even at no points, so students check their own.
            model_answer = canvas_html(general_feedback(question))
            reveal = f"<details><summary>Answer it yourself, then compare</summary>{model_answer}</details>"
            return Item(label, Shape.TEXT, body + reveal, points=0)


def _plain(markdown: str) -> str:
    return " ".join(to_text(markdown, inline=True).split())
