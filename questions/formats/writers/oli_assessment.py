"""An OLI inline assessment: the "Did I get this?" activity that a workbook page embeds."""

import re
from collections.abc import Callable, Sequence

from lxml import etree

from questions.core.question import BLANK, Kind, Question
from questions.formats.labels import exported_id
from questions.formats.parsing import Element, printable
from questions.formats.render import Maths, to_html
from questions.formats.writers.files import add, xml_bytes
from questions.formats.writers.quiz import Quiz, drop_down, general_feedback, has_several_keys, typed_answers

DOCTYPE = (
    '<!DOCTYPE assessment PUBLIC "-//Carnegie Mellon University//DTD Inline Assessment 1.4//EN"'
    ' "http://oli.web.cmu.edu/dtd/oli_inline_assessment_1_4.dtd">'
)
_OLI_ELEMENTS = {
    "strong": ("em", {"style": "bold"}),
    "em": ("em", {"style": "italic"}),
    "pre": ("codeblock", {"syntax": "text"}),
    "a": ("link", {"target": "new"}),
    **{f"h{level}": ("p", {}) for level in range(1, 7)},
}
# In a match, a star is the wildcard, a bar separates alternatives and slashes enclose a pattern.
_MATCH_SYNTAX = re.compile(r"[*|]|^/.*/$")


def assessment(quiz: Quiz, identifier: str, title: str, questions: Sequence[Question]) -> bytes:
    root = etree.Element("assessment", id=identifier)
    add(root, "title", title)
    for question in questions:
        element = add(root, "question", id=exported_id(question.id))
        _rich(element, "body", question.stem)
        _KINDS[question.kind](element, question, quiz)
        parts = element.findall("part")
        objective = quiz.objective_of(question)
        skills = objective.skills if objective else ()
        for part in parts:
            part[:0] = [etree.Element("skillref", idref=skill.id) for skill in skills]
        if feedback := general_feedback(question):
            _rich(parts[-1], "explanation", feedback)
    return xml_bytes(root, doctype=DOCTYPE)


def _choice(element: Element, question: Question, _: Quiz) -> None:
    several = has_several_keys(question)
    select = "multiple" if several else "single"
    choices = add(element, "multiple_choice", id=_input_id(element), select=select, shuffle="true")
    part = _Part(element, choices)
    options = {_value(place): option for place, option in enumerate(question.options)}
    for value, option in options.items():
        _rich(choices, "choice", option.text, inline=True).set("value", value)
    if several:
        keys = {value: option.feedback for value, option in options.items() if option.correct}
        part.respond(",".join(keys), "\n\n".join(keys.values()), correct=True)
    for value, option in options.items():
        if not (several and option.correct):
            part.respond(value, option.feedback, correct=option.correct)
    part.respond("*", correct=False)


def _cloze(element: Element, question: Question, _: Quiz) -> None:
    blank = add(element, "text", id=_input_id(element), case_sensitive="false", whitespace="trim")
    _fill_blank(element[0], etree.Element("input_ref", input=blank.attrib["id"]))
    part = _Part(element, blank)
    for answer in typed_answers(question):
        part.respond(f"/^{re.escape(answer)}$/" if _MATCH_SYNTAX.search(answer) else answer, correct=True)
    part.respond("*", correct=False)


def _matching(element: Element, question: Question, quiz: Quiz) -> None:
    meanings, keys = drop_down(quiz, question)
    lists = []
    for number, (term, _) in enumerate(question.pairs, start=1):
        choices = add(element, "fill_in_the_blank", id=_input_id(element, number), shuffle="true")
        for place, meaning in enumerate(meanings):
            add(choices, "choice", meaning, value=_value(place))
        line = _rich(element[0], "p", " ".join(term.split()), inline=True, after=": ")
        add(line, "input_ref", input=choices.attrib["id"])
        lists.append(choices)
    for choices, key in zip(lists, keys, strict=True):
        part = _Part(element, choices)
        part.respond(_value(key), correct=True)
        part.respond("*", correct=False)


def _open(element: Element, question: Question, _: Quiz) -> None:
    part = _Part(element, add(element, "short_answer", id=_input_id(element)))
    part.respond("*", question.answer or "Your answer is saved.", correct=True)


_KINDS: dict[Kind, Callable[[Element, Question, Quiz], None]] = {
    Kind.CHOICE: _choice,
    Kind.CLOZE: _cloze,
    Kind.MATCHING: _matching,
    Kind.OPEN: _open,
}


class _Part:
    """The marking of one input."""

    def __init__(self, question: Element, answer_input: Element) -> None:
        self._input = answer_input.attrib["id"]
        self._part = add(question, "part", id=f"{self._input}_part")

    def respond(self, match: str, feedback: str = "", *, correct: bool) -> None:
        response = add(self._part, "response", input=self._input, match=match, score=str(int(correct)))
        _rich(response, "feedback", feedback.strip() or ("Correct." if correct else "Incorrect."))


def _input_id(question: Element, number: int = 1) -> str:
    return f"{question.attrib['id']}_i{number}"


def _value(place: int) -> str:
    # Torus converts a match to an unanchored pattern, so no value may be contained in another.
    return f"c{place + 1:03}"


def _rich(parent: Element, tag: str, markdown: str, *, inline: bool = False, after: str = "") -> Element:
    """Append an element that holds the Markdown in OLI's vocabulary."""
    html = to_html(printable(markdown), maths=Maths.LATEX, inline=inline)
    root = etree.fromstring(f"<{tag}>{html}{after}</{tag}>")
    if "<" in html:
        _translate(root)
    root.text = root.text or ""  # An element with text, even none, is not indented inside.
    parent.append(root)
    return root


def _translate(root: Element) -> None:
    for block in root.iter("pre"):
        etree.strip_tags(block, "code")
    # OLI has no line break, so each line becomes a paragraph.
    for line_break in reversed(root.findall(".//p/br")):
        paragraph = etree.Element("p")
        paragraph.text, line_break.tail = (line_break.tail or "").lstrip(), None
        paragraph.extend(list(line_break.itersiblings()))
        next(line_break.iterancestors()).addnext(paragraph)
    etree.strip_tags(root, "br", "thead", "tbody", "blockquote")
    etree.strip_attributes(root, "rel")
    for element in list(root.iter(*_OLI_ELEMENTS)):
        element.tag, attributes = _OLI_ELEMENTS[str(element.tag)]
        element.attrib.update(attributes)


def _fill_blank(body: Element, reference: Element) -> None:
    """Put the input where the blank is, or below the stem if the blank is in code or a formula."""
    for paragraph in body.iter("p"):
        if BLANK in (paragraph.text or ""):
            paragraph.text, reference.tail = re.split(f"{BLANK}_*", paragraph.text or "", maxsplit=1)
            paragraph.insert(0, reference)
            return
        for child in paragraph:
            if BLANK in (child.tail or ""):
                child.tail, reference.tail = re.split(f"{BLANK}_*", child.tail or "", maxsplit=1)
                child.addnext(reference)
                return
    add(body, "p").append(reference)
