import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
import requests

from tests.site import CHECKOUT, Site

PACKAGES = ["qgplatform", "questions", "lti", "workers"]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, since building leaves files beside the source."""
    folder = tmp_path_factory.mktemp("source")
    for package in PACKAGES:
        shutil.copytree(
            CHECKOUT / package, folder / package, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
    for file in "pyproject.toml", "requirements.txt", "README.md":
        shutil.copy(CHECKOUT / file, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(source):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", source], check=True)
    return next(source.glob("dist/*.whl"))


def test_the_wheel_holds_every_file_of_the_product(source, wheel):
    files = {path for package in PACKAGES for path in (source / package).rglob("*") if path.is_file()}
    packed = {source / name for name in ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert packed == files


def test_the_wheel_serves_the_sample_course_outside_the_checkout(wheel, tmp_path):
    installed = tmp_path / "installed"
    install = ["install", "--no-deps", "--no-index", "--no-compile", "--target", installed, wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    with Site(tmp_path, program=[installed / "bin" / "qgplatform"], PYTHONPATH=str(installed)) as site:
        browser = requests.Session()

        def submit(page, url):
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
            return browser.post(url, {"csrfmiddlewaretoken": token})

        courses = submit(browser.get(site.link), site.link)
        course = submit(courses, f"{site.url}/courses/from-sample/")
        assert "Introductory Science" in course.text
        assets = re.findall(r'"(/static/[^"]+)"', course.text)
        assert {browser.get(site.url + asset).status_code for asset in assets} == {200}
