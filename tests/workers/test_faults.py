"""Real worker processes, on each pair of database and broker."""

from contextlib import ExitStack

import pytest
from celery import Celery
from django.conf import settings
from django.core.files.base import ContentFile
from django.utils import timezone

from questions.jobs import api, bell
from questions.jobs.api import State
from questions.jobs.models import Queue
from tests.factories import instructor_of
from tests.jobs import ask_for, ended, sources, stuck_on
from tests.services import Redis, new_database, wait_for
from tests.site import Site


@pytest.fixture(scope="module", params=["sqlite", "postgres-redis"])
def running_site(request, tmp_path_factory):
    with ExitStack() as stack:
        services = {}
        if request.param != "sqlite":
            services["DATABASE_URL"] = new_database(request.getfixturevalue("postgres_url"))
            services["REDIS_URL"] = stack.enter_context(Redis()).url
        yield stack.enter_context(Site(tmp_path_factory.mktemp("site"), **services))


@pytest.fixture
def site(running_site, django_db_blocker):
    with django_db_blocker.unblock(), running_site.shared_with_this_process():
        yield running_site
    running_site.hold.unlink(missing_ok=True)


@pytest.fixture
def second_worker(site):
    with site.command("worker", "models") as process:
        yield process
        process.kill()


def test_killing_the_worker_mid_job_loses_and_doubles_nothing(site):
    site.hold.touch()
    job = ask_for(5, "fine", "fine", "SLOW", "fine", "fine", "a reserve")
    stuck_on(job, rows=3)
    assert sources(job) == [0]
    [worker] = [process for process in site.workers() if "models" in process.cmdline()]
    worker.kill()
    site.hold.unlink()
    assert ended(job) == State.DONE
    assert sources(job) == [0, 1, 2, 3, 4]


def test_a_dead_workers_rows_pass_to_another_when_their_lease_ends(site, second_worker):
    site.hold.touch()
    job = ask_for(2, "SLOW", "SLOW")
    stuck_on(job, rows=2)
    second_worker.kill()
    job.work.filter(worker__endswith=f":{second_worker.pid}").update(lease_ends=timezone.now())
    site.hold.unlink()
    assert ended(job) == State.DONE
    assert sources(job) == [0, 1]


def test_doubled_messages_and_two_workers_give_exactly_the_count(site, second_worker):
    site.hold.touch()
    job = ask_for(20, "SLOW", "SLOW", *["FERTILE"] * 30)
    wait_for(lambda: len({row.worker for row in job.work.filter(state=State.RUNNING)}) == 2)
    with Celery(broker=settings.BROKER_URL, set_as_current=False) as sender:
        for _ in range(60):
            sender.send_task(bell.TASK, [Queue.MODELS], queue=Queue.MODELS)
    site.hold.unlink()
    assert ended(job) == State.DONE
    written = list(job.course.questions.values_list("passage", "rank"))
    assert len(written) == len(set(written)) == job.done == 20


def test_a_lost_message_is_made_good_by_the_sweep(site, monkeypatch):
    monkeypatch.setattr(bell, "ring", lambda queue: None)
    assert ended(ask_for(1, "fine")) == State.DONE


def test_a_cancel_keeps_what_was_written_and_adds_nothing(site):
    site.hold.touch()
    job = ask_for(4, "fine", "SLOW", "fine", "fine")
    stuck_on(job, rows=3)
    api.cancel(job, instructor_of(job.course))
    site.hold.unlink()
    assert ended(ask_for(1, "next")) == State.DONE
    assert ended(job) == State.CANCELLED
    assert sources(job) == [0]


def test_a_passage_that_always_kills_its_worker_costs_only_itself(site):
    job = ask_for(4, "fine", "fine", "FATAL", "fine")
    assert ended(job) == State.DONE
    assert sources(job) == [0, 1, 3]
    assert "One passage had to be left out" in job.message


def test_an_import_does_not_wait_for_the_model(site):
    site.hold.touch()
    busy = ask_for(1, "SLOW")
    stuck_on(busy, rows=1)
    job = api.start_import(busy.course, instructor_of(busy.course), [ContentFile(b"", name="empty.zip")])
    assert ended(job) == State.FAILED
    assert "empty.zip" in job.message
    assert busy.work.filter(state=State.RUNNING).exists()
