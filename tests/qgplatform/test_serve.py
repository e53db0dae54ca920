import signal
import subprocess
from contextlib import closing, suppress
from http.client import HTTPConnection

import psutil
import requests

from questions.accounts import api as accounts
from questions.courses.models import Role
from questions.jobs.api import State
from tests import factories
from tests.jobs import ask_for, ended, sources, stuck_on
from tests.services import free_port, wait_for
from tests.site import Site


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def refusal(site, *arguments):
    with site.command(*arguments, stderr=subprocess.PIPE, text=True) as process:
        message = process.stderr.read()
    assert process.returncode == 2
    assert message.count("\n") == 1
    return message


def test_a_site_is_private_light_and_alone_in_its_port_and_folder(quick_site):
    site = quick_site
    assert requests.get(site.link).ok
    assert requests.get(f"{site.url}/static/admin/css/base.css").ok
    assert "URLconf" not in requests.get(f"{site.url}/no-such-page/").text
    serve = psutil.Process(site.process.pid)
    listening = [each.laddr.ip for each in serve.net_connections() if each.status == psutil.CONN_LISTEN]
    assert listening == ["127.0.0.1"]
    assert len(wait_for(lambda: site.workers()[2:] and serve.children(recursive=True))) == 3
    assert f"Port {site.port} is in use" in refusal(site, "serve", "--port", str(site.port))
    assert "already running" in refusal(site, "serve", "--port", str(free_port()))
    workers = site.workers()
    site.process.terminate()
    assert site.process.wait(timeout=60) == 0
    assert not any(map(is_alive, workers))


def test_only_an_instructor_s_large_upload_is_read(quick_site, django_db_blocker):
    with django_db_blocker.unblock(), quick_site.shared_with_this_process():
        course = factories.make_course()
        instructor, student = (
            {"Authorization": f"Bearer {accounts.create_token(user, 'test')[1]}"}
            for user in (factories.instructor_of(course), factories.make_member(course, Role.STUDENT))
        )
    path = f"/api/courses/{course.pk}/imports/"
    for credentials in ({}, {"Authorization": "Bearer wrong"}, {"Cookie": "sessionid=wrong"}, student):
        with closing(HTTPConnection("localhost", quick_site.port, timeout=30)) as connection:
            connection.request("POST", path, headers=credentials | {"Content-Length": str(1024**3)})
            assert b"needs an instructor" in connection.getresponse().read()

    files = {"files": ("notes.txt", b" " * 5 * 1024**2)}
    assert requests.post(quick_site.url + path, files=files, headers=instructor).status_code == 202
    with requests.Session() as browser:
        browser.get(quick_site.link)
        browser.post(quick_site.link, {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        # Django has read it, and then wants a token.
        assert browser.post(quick_site.url + path, files=files).status_code == 401


def test_however_it_is_stopped_it_leaves_no_process_and_the_job_goes_on(quick_site, django_db_blocker):
    site = quick_site
    links = {site.link}
    with django_db_blocker.unblock(), site.shared_with_this_process():
        site.hold.touch()
        job = ask_for(3, "fine", "SLOW", "fine")
        for stop, status in (signal.SIGINT, 0), (signal.SIGKILL, -signal.SIGKILL):
            stuck_on(job, rows=2)
            workers = site.workers()
            site.process.send_signal(stop)
            assert site.process.wait(timeout=30) == status
            wait_for(lambda workers=workers: not any(map(is_alive, workers)), seconds=30)
            assert "Traceback" not in site.log.read_text()
            site.start()
            links.add(site.link)
        site.hold.unlink()
        assert ended(job) == State.DONE
        assert sources(job) == [0, 1, 2]
    assert len(links) == 3


def test_a_site_behind_https_passes_djangos_deployment_checks(tmp_path):
    site = Site(tmp_path, QG_BASE_URL="https://questions.example.edu")
    assert site.command("check", "--deploy", "--fail-level", "WARNING").wait() == 0
