import json
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
import requests

from tests.site import CHECKOUT, Site

# What the image is built from, so these tests also show that the list is whole.
PARTS = re.findall(r"^!(.+)", (CHECKOUT / "deploy" / "Dockerfile.dockerignore").read_text(), re.MULTILINE)
PACKAGES = [part for part in PARTS if (CHECKOUT / part).is_dir()]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, since building leaves files beside the source."""
    folder = tmp_path_factory.mktemp("source")
    for package in PACKAGES:
        shutil.copytree(
            CHECKOUT / package, folder / package, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
    for file in {*PARTS, ".gitignore"}.difference(PACKAGES):
        shutil.copy(CHECKOUT / file, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(source):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", source], check=True)
    return next(source.glob("dist/*.whl"))


def installed_site(tmp_path, requirement):
    folder = tmp_path / "installed"
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "--target", folder, requirement], check=True
    )
    return Site(tmp_path, program=[folder / "bin" / "qgplatform"], PYTHONPATH=str(folder))


def test_the_wheel_holds_every_file_of_the_product(source, wheel):
    files = {path for package in PACKAGES for path in (source / package).rglob("*") if path.is_file()}
    packed = {source / name for name in ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert packed == files


def test_the_wheel_serves_the_sample_course_outside_the_checkout(wheel, tmp_path):
    with installed_site(tmp_path, wheel) as site:
        browser = requests.Session()

        def submit(page, url):
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
            return browser.post(url, {"csrfmiddlewaretoken": token})

        courses = submit(browser.get(site.link), site.link)
        course = submit(courses, f"{site.url}/courses/from-sample/")
        assert "Introductory Science" in course.text
        assets = re.findall(r'"(/static/[^"]+)"', course.text)
        assert {browser.get(site.url + asset).status_code for asset in assets} == {200}


def test_an_install_from_git_is_the_same_and_generates_outside_the_checkout(source, wheel, tmp_path):
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.edu"]
    for command in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "All"]:
        subprocess.run([*git, *command], check=True, capture_output=True)
    site, installed = installed_site(tmp_path, f"git+{source.as_uri()}"), tmp_path / "installed"
    assert [name for name in ZipFile(wheel).namelist() if not (installed / name).exists()] == []

    order = ["--count", 1, "--kinds", "cloze", "--out", "out.jsonl"]
    result = site.run("generate", installed / "questions" / "courses" / "sample", *order)
    assert result.returncode == 0, result.stderr
    assert json.loads((tmp_path / "out.jsonl").read_text())["kind"] == "cloze"
