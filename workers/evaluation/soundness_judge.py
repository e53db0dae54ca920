"""The T5 pipeline paper's own route to soundness: an OpenAI model as the judge, prompted or fine-tuned."""

from collections.abc import Sequence

from workers.prompts import PromptFile
from workers.runtime.requests import Choice, LanguageModel

PROMPTS = PromptFile("soundness")
ANSWERS = ("Sound", "Not sound")


def question_for_judge(stem: str) -> Choice:
    return Choice(PROMPTS.prompt("judge", stem=stem), ANSWERS)


def judged(stems: Sequence[str], judge: LanguageModel) -> list[float | None]:
    """The chance that each is sound, or None where the judge picked neither answer."""
    verdicts = judge.choose(map(question_for_judge, stems))
    return [None if sound == unsound else sound for sound, unsound in verdicts]
