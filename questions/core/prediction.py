"""What the ``quadl`` method made of one sentence, for one objective."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Prediction:
    model: str
    objective: str
    """The objective's text."""
    sentence: str
    start: int = 0
    end: int = 0
    """The answer is ``sentence[start:end]``. Both are 0 for a sentence that was skipped."""
    stem: str = ""
    """The question that it was turned into, whether or not that passed the checks."""

    @property
    def answer(self) -> str:
        return self.sentence[self.start : self.end]
