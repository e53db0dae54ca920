"""Read a Torus activity as questions or, for an adaptive screen that asks nothing, as prose."""

import re

from pydantic import JsonValue

from questions.core.question import BLANK, Option, Question
from questions.formats.existing import choice_question, open_question, typed_question
from questions.formats.labels import labelled_id
from questions.formats.markup import Block, escape, to_blocks, to_markdown
from questions.formats.torus.content import to_html
from questions.formats.torus.resources import Activity, ActivityContent, Part, Response, Text

_RULE = re.compile(r"(?<!!\()input (?:like|equals|iequals|contains|=) \{((?:\\.|[^\\}])*)\}")
_ANYTHING = ".*"
_SCREEN_INPUTS = re.compile(r"janus-(?:mcq|dropdown|fill-blanks|input|multi-line|slider)")


def read_questions(activity: Activity) -> list[Question]:
    id = labelled_id(activity.title) or labelled_id(activity.id) or activity.id
    content = activity.content
    if activity.kind == "oli_adaptive":
        questions = [_screen_question(id, content)] if _asks(content) else []
    elif content.inputs:
        questions = _blanks(id, content)
    else:
        questions = [_question(id, activity)]
    return [question for question in questions if question.stem.replace(BLANK, "").strip()]


def screen_prose(activity: Activity) -> list[Block]:
    """An adaptive page keeps its text in its screens. On one that asks something, the text is a stem."""
    return [] if _asks(activity.content) else to_blocks(to_html(_screen_text(activity.content)))


def _question(id: str, activity: Activity) -> Question:
    content = activity.content
    part = next(iter(content.authoring.parts), Part())
    stem = _markdown(content.stem)
    right = content.authoring.correct[0] if content.authoring.correct else _keys(part)
    if activity.kind == "oli_ordering":
        texts = {choice.id: _markdown(choice) for choice in content.choices}
        return open_question(id, stem, " → ".join(texts[choice] for choice in right if choice in texts))
    if content.input_type == "textarea":
        return open_question(id, stem, _markdown(part.explanation))
    return _marked(id, stem, part, content.choices, right)


def _blanks(id: str, content: ActivityContent) -> list[Question]:
    """One question for each blank, with the other blanks filled in."""
    parts = {part.id: part for part in content.authoring.parts}
    texts = {choice.id: _markdown(choice) for choice in content.choices}
    keys = {field.id: _keys(parts.get(field.part, Part())) for field in content.inputs}
    filled = {gap: texts.get(right[0], escape(right[0])) for gap, right in keys.items() if right}
    return [
        _marked(
            f"{id}/{number}" if len(content.inputs) > 1 else id,
            _markdown(content.stem, filled | {field.id: BLANK}),
            parts.get(field.part, Part()),
            [choice for choice in content.choices if choice.id in field.choices],
            keys[field.id],
        )
        for number, field in enumerate(content.inputs, start=1)
    ]


def _marked(id: str, stem: str, part: Part, choices: list[Text], right: list[str]) -> Question:
    explanation = _markdown(part.explanation)
    if not choices:
        return typed_question(id, stem, [escape(key) for key in right], explanation)
    options = (
        Option(_markdown(choice), choice.id in right, _feedback(part, choice.id)) for choice in choices
    )
    return choice_question(id, stem, options, explanation)


def _matched(response: Response) -> list[str]:
    return [re.sub(r"\\([\\{}])", r"\1", value) for value in _RULE.findall(response.rule)]


def _keys(part: Part) -> list[str]:
    best = max((response.score for response in part.responses), default=0)
    right = (response for response in part.responses if response.score == best > 0)
    return [key for response in right for key in _matched(response) if key not in {_ANYTHING, "*", ""}]


def _feedback(part: Part, choice: str) -> str:
    """That of the choice's own response, else of the catch-all. Rules on several choices have neither."""
    for response in part.responses:
        if "&&" not in response.rule and _matched(response) in ([choice], [_ANYTHING]):
            return _markdown(response.feedback)
    return ""


def _markdown(text: Text | None, gaps: dict[str, str] | None = None) -> str:
    return to_markdown(to_html(text.content, gaps)) if text else ""


def _asks(content: ActivityContent) -> bool:
    return any(_SCREEN_INPUTS.match(part.type) for part in content.screen)


def _screen_text(content: ActivityContent) -> JsonValue:
    """Its text boxes, from the top of the screen down."""
    boxes = [part.custom for part in content.screen if part.type == "janus-text-flow"]
    boxes.sort(key=lambda box: y if isinstance(y := box.get("y"), int | float) else 0)
    return [{"children": box.get("nodes")} for box in boxes]


def _screen_question(id: str, content: ActivityContent) -> Question:
    """A screen's key lies in free-form branching rules, so only its wording is kept."""
    return open_question(id, to_markdown(to_html(_screen_text(content))))
