import numpy as np
import pytest

from benchmarks.judges import READERS, prompts_digest
from workers.evaluation.judges import PROBES


@pytest.mark.parametrize(("judge", "read"), READERS, ids=[judge.prompts.name for judge, _ in READERS])
def test_each_verdict_has_examples_and_a_row_of_its_probe(judge, read):
    assert {each.verdict.lower() for each in read()} == set(judge.verdict._fields)
    with np.load(PROBES) as saved:
        assert len(saved[judge.prompts.name]) == len(judge.verdict._fields)


def test_the_probes_were_fitted_to_todays_prompts():
    with np.load(PROBES) as saved:
        assert saved["prompts"] == prompts_digest(), "Run: python -m benchmarks judges --write"
