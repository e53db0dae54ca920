"""Small logistic models, whose coefficients ``python -m workers.training.fit`` writes beside this file."""

import json
from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path

COEFFICIENTS = Path(__file__).with_name("coefficients.json")
INTERCEPT = "intercept"


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(COEFFICIENTS.read_text(encoding="utf-8"))
    return weights


def probability(model: str, features: Mapping[str, float]) -> float:
    """A feature that was not measured adds nothing."""
    weights = _weights()[model]
    total = weights[INTERCEPT] + sum(weights.get(name, 0.0) * value for name, value in features.items())
    return 1 / (1 + exp(-total))
