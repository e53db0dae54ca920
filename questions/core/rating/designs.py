"""The kinds of study: what each asks its raters, and what counts as a difference between them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from questions.core.errors import UserError
from questions.core.prediction import Prediction
from questions.core.question import Kind
from questions.core.rating.rubric import BLEMISHES, LEVELS, SERIOUS, Judgement

Answers = dict[str, list[str]]
"""The values chosen, by the key of each prompt."""

YES, NO, TIE = "yes", "no", "tie"
ACCEPTED, NOT_ACCEPTED, NONSENSICAL = "accepted", "not_accepted", "nonsensical"
LEFT_UNSETTLED = {"flawless", "level"}
"""Raters often differ on these, and the report averages them."""


class Design(StrEnum):
    RUBRIC = "rubric"
    SOUNDNESS = "soundness"
    """The T5 pipeline paper's expert evaluation."""
    ALIGNMENT = "alignment"
    """The QUADL paper's survey."""


class Choice(NamedTuple):
    value: str
    label: str
    hint: str = ""


class Prompt(NamedTuple):
    key: str
    text: str
    choices: tuple[Choice, ...]
    several: bool = False
    """Any number may be chosen, even none. Otherwise exactly one."""


def _described(hints: Iterable[tuple[str, str]]) -> tuple[Choice, ...]:
    return tuple(Choice(str(value), value.replace("_", " ").capitalize(), hint) for value, hint in hints)


_NONSENSE = Choice(NONSENSICAL, "It makes no sense", "The text is garbled, so it cannot be judged.")
_VOTE = (Choice(ACCEPTED, "Agree"), Choice(NOT_ACCEPTED, "Disagree"), _NONSENSE)
SOUND = Prompt(
    "sound",
    "Is this question pedagogically sound?",
    (
        Choice(YES, "Sound", "It is about the course’s content, and assesses knowledge of the subject."),
        Choice(NO, "Not sound", "It is vague or unclear, or does not assess knowledge of the subject."),
    ),
)
SPAN = Prompt(
    "span",
    "To help attain the objective, it is adequate to turn this sentence into a question whose answer is "
    "the highlighted words.",
    _VOTE,
)
SKIP = Prompt(
    "skip",
    "Could this sentence be turned into a question that helps attain the objective?",
    (Choice(NOT_ACCEPTED, "Yes, it should be used"), Choice(ACCEPTED, "No, leave it out"), _NONSENSE),
)
SUITS = Prompt("suits", "The question is suitable for attaining the objective.", _VOTE)
RUBRIC = (
    Prompt("serious", "Serious faults, if any", _described(SERIOUS.items()), several=True),
    Prompt("blemishes", "Blemishes, if any", _described(BLEMISHES.items()), several=True),
    Prompt("level", "What does it really test?", _described(LEVELS.items())),
)
PROMPTS = {Design.RUBRIC: RUBRIC, Design.SOUNDNESS: (SOUND,), Design.ALIGNMENT: (SPAN, SKIP, SUITS)}
VERDICTS = {
    Design.RUBRIC: ("usable", "wrong_key", "flawless", "level"),
    Design.SOUNDNESS: (SOUND.key,),
    Design.ALIGNMENT: (SPAN.key, SKIP.key, SUITS.key),
}


@dataclass(frozen=True, slots=True)
class Rated:
    """One item of a study: what was hidden from its raters, and what they said."""

    origin: str
    ratings: Mapping[str, Answers]
    """By the rater's name."""
    settled: Answers | None = None
    kind: Kind = Kind.OPEN
    header_level: str = ""
    soundness: float | None = None
    information: float | None = None

    @property
    def final(self) -> list[Answers]:
        """The answers that the raters settled on, else each one's own."""
        return [self.settled] if self.settled else list(self.ratings.values())


def prompts_on(prediction: Prediction) -> tuple[Prompt, ...]:
    if not prediction.answer:
        return (SKIP,)
    return (SPAN, SUITS) if prediction.stem else (SPAN,)


def checked(prompts: Sequence[Prompt], given: Answers) -> Answers:
    """The answers to these prompts alone, in the order of their choices."""
    answers = {}
    for prompt in prompts:
        chosen = set(given.get(prompt.key, ()))
        answers[prompt.key] = [choice.value for choice in prompt.choices if choice.value in chosen]
        if len(answers[prompt.key]) < len(chosen) or (len(chosen) != 1 and not prompt.several):
            raise UserError(f"Choose from the answers to “{prompt.text}”")
    return answers


def judgement(answers: Answers) -> Judgement:
    return Judgement(frozenset(answers["serious"] + answers["blemishes"]), answers["level"][0])


def verdicts(design: Design, answers: Answers) -> dict[str, str]:
    """What raters are compared on. Two who name different serious faults agree that it is not usable."""
    if design != Design.RUBRIC:
        return {key: value for key, [value] in answers.items()}
    found = judgement(answers)
    facts = [YES if holds else NO for holds in (found.usable, found.wrong_key, found.flawless)]
    return dict(zip(VERDICTS[design], [*facts, found.level], strict=True))


def differ(design: Design, ratings: Iterable[Answers]) -> bool:
    """Whether there is something to settle."""
    said = [verdicts(design, answers) for answers in ratings]
    return any(len({each.get(name) for each in said}) > 1 for name in {*VERDICTS[design]} - LEFT_UNSETTLED)


def majority(design: Design, ratings: Iterable[Answers], name: str) -> str | None:
    """The value of this verdict that has the most votes, ``TIE`` if two have, or None if nobody voted."""
    votes = Counter(value for answers in ratings if (value := verdicts(design, answers).get(name)))
    match votes.most_common(2):
        case []:
            return None
        case [(_, first), (_, second)] if first == second:
            return TIE
        case leaders:
            return leaders[0][0]
