"""``qgplatform`` with the fake pipeline. ``serve`` starts its workers the same way, so they have it too."""

import sys

from qgplatform.cli import main
from workers.runtime import catalogue

if "models" in sys.argv:
    from tests.fakes import pipeline

    pipeline.install()
catalogue.fetch_models = lambda name: None
sys.exit(main())
