"""The production set-up at work, behind its proxy."""

import re
import subprocess
import sys

import pytest
import requests

from questions.accounts import api as accounts
from questions.jobs.models import Job, Queue, State
from tests.jobs import ask_for, ended


def test_an_administrator_signs_in_and_a_course_becomes_questions(campus, package):
    browser, link = campus.browser(), campus.containers["web"].run("link").stdout.strip()
    page = browser.get(link)
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert {browser.get(campus.url + file).ok for file in re.findall(r'"(/static/[^"]+)"', page.text)} == {
        True
    }
    browser.post(link, {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
    assert browser.get(f"{campus.url}/admin/", allow_redirects=False).status_code == 200
    assert all(cookie.secure for cookie in browser.cookies)

    browser.headers["Authorization"] = f"Bearer {accounts.create_token(accounts.site_owner(), '')[1]}"
    course = f"{campus.url}/api/courses/{browser.post(f'{campus.url}/api/courses/', json={}).json()['id']}"
    for path, body in ("imports", {"files": {"files": package}}), ("generations", {"json": {"count": 3}}):
        job = browser.post(f"{course}/{path}/", **body).json()
        assert ended(Job.objects.get(pk=job["id"])) == State.DONE
    assert browser.get(f"{course}/questions/").json()["count"] == 3


def test_plain_http_is_sent_to_https(campus):
    reply = requests.get(f"http://localhost:{campus.http_port}/courses/", allow_redirects=False)
    assert re.fullmatch(r"https://localhost(:\d+)?/courses/", reply.headers["Location"])


def test_the_operators_checks_pass(campus):
    web = campus.containers["web"]
    ended(ask_for(1, "fine"))  # The slowest worker to start is then up.
    assert web.run("check", "--deploy", "--fail-level", "WARNING").returncode == 0
    report = web.run(
        "doctor", env=web.variables | {"REQUESTS_CA_BUNDLE": str(campus.root_certificate)}
    ).stdout
    assert set(re.findall(r"^  (\w+)", report, re.MULTILINE)) == {"ok"}, report
    assert report.count("A worker serves") == len(Queue)
    _, _, *healthcheck = campus.services["web"]["healthcheck"]["test"]
    assert subprocess.run([sys.executable, *map(campus.on_loopback, healthcheck)]).returncode == 0


@pytest.mark.parametrize(
    ("path", "series"), [("", "qg_broker_up 1"), ("/proxy", "caddy_http_request_duration")]
)
def test_metrics_need_their_token(campus, path, series):
    address, token = f"{campus.url}/metrics{path}", campus.env["QG_METRICS_TOKEN"]
    assert not campus.browser().get(address).ok
    assert series in campus.browser().get(address, headers={"Authorization": f"Bearer {token}"}).text


def test_a_request_waits_out_a_restart_of_the_web_server(campus):
    campus.kill("web")
    campus.start("web")
    assert campus.browser().get(f"{campus.url}/readyz").ok
