"""``qgplatform`` with the fake pipeline. ``serve`` starts its workers the same way, so they have it too."""

import os
import sys

from qgplatform.cli import main
from workers.runtime import catalogue

if "models" in sys.argv:
    from tests.fakes import pipeline

    pipeline.install()
if not os.environ.get("QG_TEST_DOWNLOADS"):
    catalogue.fetch_models = lambda name: None
sys.exit(main())
