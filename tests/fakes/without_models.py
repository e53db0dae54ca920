"""``qgplatform`` with the fake pipeline. ``serve`` starts its workers the same way, so they have it too."""

import sys
from types import SimpleNamespace

import workers
from qgplatform.cli import main
from tests.fakes import pipeline
from workers.runtime import catalogue

workers.pipeline = sys.modules["workers.pipeline"] = pipeline
sys.modules["workers.runtime.models"] = SimpleNamespace(Models=str)
catalogue.fetch_models = lambda name: None
sys.exit(main())
