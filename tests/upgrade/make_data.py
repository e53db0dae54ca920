"""Made the folder ``0.1.0`` beside this file, and runs only on that release's code:

    git worktree add /tmp/release c3c720f && cd /tmp/release
    PYTHONPATH=. CHECKOUT/.venv/bin/python CHECKOUT/tests/upgrade/make_data.py CHECKOUT/tests/upgrade/0.1.0

Nothing in it is a real secret. Its keys are spelt out below, and its people and LMS are the tests' fakes.
"""

import json
import os
import shutil
import sqlite3
import sys
from base64 import urlsafe_b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

import django

KEYS = {
    "secret.key": "not a secret: " + "this key is for tests only; " * 2 + "really",
    "encryption.key": urlsafe_b64encode(b"not a secret: for tests only....").decode(),
}
PASSWORD = "not a secret either"
RECORDED = [
    "",
    "sections/",
    "objectives/",
    "imports/latest/",
    "questions/",
    "quizzes/",
    "members/",
    "classes/",
]


def main(target):
    with TemporaryDirectory() as folder:
        data = Path(folder)
        for name, key in KEYS.items():
            (data / name).write_text(key)
        own = {"QG_DATA_DIR": folder, "QG_BASE_URL": "", "QG_SECRET_KEY": "", "QG_ENCRYPTION_KEY": ""}
        os.environ.update(own, DJANGO_SETTINGS_MODULE="qgplatform.settings", DATABASE_URL="", REDIS_URL="")
        django.setup()
        known = {"keys": KEYS, "password": PASSWORD, **use_the_site(data)}
        shutil.copytree(data / "files", target / "files")
        (target / "db.sql").write_text("\n".join(sqlite3.connect(data / "db.sqlite3").iterdump()) + "\n")
        (target / "known.json").write_text(json.dumps(known, indent=1, default=str) + "\n")


def use_the_site(data):
    from django.core.files import File
    from django.core.management import call_command
    from django.test import Client
    from django.test.utils import setup_test_environment

    from lti import configuration, keys
    from lti.canvas.models import Grant
    from lti.models import Registration
    from lti.presets import PRESETS
    from questions.accounts import api as accounts
    from questions.bank.api import editing, review
    from questions.bank.models import Decision
    from questions.core.order import Order
    from questions.core.question import Kind
    from questions.courses.api import content, people, uploads
    from questions.courses.models import Role
    from questions.jobs import api as jobs
    from questions.practice.api import complaints, links
    from tests import factories
    from tests.fakes import pipeline
    from tests.fakes.canvas import FakeCanvas, setup
    from tests.fakes.canvas.fixtures import School
    from tests.fakes.lms import Canvas
    from tests.fakes.platform import STUDENT, Tool
    from tests.fakes.server import serving
    from tests.jobs import run_due_work
    from tests.lti import driving
    from tests.lti.canvas import edits
    from tests.practising import Student, finish_quiz, open_class
    from workers.tasks import run_next

    setup_test_environment()
    pipeline.install()
    call_command("migrate", verbosity=0)
    lms, browser = Canvas(), Client()
    with serving(lms.answer) as lms.origin, FakeCanvas() as canvas:
        registration = Registration(
            name="Example College", addresses=lms.origin, allow_private_addresses=True
        )
        PRESETS[lms.preset].fill(registration)
        registration.client_id = lms.client_id
        registration.save()
        lms.registration, key_set = registration, keys.key_set(registration)
        lms.tool = Tool(configuration.login_url(), configuration.launch_url(), lambda: key_set)
        lms_class = driving.set_up(browser, lms).course_class
        course = lms_class.course

        owner = accounts.site_owner()
        accounts.set_credentials(owner, username="admin", password=PASSWORD)
        course.memberships.create(user=owner, role=Role.INSTRUCTOR)
        people.invite(course, Role.ASSISTANT, by=owner, note="For the lab")
        with Path(shutil.make_archive(data / "sample", "zip", uploads.SAMPLE)).open("rb") as package:
            jobs.start_import(course, owner, [File(package)])
        run_due_work()
        passage = content.current_course(course).passages[0]
        content.switch_section(course, content.current_course(course).passages[-1].section, included=False)

        entries = [factories.make_question(course, kind, approved=True, passage=passage) for kind in Kind]
        quiz = factories.make_quiz(course, entries, title="Week 1")
        edits.reword(quiz, 0, "Which organelle makes most ATP — ≈ 90%, or \\(\\frac{9}{10}\\)? 🧬")
        rejected = factories.make_question(course, passage=passage)
        review.decide(course, owner, [rejected.version_id], Decision.REJECT, reason="Too easy")
        editing.write(course, owner, factories.plain_question(Kind.OPEN, passage=passage))

        link = driving.place(browser, lms, quiz, "score")
        link.published = True
        driving.launch(Client(), lms, "student", STUDENT, link=link)
        finish_quiz(lms_class, driving.user_of("student"), quiz, wrong=1)

        evening = open_class(course, "Evening")
        links.make_link(evening)
        student = Student(evening, quiz, user=links.join(evening, name="Student by link"))
        complaints.report(student.seat, student.do(right=False).attempt, "The second option is right too.")
        student.answer()

        school = School(canvas, None, setup.register(canvas), course, owner, None)
        setup.connect(owner, school.key)
        school.move_to(canvas.add_course("Science 101"))
        assert school.push(quiz).state == jobs.State.DONE
        assert link.scores["student"]

    unfinished = jobs.start_generation(course, owner, Order(4))
    for _ in "the plan", "the first question":
        run_next("models", "test")

    token = accounts.create_token(owner, "Script")[1]
    addresses = [f"/api/courses/{course.pk}/{path}" for path in RECORDED]
    addresses += [
        f"{addresses[0]}questions/{entries[0].id}/versions/",
        f"{addresses[0]}quizzes/{quiz.pk}/items/",
    ]
    script = Client(headers={"Authorization": f"Bearer {token}"})
    grant = Grant.objects.get()
    return {
        "course": course.pk,
        "quiz": quiz.pk,
        "evening_class": evening.pk,
        "unfinished_job": unfinished.pk,
        "api_token": token,
        "resume_code": links.code_of(student.user),
        "canvas_secret": canvas.oauth.client_secret,
        "canvas_tokens": [grant.access_token, grant.refresh_token],
        "key_set": key_set,
        "replies": {address: script.get(address).json() for address in addresses},
    }


if __name__ == "__main__":
    main(Path(sys.argv[1]))
