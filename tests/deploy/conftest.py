import shutil
from pathlib import Path

import pytest

from questions.courses.api.uploads import SAMPLE
from tests.deploy.campus import Campus


@pytest.fixture(scope="package")
def running_campus(tmp_path_factory):
    with Campus(tmp_path_factory.mktemp("campus")) as campus:
        yield campus


@pytest.fixture
def campus(running_campus, django_db_blocker, settings):
    """Code in the test acts as the web server's would, on the campus's database, broker and files."""
    settings.BASE_URL = running_campus.url
    with django_db_blocker.unblock(), running_campus.containers["web"].shared_with_this_process():
        yield running_campus
    running_campus.containers["models"].hold.unlink(missing_ok=True)
    for name in running_campus.containers:
        print(name, running_campus.log(name)[-3000:])


@pytest.fixture
def package(tmp_path):
    return Path(shutil.make_archive(tmp_path / "sample", "zip", SAMPLE)).read_bytes()
