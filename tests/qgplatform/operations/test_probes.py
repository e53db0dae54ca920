from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from questions.jobs import scheduling
from questions.jobs.models import Job, Queue
from tests import factories
from tests.jobs import ask_for

pytestmark = pytest.mark.django_db


@pytest.fixture
def scrape(client, settings):
    settings.METRICS_TOKEN = "for the test"

    def scrape():
        text = client.get("/metrics", headers={"Authorization": "Bearer for the test"}).text
        samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
        return {" ".join([each.name, *each.labels.values()]): each.value for each in samples}

    return scrape


def database_away(*_):
    raise OperationalError("a detail that is not for strangers")


def test_a_site_without_its_database_is_alive_but_not_ready(client, scrape):
    assert client.get("/readyz", headers={"Host": "web.internal"}).status_code == 200
    with connection.execute_wrapper(database_away):
        assert client.get("/healthz").status_code == 200
        assert client.get("/readyz").text == "The database cannot be reached.\n"
        assert (scrape()["qg_database_up"], scrape()["qg_broker_up"]) == (0, 1)


def test_a_site_is_not_ready_until_it_is_migrated(client):
    MigrationRecorder(connection).record_unapplied("bank", "0001_initial")
    reply = client.get("/readyz")
    assert (reply.status_code, "migrate" in reply.text) == (503, True)


@pytest.mark.parametrize(
    ("token", "offered", "status"), [("", "", 404), ("right", "", 403), ("right", "é", 403)]
)
def test_metrics_are_for_the_holder_of_the_token(client, settings, token, offered, status):
    settings.METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": f"Bearer {offered}"}).status_code == status


def test_metrics_follow_a_job_from_waiting_to_running(scrape):
    job = ask_for(1, "fine")
    factories.make_question(job.course, approved=True)
    Job.objects.update(created_at=timezone.now() - timedelta(minutes=5))
    figures = scrape()
    assert 300 <= figures["qg_queue_wait_seconds models"] < 400
    assert figures["qg_queue_due_jobs models"] == figures["qg_jobs generate queued"] == 1
    assert figures["qg_queue_busy_workers models"] == figures["qg_jobs generate failed"] == 0
    assert figures["qg_questions approved"] == figures["qg_courses"] == 1

    scheduling.claim_next(Queue.MODELS, "test", None)
    figures = scrape()
    assert figures["qg_queue_busy_workers models"] == figures["qg_jobs generate running"] == 1
    assert figures["qg_queue_wait_seconds models"] == figures["qg_queue_due_jobs models"] == 0


def test_a_broker_that_is_away_shows_in_the_metrics(scrape, settings, closed_port):
    settings.BROKER_URL = f"redis://127.0.0.1:{closed_port}/0"
    assert scrape()["qg_broker_up"] == 0
