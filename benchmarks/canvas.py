"""What a push and an import cost. Against a real Canvas the number of calls decides the time."""

from collections.abc import Callable, Iterator
from time import perf_counter

from benchmarks.figures import Figure
from benchmarks.large_course import median_ms, temporary_site

QUESTIONS, PAGES = 50, 120


def run() -> Iterator[Figure]:
    with temporary_site():
        from django.test import Client
        from django.urls import reverse

        from lti.canvas import api
        from questions.jobs.api import Job, State
        from tests import factories
        from tests.fakes.canvas import FakeCanvas
        from tests.fakes.canvas.setup import connect, register
        from tests.jobs import run_due_work
        from tests.lti.canvas import edits

        def cost(name: str, start: Callable[[], Job], most_calls: int) -> Iterator[Figure]:
            canvas.calls.clear()
            job, began = start(), perf_counter()
            run_due_work()
            seconds = perf_counter() - began
            if Job.objects.exclude(state=State.DONE).exists():
                raise RuntimeError(f"{job.get_kind_display()} did not finish.")
            yield Figure(f"{name}: calls to Canvas", len(canvas.calls), at_most=most_calls)
            yield Figure(f"{name}: time on loopback", seconds, "s")

        with FakeCanvas() as canvas:
            course, key, remote = (
                factories.make_course(),
                register(canvas),
                canvas.add_course(modules=["Cells"]),
            )
            user, quiz = factories.instructor_of(course), edits.choice_quiz(course, QUESTIONS)
            connect(user, key)
            place = api.link_course(course, user, key, remote.id)
            for number in range(PAGES):
                text = " ".join(f"Finding {each} of topic {number} was confirmed." for each in range(60))
                remote.add_page(f"Page {number}", f"<p>{text}</p>", module=f"Week {number // 10}")

            def push() -> Job:
                return api.start_push(quiz, place, user, api.Choices())

            yield from cost(f"First push of {QUESTIONS} questions", push, QUESTIONS + 8)
            edits.reword(quiz, 0, "Which organelle makes ATP?")
            yield from cost("Push after one edit", push, 4)
            yield from cost(f"Import of {PAGES} pages", lambda: api.start_import(place, user), 4)

            client = Client(headers={"host": "localhost"})
            client.force_login(user)
            page = reverse("canvas:send", args=[course.pk, quiz.pk, place.pk])
            yield Figure(
                "Preview page, with Canvas on loopback",
                median_ms(lambda: client.get(page)),
                "ms",
                at_most=100,
            )
