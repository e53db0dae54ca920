"""``qgplatform`` with the fake pipeline, real batch sizes, and drafts that ask the endpoint twice."""

import sys

from qgplatform.cli import main
from workers.runtime import catalogue

if "models" in sys.argv:
    from tests.fakes import pipeline as fake
    from workers import pipeline
    from workers.runtime.requests import Briefing, Choice, Prompt, Request
    from workers.runtime.together import choose, generate, run_together

    async def draft(assignment):
        prompt = Prompt(Briefing("Ask."), assignment.passage.text)
        await generate(Request(prompt, 20))
        await choose(Choice(prompt, ("right", "wrong")))
        return fake.write([assignment], None, (), (), None)[0]

    batch_length = pipeline.batch_length
    fake.install()
    pipeline.batch_length = batch_length
    pipeline.write = lambda assignments, order, concepts, known, models: run_together(
        map(draft, assignments), models
    )
catalogue.fetch_models = lambda name: None
sys.exit(main())
