"""The tokens of a choice, and how their probabilities become those of its answers."""

from collections.abc import Sequence

import numpy as np


class Weighing:
    def __init__(self, texts: Sequence[list[int]]) -> None:
        """``texts`` holds the prompt's tokens with each answer's after them."""
        # An answer's last token predicts nothing, so it is never computed.
        read = [text[:-1] for text in texts]
        first, last = min(read), max(read)
        shared = next((at for at, token in enumerate(first) if token != last[at]), len(first))
        self.tokens = first[:shared]
        self.answers = [text[shared:] for text in texts]

    def endings(self, spare_rows: int) -> list[list[int]]:
        return [answer[:-1] for answer in self.answers]


def normalised(log_probabilities: Sequence[float]) -> tuple[float, ...]:
    totals = np.array(log_probabilities)
    return tuple(np.exp(totals - np.logaddexp.reduce(totals)).tolist())
