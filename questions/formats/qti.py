"""Read the questions in a QTI 1.2 quiz or bank."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from questions.core.question import BLANK, Option, Question, Source
from questions.formats.existing import choice_question, matching_question, open_question, typed_question
from questions.formats.labels import labelled_id
from questions.formats.markup import escape, to_markdown
from questions.formats.package import Package
from questions.formats.parsing import Element, parse_html, text_of

_RESPONSES = ("response_lid", "response_str", "response_num", "response_grp")


def holds_qti(package: Package, path: str) -> bool:
    return path.lower().endswith((".xml", ".qti")) and "<questestinterop" in package.text(path)[:4000]


def read_questions(root: Element, source: Source | None = None) -> Iterator[Question]:
    """Items that ask nothing, such as Canvas's text and file upload, are passed over."""
    quiz = root.find("assessment")
    title = _field(root, "bank_title") if quiz is None else quiz.get("title", "")
    source = source or Source(path=(title,) if title else ())
    for element in root.iter("item"):
        yield from (replace(question, source=source) for question in _Item(element).questions())


def distinct(questions: Iterable[Question]) -> list[Question]:
    """Canvas writes a question once in its quiz and again, under another id, in its bank."""
    first: dict[Question, Question] = {}
    for question in questions:
        first.setdefault(replace(question, id="", source=Source()), question)
    return list(first.values())


class _Item:
    def __init__(self, item: Element) -> None:
        ident = item.get("ident", "")
        self._item = item
        self._id = labelled_id(item.get("title", "")) or labelled_id(ident) or ident
        self._responses = list(item.iter(*_RESPONSES))
        self._rules = list(item.iter("respcondition"))
        self._feedback = {part.get("ident"): _markdown(part) for part in item.iter("itemfeedback")}
        self._explanation = next(filter(None, map(self._feedback.get, _EXPLANATIONS)), "")
        self._stem = _markdown(item.find("presentation"), leaving=_RESPONSES)

    def questions(self) -> list[Question]:
        if len(self._responses) == 1 and not self._blank_of(self._responses[0]):
            prompt = _prompt(self._responses[0])
            stem = f"{self._stem}\n\n{prompt}".strip()
            return [self._question(self._id, stem, self._responses[0])] if stem else []
        if self._responses and all(map(self._blank_of, self._responses)):
            return [self._question_on_blank(response) for response in self._responses]
        pairs = [
            (_prompt(response), keys[0]) for response in self._responses if (keys := self._keys(response))
        ]
        if named := [(term, meaning) for term, meaning in pairs if term]:
            question = matching_question(self._id, self._stem or "Match each item with its answer.", named)
            return [replace(question, explanation=self._explanation)]
        answers = "; ".join(answer for _, answer in pairs)
        return [open_question(self._id, self._stem, answers)] if self._responses and self._stem else []

    def _question(self, id: str, stem: str, response: Element) -> Question:
        labels = _labels(response)
        if labels and _field(self._item, "question_type") != "fill_in_multiple_blanks_question":
            right = self._right_values(response)
            options = (
                Option(text, ident in right, self._feedback_on(ident)) for ident, text in labels.items()
            )
            return choice_question(id, stem, options, self._explanation)
        # In Canvas every answer listed for a typed blank is right, though only the first is scored.
        return typed_question(id, stem, list(labels.values()) or self._keys(response), self._explanation)

    def _blank_of(self, response: Element) -> str:
        """Canvas marks each of several blanks as [name] in the stem."""
        name = response.get("ident", "").removeprefix("response_")
        return f"[{name}]" if _prompt(response) == escape(name) and f"[{name}]" in self._stem else ""

    def _question_on_blank(self, asked: Element) -> Question:
        stem = self._stem
        for response in self._responses:
            filler = BLANK if response is asked else next(iter(self._keys(response)), "…")
            stem = stem.replace(self._blank_of(response), filler)
        return self._question(f"{self._id}/{self._blank_of(asked).strip('[]')}", stem, asked)

    def _keys(self, response: Element) -> list[str]:
        labels = _labels(response)
        values = self._right_values(response)
        return [labels[value] for value in values if value in labels] if labels else list(map(escape, values))

    def _right_values(self, response: Element) -> list[str]:
        """What the rules with the best score ask of this response."""
        scored = [(_score(rule), _values(rule, response, self._responses)) for rule in self._rules]
        best = max((score for score, values in scored if values), default=0)
        several = response.get("rcardinality", "").lower() == "multiple"
        return [
            value for score, values in scored if score > 0 and (several or score == best) for value in values
        ]

    def _feedback_on(self, ident: str) -> str:
        for rule in self._rules:
            if [text_of(test) for test in rule.iterfind("conditionvar/varequal")] == [ident]:
                for link in rule.iter("displayfeedback"):
                    text = self._feedback.get(link.get("linkrefid"), "")
                    if text and text != self._explanation:
                        return text
        return ""


_EXPLANATIONS = ("general_fb", "solution", "correct_fb", "correct")


def _values(rule: Element, response: Element, responses: list[Element]) -> list[str]:
    def tests(tag: str) -> list[str]:
        return [
            text_of(test)
            for test in rule.iter(tag)
            if (len(responses) == 1 or test.get("respident") == response.get("ident"))
            and next(test.iterancestors("not"), None) is None
        ]

    ranges = [f"{low} to {high}" for low, high in zip(tests("vargte"), tests("varlte"), strict=False)]
    return [value for value in tests("varequal") if value] or ranges


def _score(rule: Element) -> float:
    marks = rule.find("setvar")
    try:
        return -1 if marks is not None and marks.get("action") == "Subtract" else float(text_of(marks))
    except ValueError:
        # Blackboard writes the score as a name, SCORE.max, in the rule that it titles "correct".
        return float(rule.get("title") == "correct")


def _labels(response: Element) -> dict[str, str]:
    labels = response.iterfind("render_choice//response_label")
    # Canvas exports the answer boxes that an author left empty.
    return {label.get("ident", ""): text for label in labels if (text := _markdown(label))}


def _prompt(response: Element) -> str:
    return _markdown(response, leaving=("response_label",))


def _markdown(element: Element | None, *, leaving: tuple[str, ...] = ()) -> str:
    """The text of every material in an element, but for those inside the tags to leave."""
    if element is None or element.tag in leaving:
        return ""
    if element.tag not in {"mattext", "mat_formattedtext"}:
        return "\n\n".join(filter(None, (_markdown(child, leaving=leaving) for child in element)))
    if "html" in element.get("texttype", element.get("type", "")).lower() and not len(element):
        return to_markdown(parse_html(element.text or ""))
    return to_markdown(element)


def _field(element: Element, label: str) -> str:
    fields = element.iter("qtimetadatafield")
    return next(
        (text_of(field.find("fieldentry")) for field in fields if field.findtext("fieldlabel") == label), ""
    )
