import subprocess
import sys

from tests.site import CHECKOUT


def test_a_worker_starts_without_the_libraries_that_are_slow_to_load():
    program = "import sys, workers.pipeline; print({'nltk', 'sklearn', 'torch'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=CHECKOUT, text=True) == "set()\n"
