"""Fixtures for tests that need a Canvas. Import them into a conftest."""

from dataclasses import dataclass
from datetime import timedelta

import pytest

from lti.canvas import api, client
from tests import factories
from tests.fakes.canvas import FakeCanvas
from tests.fakes.canvas.setup import connect, register
from tests.jobs import run_due_work


@dataclass
class School:
    """An instructor who has connected to Canvas and picked their course there."""

    canvas: FakeCanvas
    remote: object
    key: object
    course: object
    user: object
    place: object

    def preview(self, quiz, **choices):
        return api.preview(quiz, self.place, self.user, api.Choices(**choices))

    def push(self, quiz, **choices):
        return finished(api.start_push(quiz, self.place, self.user, api.Choices(**choices)))

    def status(self, quiz):
        return api.copy_statuses(self.place, [quiz])[0]

    def move_to(self, remote):
        self.remote, self.place = remote, api.link_course(self.course, self.user, self.key, remote.id)


def finished(job):
    for _ in range(10):
        run_due_work(after=timedelta(hours=1))
        job.refresh_from_db()
        if not job.is_open:
            break
    return job


@pytest.fixture
def canvas(monkeypatch):
    monkeypatch.setattr(client, "THROTTLE_WAITS", (0, 0, 0))
    with FakeCanvas() as canvas:
        yield canvas


@pytest.fixture
def school(db, canvas):
    key, course = register(canvas), factories.make_course()
    school = School(canvas, None, key, course, factories.instructor_of(course), None)
    connect(school.user, key)
    school.move_to(canvas.add_course("Biology 101", modules=["Plants", "Cells"]))
    return school
