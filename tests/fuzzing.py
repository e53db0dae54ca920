"""Seeded property tests: the same few examples on every run. EXAMPLES_TIMES=20 tries that many more."""

import os

from hypothesis import HealthCheck, Phase, settings


def seeded(examples):
    return settings(
        max_examples=examples * int(os.environ.get("EXAMPLES_TIMES", "1")),
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.explicit, Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
