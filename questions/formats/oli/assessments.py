"""Read the questions of an OLI assessment or pool.

There are two dialects. In an inline assessment, a ``question`` holds inputs such as ``multiple_choice``. In a
graded one or a pool, ``multiple_choice`` is itself the question and holds ``input`` elements.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

from questions.core.question import BLANK, Option, Question
from questions.formats.existing import choice_question, matching_question, open_question, typed_question
from questions.formats.labels import labelled_id
from questions.formats.markup import escape, to_markdown
from questions.formats.oli.content import rewrite_as_html
from questions.formats.parsing import Element, text_of

_INPUTS = (
    *("multiple_choice", "fill_in_the_blank", "text", "numeric"),
    *("short_answer", "essay", "ordering", "image_hotspot"),
)
_RANGE = re.compile(r"[\[(](.+),(.+)[\])]")
_PRAISE = re.compile(r"Correct[.!:]")
_ANYTHING = "*"


@dataclass(frozen=True, slots=True)
class AssessedQuestion:
    question: Question
    skills: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Part:
    """One thing to answer: an input, and the responses that mark it."""

    input_id: str
    kind: str
    choices: dict[str, str]
    responses: list[Element]
    explanation: str

    @property
    def keys(self) -> list[str]:
        """What the top-scoring responses match. A choice's value says nothing about whether it is right."""
        best = max(map(_score, self.responses), default=0)
        # Where the author forgot the scores, the feedback still says which is right.
        right = (r for r in self.responses if (_score(r) == best if best else _PRAISE.match(text_of(r))))
        return [match for match in map(_match, right) if match not in {_ANYTHING, ""}]

    @property
    def right_choices(self) -> list[str]:
        values = (
            value.strip() for key in self.keys for value in ([key] if key in self.choices else key.split(","))
        )
        return [value for value in dict.fromkeys(values) if value in self.choices]

    @property
    def answers(self) -> list[str]:
        if self.choices:
            return [self.choices[value] for value in self.right_choices]
        return [escape(_typed_answer(key, self.kind)) for key in self.keys]

    def feedback(self, match: str) -> str:
        for wanted in (match, _ANYTHING):
            for response in self.responses:
                if _match(response) == wanted:
                    return to_markdown(response.find("feedback"))
        return ""


def read_questions(root: Element) -> Iterator[AssessedQuestion]:
    """A question with several blanks gives one question for each, unless together they are a matching."""
    rewrite_as_html(root)
    elements = (element for element in root.iter("question", *_INPUTS) if element.find("body") is not None)
    for number, element in enumerate(elements, start=1):
        name = element.get("id", str(number))
        id = labelled_id(name) or f"{root.get('id', '')}/{name}"
        skills = tuple(skill.get("idref", "") for skill in element.iter("skillref"))
        for question in _questions(id, element):
            if question.stem:
                yield AssessedQuestion(question, skills)


def _questions(id: str, element: Element) -> list[Question]:
    body = next(element.iterchildren("body"))
    parts = list(_parts(element))
    if len(parts) == 1:
        return [_question(id, _stem(body, parts, parts[0]), parts[0])]
    if matching := _matching(id, body, parts):
        return [matching]
    if body.find(".//input_ref") is None:
        # Drag and drop: what each part asks is drawn in a layout that only a browser can run.
        return [
            open_question(id, to_markdown(body), "; ".join(text for part in parts for text in part.answers))
        ]
    return [
        _question(f"{id}/{number}", _stem(body, parts, part), part) for number, part in enumerate(parts, 1)
    ]


def _parts(question: Element) -> Iterator[_Part]:
    inputs = list(question.iterchildren("input", *_INPUTS))
    by_id = {field.get("id"): field for field in inputs}
    for index, part in enumerate(list(question.iterchildren("part", "responses")) or [question]):
        responses = part.findall("response")
        named = next((name for response in responses if (name := response.get("input"))), part.get("targets"))
        in_turn = inputs[index] if index < len(inputs) else question
        field = by_id.get(named, in_turn) if named else in_turn
        yield _Part(
            input_id=field.get("id", "") if field is not question else named or "",
            kind=str(question.tag if field.tag == "input" else field.tag),
            choices={
                choice.get("value", "").strip(): to_markdown(choice)
                for choice in field.iterchildren("choice")
            },
            responses=responses,
            explanation=to_markdown(part.find("explanation")),
        )


def _question(id: str, stem: str, part: _Part) -> Question:
    if part.kind == "ordering":
        return open_question(id, stem, " → ".join(part.answers))
    if part.choices:
        right = part.right_choices
        options = (
            Option(
                text,
                value in right,
                part.feedback(part.keys[0] if value in right and len(right) > 1 else value),
            )
            for value, text in part.choices.items()
        )
        return choice_question(id, stem, options, part.explanation)
    if part.kind in {"text", "numeric"} and part.keys:
        return typed_question(id, stem, part.answers, part.explanation or part.feedback(part.keys[0]))
    return open_question(id, stem, part.explanation or part.feedback(next(iter(part.keys), _ANYTHING)))


def _stem(body: Element, parts: list[_Part], asked: _Part) -> str:
    """The body with a gap for the part asked, and the other gaps filled with their keys."""
    if body.find(".//input_ref") is None:
        return to_markdown(body)
    body = deepcopy(body)
    keys = {part.input_id: part.answers[0] for part in parts if part.answers}
    for gap in body.iter("input_ref"):
        gap.tag = "markdown"
        is_asked = len(parts) == 1 or gap.get("input") == asked.input_id
        gap.text = BLANK if is_asked else keys.get(gap.get("input", ""), "…")
    return to_markdown(body)


def _matching(id: str, body: Element, parts: list[_Part]) -> Question | None:
    """Drop-downs that offer the same choices, each beside its own label and with its own key."""
    keys = {part.input_id: part.answers[0] for part in parts if len(part.answers) == 1}
    offers = {frozenset(part.choices.values()) for part in parts}
    if len(offers) != 1 or not parts[0].choices or len(set(keys.values())) != len(parts):
        return None
    body, pairs = deepcopy(body), []
    for gap in body.findall(".//input_ref"):
        line = next(gap.iterancestors("tr"), next(gap.iterancestors("li", "p"), None))
        if line is None or len(line.findall(".//input_ref")) > 1 or gap.get("input") not in keys:
            return None
        if (gap.tail or "").strip(" \n\t.") or not text_of(line):  # A gap in mid-sentence is no label.
            return None
        pairs.append((" ".join(to_markdown(line).split()).strip(" .:"), keys[gap.get("input", "")]))
        line.tag = "template"
    stem = to_markdown(body) or "Match each item with its answer."
    return matching_question(id, stem, pairs) if len(pairs) == len(parts) else None


def _typed_answer(match: str, kind: str) -> str:
    if kind == "numeric" and (bounds := _RANGE.fullmatch(match)):
        return f"{bounds[1].strip()} to {bounds[2].strip()}"
    is_pattern = len(match) > 2 and match[0] == match[-1] == "/"
    return re.sub(r"\\s[+*]?", " ", match[1:-1] if is_pattern else match)


def _match(response: Element) -> str:
    return response.get("match", "").strip()


def _score(response: Element) -> float:
    score = response.get("score", "").strip()
    return float(score) if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", score) else 0
