"""Small logistic models, whose coefficients ``python -m benchmarks calibration --write`` fits."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import exp
from pathlib import Path

from pydantic import TypeAdapter

COEFFICIENTS = Path(__file__).with_name("coefficients.json")


@dataclass(frozen=True, slots=True)
class Slope:
    weight: float
    mean: float
    cap: float
    """More than this is no further evidence."""


@dataclass(frozen=True, slots=True)
class Logistic:
    intercept: float
    slopes: dict[str, Slope]

    def probability(self, features: Mapping[str, float]) -> float:
        """A feature that could not be measured counts as average."""
        measured = ((slope, features[name]) for name, slope in self.slopes.items() if name in features)
        total = self.intercept + sum(
            each.weight * (min(value, each.cap) - each.mean) for each, value in measured
        )
        return 1 / (1 + exp(-total))


MODELS = TypeAdapter(dict[str, Logistic])


@cache
def fitted(name: str) -> Logistic:
    return MODELS.validate_json(COEFFICIENTS.read_bytes())[name]
