from types import SimpleNamespace

import pytest
from django.urls import reverse

from questions.accounts.api import site_owner
from tests.fakes.endpoint import completion, endpoint, failure
from workers import tasks
from workers.handlers import model_reports
from workers.runtime.models import Models

PAGE = "/admin/jobs/modelreport/"


@pytest.fixture
def page_after_a_test(client, db, monkeypatch):
    """Presses the button, and lets a worker whose endpoint gives this answer take the message."""

    def run(answer):
        models = Models("campus-model")
        models.embedder, models.entailer = SimpleNamespace(embed=len), SimpleNamespace(entailment=len)
        monkeypatch.setattr(model_reports, "models", lambda: models)
        monkeypatch.setenv("QG_MODEL", "campus-model")
        monkeypatch.setenv("QG_REMOTE_KEY", "hush-hush")
        client.force_login(site_owner())
        assert "for a models worker" in client.post(PAGE, follow=True).text
        with endpoint(lambda _: answer) as url:
            monkeypatch.setenv("QG_REMOTE_URL", url)
            tasks.work("models")
        return client.get(PAGE).text

    return run


def test_a_model_that_answers_passes(page_after_a_test):
    page = page_after_a_test(completion("Blue"))
    assert "The last test passed." in page
    assert "<strong>campus-model</strong>" in page
    assert "<strong>127.0.0.1</strong>" in page
    assert "refresh" not in page


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(failure(401, "hush-hush is wrong"), "refused our key"), (completion(""), "was empty")],
)
def test_a_failure_is_named_and_the_key_is_not_shown(page_after_a_test, answer, cause):
    page = page_after_a_test(answer)
    assert "The last test failed." in page
    assert cause in page
    assert "hush-hush" not in page


def test_the_first_page_names_the_model_of_the_last_worker_to_start(client, db, monkeypatch):
    client.force_login(site_owner())
    assert "No models worker has started" in client.get(reverse("admin:index")).text
    monkeypatch.setenv("QG_MODEL", "some/model")
    model_reports.announce("models@here:1")
    assert "<strong>some/model</strong>" in client.get(reverse("admin:index")).text
