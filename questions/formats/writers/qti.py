"""QTI 1.2 in the shape of Canvas's own quiz export: an unpublished practice quiz."""

from collections.abc import Callable
from html import unescape
from typing import BinaryIO

from lxml import etree

from questions.core.question import Kind, Question
from questions.formats.labels import exported_id, question_label, quiz_description
from questions.formats.parsing import Element
from questions.formats.render import Maths, to_html
from questions.formats.writers.files import add, write_zip, xml_bytes
from questions.formats.writers.quiz import Quiz, drop_down, general_feedback, has_several_keys, typed_answers

_RESPONSE = "response1"


def write(quiz: Quiz, file: BinaryIO) -> str:
    items, settings = f"{quiz.identifier}/{quiz.identifier}.xml", f"{quiz.identifier}/assessment_meta.xml"
    roots = {
        "imsmanifest.xml": _manifest(quiz, items, settings),
        items: _assessment(quiz),
        settings: _settings(quiz),
    }
    write_zip(file, {name: xml_bytes(root) for name, root in roots.items()})
    return ".zip"


def _manifest(quiz: Quiz, items: str, settings: str) -> Element:
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    manifest = etree.Element("manifest", identifier=f"{quiz.identifier}_manifest", xmlns=namespace)
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    resource = add(resources, "resource", identifier=quiz.identifier, type="imsqti_xmlv1p2")
    add(resource, "file", href=items)
    add(resource, "dependency", identifierref=f"{quiz.identifier}_meta")
    kind = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    resource = add(resources, "resource", identifier=f"{quiz.identifier}_meta", type=kind, href=settings)
    add(resource, "file", href=settings)
    return manifest


def _settings(quiz: Quiz) -> Element:
    root = etree.Element(
        "quiz", identifier=quiz.identifier, xmlns="http://canvas.instructure.com/xsd/cccv1p0"
    )
    settings = {
        "title": quiz.title,
        "description": quiz_description(quiz.key),
        "shuffle_answers": "true",
        "scoring_policy": "keep_highest",
        "quiz_type": "practice_quiz",
        "points_possible": str(sum(map(_points, quiz.questions))),
        "show_correct_answers": "true",
        "allowed_attempts": "-1",
        "available": "false",
    }
    for name, value in settings.items():
        add(root, name, value)
    return root


def _assessment(quiz: Quiz) -> Element:
    root = etree.Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = add(root, "assessment", ident=quiz.identifier, title=quiz.title)
    _metadata(assessment, cc_maxattempts="unlimited")
    section = add(assessment, "section", ident="root_section")
    for question in quiz.questions:
        item = _Item(section, question)
        question_type = _KINDS[question.kind](item, question, quiz)
        _metadata(item.metadata, question_type=question_type, points_possible=str(_points(question)))
    return root


class _Item:
    """The parts that every kind of item has, for the kind's own function to fill."""

    def __init__(self, section: Element, question: Question) -> None:
        self._item = add(section, "item", ident=exported_id(question.id), title=question_label(question.id))
        self.metadata = add(self._item, "itemmetadata")
        self.presentation = add(self._item, "presentation")
        _material(self.presentation, question.stem)
        self._rules = add(self._item, "resprocessing")
        add(self._rules, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
        if feedback := general_feedback(question):
            add(self.show("general_fb", feedback), "other")

    def show(self, ident: str, feedback: str) -> Element:
        """Add feedback, and return the condition under which it is shown, to be filled."""
        rule = add(self._rules, "respcondition", continue_="Yes")
        condition = add(rule, "conditionvar")
        add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
        _material(add(add(self._item, "itemfeedback", ident=ident), "flow_mat"), feedback)
        return condition

    def score(self, *, share: float | None = None) -> Element:
        """Return the condition that earns full marks, or a share of them, to be filled."""
        rule = add(self._rules, "respcondition", continue_="Yes" if share else "No")
        condition = add(rule, "conditionvar")
        marks, action = (f"{100 * share:.2f}", "Add") if share else ("100", "Set")
        add(rule, "setvar", marks, action=action, varname="SCORE")
        return condition

    def leave_unmarked(self) -> None:
        add(add(self._rules, "respcondition", continue_="No"), "conditionvar/other")

    def ask_for_text(self) -> None:
        response = add(self.presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
        add(response, "render_fib/response_label", ident="answer1", rshuffle="No")


def _choice(item: _Item, question: Question, _: Quiz) -> str:
    several = has_several_keys(question)
    cardinality = "Multiple" if several else "Single"
    response = add(item.presentation, "response_lid", ident=_RESPONSE, rcardinality=cardinality)
    labels = add(response, "render_choice")
    options = {_ident(place): option for place, option in enumerate(question.options)}
    for ident, option in options.items():
        _material(add(labels, "response_label", ident=ident), option.text, inline=True)
        if option.feedback:
            add(item.show(f"{ident}_fb", option.feedback), "varequal", ident, respident=_RESPONSE)
    key = add(item.score(), "and") if several else item.score()
    for ident, option in options.items():
        if option.correct or several:
            add(key, "varequal" if option.correct else "not/varequal", ident, respident=_RESPONSE)
    return "multiple_answers_question" if several else "multiple_choice_question"


def _cloze(item: _Item, question: Question, _: Quiz) -> str:
    item.ask_for_text()
    key = item.score()
    for answer in typed_answers(question):
        add(key, "varequal", answer, respident=_RESPONSE)
    return "short_answer_question"


def _matching(item: _Item, question: Question, quiz: Quiz) -> str:
    meanings, keys = drop_down(quiz, question)
    for number, ((term, _), key) in enumerate(zip(question.pairs, keys, strict=True), start=1):
        response = add(item.presentation, "response_lid", ident=f"response_{number}")
        _material(response, term, inline=True)
        labels = add(response, "render_choice")
        for place, meaning in enumerate(meanings):
            add(add(labels, "response_label", ident=_ident(place)), "material/mattext", meaning)
        add(item.score(share=1 / len(keys)), "varequal", _ident(key), respident=f"response_{number}")
    return "matching_question"


def _open(item: _Item, _: Question, __: Quiz) -> str:
    item.ask_for_text()
    item.leave_unmarked()
    return "essay_question"


_KINDS: dict[Kind, Callable[[_Item, Question, Quiz], str]] = {
    Kind.CHOICE: _choice,
    Kind.CLOZE: _cloze,
    Kind.MATCHING: _matching,
    Kind.OPEN: _open,
}


def _points(question: Question) -> int:
    # Students check an open answer themselves, so it must not hold their score down.
    return 0 if question.kind is Kind.OPEN else 1


def _ident(place: int) -> str:
    # Canvas's importer takes the digits in an ident for the answer's id.
    return str(1001 + place)


def _material(parent: Element, markdown: str, *, inline: bool = False) -> None:
    html = to_html(markdown, maths=Maths.CANVAS, inline=inline)
    # Given HTML with no tags in it, Canvas's importer keeps "&lt;" as the option's text.
    if "<" in html:
        add(parent, "material/mattext", html, texttype="text/html")
    else:
        add(parent, "material/mattext", unescape(html), texttype="text/plain")


def _metadata(parent: Element, **fields: str) -> None:
    metadata = add(parent, "qtimetadata")
    for label, entry in fields.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
