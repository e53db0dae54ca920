"""The data folder that release 0.1.0 made, and what must still be found in it. See ``make_data.py``."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import jwt
from django.test import Client
from django.urls import reverse

from lti.canvas.models import Grant
from lti.models import Grade, Registration
from questions.accounts import api as accounts
from questions.courses.api import uploads
from questions.courses.models import Course
from questions.practice.api import links, scores

FOLDER = Path(__file__).with_name("0.1.0")
KNOWN = json.loads((FOLDER / "known.json").read_text())


def lay_out(data):
    shutil.copytree(FOLDER / "files", data / "files")
    for name, key in KNOWN["keys"].items():
        (data / name).write_text(key)
    with closing(sqlite3.connect(data / "db.sqlite3")) as database:
        database.executescript(f"PRAGMA synchronous=OFF; {(FOLDER / 'db.sql').read_text()}")


def rows_in(data):
    with closing(sqlite3.connect(data / "db.sqlite3")) as database:
        database.row_factory = sqlite3.Row
        tables = database.execute(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        )
        return {name: list(map(dict, database.execute(f"SELECT * FROM {name}"))) for (name,) in tables}


def narrowed(new, old):
    """The new value without the keys that have been added to it."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: narrowed(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(narrowed, new, old))
    return new


def assert_everything_is_found():
    script = Client(headers={"Authorization": f"Bearer {KNOWN['api_token']}"})
    for address, reply in KNOWN["replies"].items():
        assert narrowed(script.get(address).json(), reply) == reply, address

    course, grant, grade = Course.objects.get(), Grant.objects.get(), Grade.objects.get()
    assert grant.key.secret == KNOWN["canvas_secret"]
    assert [grant.access_token, grant.refresh_token] == KNOWN["canvas_tokens"]
    signed = jwt.encode({}, Registration.objects.get().keys.get().private_pem, "RS256")
    assert jwt.decode(signed, jwt.PyJWK(*KNOWN["key_set"]["keys"]), ["RS256"]) == {}
    assert scores.quiz_score(grade.context.course_class, grade.link.quiz, grade.identity.user) == grade.score
    assert uploads.oli_package(course).file.read() == next(FOLDER.glob("files/*/*/*")).read_bytes()

    student, instructor = Client(), Client()
    student.force_login(resumed := links.resume(KNOWN["resume_code"]))
    assert links.code_of(resumed) == KNOWN["resume_code"]
    assert (
        student.get(reverse("practice:quiz", args=[KNOWN["evening_class"], KNOWN["quiz"]])).status_code == 200
    )
    instructor.force_login(accounts.site_owner())
    assert "second option is right" in instructor.get(reverse("practice:overview", args=[course.pk])).text
