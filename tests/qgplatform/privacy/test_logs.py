import logging

import pytest
from django.db import IntegrityError
from django.test import Client
from django.urls import reverse

from qgplatform.privacy.logs import Formatter
from questions.accounts import api as accounts
from tests.qgplatform.addresses import addresses


@pytest.fixture
def log(caplog, settings):
    assert settings.LOGGING["formatters"]["plain"]["class"] == f"{Formatter.__module__}.Formatter"
    caplog.handler.setFormatter(Formatter())
    return caplog


def test_no_address_that_holds_a_secret_is_logged(log):
    secret = [each for each in addresses() if "token" in each.parameters]
    assert len(secret) >= 4
    for address in secret:
        logging.error("Exception while serving %s", address.filled({"token": "hush", "number": 1}))
    assert "hush" not in log.text


def test_a_crash_and_a_forged_form_at_a_sign_in_link_log_no_link(log, monkeypatch, db):
    monkeypatch.setattr(accounts, "find_sign_in_link", int)
    client = Client(raise_request_exception=False, enforce_csrf_checks=True)
    address = reverse("web:link", args=["hu" + "sh"])
    assert (client.get(address).status_code, client.post(address).status_code) == (500, 403)
    assert "Internal Server Error: /sign-in/" in log.text
    assert "ValueError" in log.text
    assert "hush" not in log.text


@pytest.mark.parametrize(
    "line",
    [
        "GET /canvas/callback/?code=hush&state=hush",
        "Max retries exceeded with url: /files/1/download?verifier=hush (Caused by a timeout)",
        "Cannot connect to redis://:hush@cache:6379/0",
        "{'Authorization': 'Bearer 17~hush'}",
        "id_token eyJhush.eyJhush.hush",
        "Nobody is hush@example.edu.",
    ],
)
def test_what_libraries_say_is_cleaned(log, line):
    logging.error(line)
    assert "hush" not in log.text
    assert line[:8] in log.text


def test_a_traceback_keeps_its_lines_and_loses_the_values(log):
    name = "Ada"
    try:
        try:
            raise IntegrityError(f"Key (name)=({name})\nalready exists.")
        except IntegrityError as error:
            raise OSError("No space left on device") from error
    except OSError:
        logging.exception("Job 7 failed on models@gpu.example.edu:41")
    assert name not in log.text
    for kept in ("IntegrityError", "No space left", "test_logs.py", "models@gpu.example.edu:41"):
        assert kept in log.text
