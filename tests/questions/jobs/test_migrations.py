from importlib import import_module

import pytest
from django.apps import apps

from questions.jobs.models import Queue, State, Step
from tests.jobs import ask_for, run_due_work, sources
from workers.tasks import run_next

paragraph_targets = import_module("questions.jobs.migrations.0003_paragraph_targets")


@pytest.mark.django_db
def test_a_row_planned_with_the_retired_forms_is_still_worked(fake_pipeline):
    job = ask_for(1, "fine")
    run_next(Queue.MODELS, "test")
    row = job.work.get(step=Step.ITEM, state=State.QUEUED)
    row.payload["targets"] = [{"form": form, "quote": "Passage 0"} for form in ("fact", "term", "gist")]
    row.save()

    paragraph_targets.ask_why_instead(apps, None)
    row.refresh_from_db()
    assert [target["form"] for target in row.payload["targets"]] == ["open", "term", "open"]

    run_due_work()
    job.refresh_from_db()
    assert (job.state, sources(job)) == (State.DONE, [0])
