"""The JSON of a New Quizzes item, written and read."""

import re
from html import escape
from typing import Any
from uuid import uuid4

from pydantic import AliasChoices, BaseModel, Field

from lti.canvas.items import Answer, Item, Shape
from questions.core.question import BLANK

SLUGS = {
    Shape.ONE_CHOICE: "choice",
    Shape.MANY_CHOICES: "multi-answer",
    Shape.TYPED: "rich-fill-blank",
    Shape.MATCHING: "matching",
}
SHAPES = {slug: shape for shape, slug in SLUGS.items()}
_GAP = re.compile(r'<span[^>]* id="blank_[^>]*>\s*</span>')


def entry_for(item: Item) -> dict[str, Any]:
    write = {Shape.TYPED: _blank_entry, Shape.MATCHING: _matching_entry}.get(item.shape, _choice_entry)
    return {
        "title": item.label,
        "item_body": item.body,
        "interaction_type_slug": SLUGS[item.shape],
        "feedback": {"neutral": item.feedback, "correct": "", "incorrect": ""},
    } | write(item)


def _choice_entry(item: Item) -> dict[str, Any]:
    answers = {str(uuid4()): answer for answer in item.answers}
    keys = [choice for choice, answer in answers.items() if answer.correct]
    single = item.shape is Shape.ONE_CHOICE
    choices = [
        {"id": choice, "position": position, "item_body": answer.html}
        for position, (choice, answer) in enumerate(answers.items(), start=1)
    ]
    return {
        "interaction_data": {"choices": choices},
        "properties": {"shuffle_rules": {"choices": {"shuffled": True, "to_lock": []}}},
        "scoring_data": {"value": keys[0] if single else keys},
        "scoring_algorithm": "Equivalence" if single else "AllOrNothing",
        "answer_feedback": {choice: answer.feedback for choice, answer in answers.items() if answer.feedback},
    }


def _blank_entry(item: Item) -> dict[str, Any]:
    blank, texts = str(uuid4()), [answer.text for answer in item.answers]
    scoring = {"value": texts, "blank_text": texts[0]}
    # Backticks mark the gap for Canvas's editor, so any others must not be literal.
    working_body, key = (html.replace("`", "&#96;") for html in (item.body, escape(texts[0])))
    return {
        "item_body": item.body.replace(BLANK, f'<span id="blank_{blank}"></span>', 1),
        "interaction_data": {"blanks": [{"id": blank, "answer_type": "openEntry"}]},
        "properties": {"shuffle_rules": {"blanks": {"children": {"0": {"children": None}}}}},
        "scoring_data": {
            "value": [{"id": blank, "scoring_algorithm": "TextInChoices", "scoring_data": scoring}],
            "working_item_body": working_body.replace(BLANK, f"`{key}`", 1),
        },
        "scoring_algorithm": "MultipleMethods",
    }


def _matching_entry(item: Item) -> dict[str, Any]:
    pairs = {str(uuid4()): answer for answer in item.answers}
    matches = [
        {"question_id": left, "question_body": pair.text, "answer_body": pair.match}
        for left, pair in pairs.items()
    ]
    return {
        "interaction_data": {
            "questions": [{"id": left, "item_body": pair.text} for left, pair in pairs.items()],
            # Sorted, so that the order of the meanings does not give the key away.
            "answers": sorted({pair.match for pair in item.answers}),
        },
        "properties": {"shuffle_rules": {"questions": {"shuffled": True}}},
        "scoring_data": {
            "value": {left: pair.match for left, pair in pairs.items()},
            "edit_data": {"matches": matches, "distractors": []},
        },
        "scoring_algorithm": "PartialDeep",
    }


class _Part(BaseModel, coerce_numbers_to_str=True):
    id: str
    # The reference spells it both ways.
    item_body: str = Field(validation_alias=AliasChoices("item_body", "itemBody"))


class _Entry(BaseModel):
    """Loose, because a teacher may add stimuli, banks and other types of question beside ours."""

    title: str | None = None
    item_body: str | None = None
    interaction_type_slug: str = ""
    interaction_data: dict[str, Any] | None = None
    scoring_data: dict[str, Any] | None = None
    feedback: dict[str, str | None] | None = None
    answer_feedback: dict[str, str | None] | None = None

    def answers(self, shape: Shape) -> list[Answer]:
        data, key = self.interaction_data or {}, (self.scoring_data or {}).get("value") or ()
        match shape:
            case Shape.ONE_CHOICE | Shape.MANY_CHOICES:
                keys, notes = _as_list(key), self.answer_feedback or {}
                return [
                    Answer(choice.item_body, correct=choice.id in keys, feedback=notes.get(choice.id) or "")
                    for choice in map(_Part.model_validate, data["choices"])
                ]
            case Shape.TYPED:
                return [Answer(text=text) for gap in key for text in _as_list(gap["scoring_data"]["value"])]
            case Shape.MATCHING:
                lefts, meanings = map(_Part.model_validate, data["questions"]), dict(key)
                pairs = [Answer(text=left.item_body, match=meanings.get(left.id, "")) for left in lefts]
                spare = [text for text in data["answers"] if text not in meanings.values()]
                return pairs + [Answer(match=text, correct=False) for text in spare]
        return []


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


class StoredItem(BaseModel):
    id: int
    position: int
    points_possible: float | None = None
    entry: _Entry

    def as_item(self) -> Item:
        entry, feedback = self.entry, self.entry.feedback or {}
        shape = SHAPES.get(entry.interaction_type_slug, Shape.OTHER)
        return Item(
            label=entry.title or "",
            shape=shape,
            body=_GAP.sub(BLANK, entry.item_body or ""),
            answers=tuple(entry.answers(shape)),
            feedback=feedback.get("neutral") or "",
            extras=(feedback.get("correct") or "", feedback.get("incorrect") or ""),
            id=self.id,
            points=self.points_possible or 0,
        )
