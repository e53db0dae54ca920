"""The production set-up under each fault. Those of generation alone are in tests/workers/test_faults.py."""

import re
import threading
from collections import Counter
from contextlib import contextmanager

import psycopg
import pytest
from celery import Celery
from django.core.files.base import ContentFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from redis import Redis

from lti.canvas import api as canvas_api
from lti.models import Grade, Registration
from questions.core.question import Kind
from questions.courses.api import content, uploads
from questions.courses.models import Objective
from questions.formats.reading import read_course
from questions.jobs import api as jobs
from questions.jobs import bell
from questions.jobs.models import Queue, State, Work
from questions.practice.api import links
from questions.practice.models import Answer
from tests import factories
from tests.fakes.canvas import FakeCanvas
from tests.fakes.canvas.fixtures import School
from tests.fakes.canvas.setup import connect, register
from tests.fakes.lms import Canvas
from tests.fakes.platform import STUDENT
from tests.fakes.server import serving
from tests.jobs import ask_for, ended, retry_now, sources, stuck_on
from tests.lti import driving
from tests.lti.canvas import edits
from tests.practising import finish_quiz, open_class
from tests.services import wait_for


@pytest.fixture
def school(campus):
    with FakeCanvas() as canvas:
        key, course = register(canvas), factories.make_course()
        school = School(canvas, None, key, course, factories.instructor_of(course), None)
        connect(school.user, key)
        school.move_to(canvas.add_course(modules=["Cells"]))
        yield school
        key.delete()


@pytest.fixture
def platform(campus):
    lms = Canvas(str(Registration.objects.count()))
    with serving(lms.answer) as lms.origin:
        yield driving.register(lms)
    Registration.objects.update(is_active=False)


def start_import(package):
    course = factories.make_course(empty=True)
    return jobs.start_import(course, factories.instructor_of(course), [ContentFile(package, name="a.zip")])


def holds_the_sample(job):
    job.course.refresh_from_db()
    return content.whole_course(job.course).passages == read_course(uploads.SAMPLE).passages


def start_push(school):
    quiz = edits.choice_quiz(school.course)
    return quiz, canvas_api.start_push(quiz, school.place, school.user, canvas_api.Choices())


def earn_75(platform):
    """Returns the grade and the LMS's link, once the score has reached the LMS."""
    teacher = Client()
    course_class = driving.set_up(teacher, platform).course_class
    quiz = edits.choice_quiz(course_class.course, 4)
    link = driving.place(teacher, platform, quiz, "score")
    link.published = True
    driving.launch(Client(), platform, "student", STUDENT, link=link)
    grade = Grade.objects.get(link__quiz=quiz)
    finish_quiz(course_class, grade.identity.user, quiz, wrong=1)
    wait_for(lambda: link.scores)
    return grade, link


def delivered(grade):
    return wait_for(lambda: grade.refresh_from_db() or grade.state == Grade.State.SENT)


def kill_and_restart(campus, queue):
    """Also skips the minute that the dead worker's lease has left."""
    campus.kill(queue)
    assert Work.objects.filter(state=State.RUNNING, job__queue=queue).update(lease_ends=timezone.now())
    campus.start(queue)


def test_a_worker_killed_half_way_through_storing_an_import(campus, package):
    with psycopg.connect(campus.containers["web"].variables["DATABASE_URL"]) as locker:
        locker.execute(f"LOCK {Objective._meta.db_table} IN SHARE MODE")
        job = start_import(package)
        wait_for(lambda: locker.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        assert job.course.passages.exists()
        kill_and_restart(campus, Queue.IMPORTS)
    assert ended(job) == State.DONE
    assert holds_the_sample(job)


def test_a_worker_killed_after_canvas_took_a_question_and_before_it_said_so(campus, school):
    school.canvas.fail("time out", after=True, matching="POST", skip=2)
    quiz, job = start_push(school)
    wait_for(lambda: school.remote.quizzes and len(school.remote.only_quiz().stems()) == 2)
    kill_and_restart(campus, Queue.LMS)
    assert ended(job) == State.DONE
    assert school.remote.only_quiz().stems() == edits.stems(quiz)


def test_a_worker_killed_after_the_lms_took_a_grade_and_before_it_said_so(campus, platform):
    record, killed = platform.record_score, threading.Event()
    platform.record_score = lambda *score: (record(*score), killed.wait(timeout=60))[0]
    grade, link = earn_75(platform)
    kill_and_restart(campus, Queue.LMS)
    killed.set()
    assert delivered(grade)
    # It cannot know that the first post arrived. The second is the same to the millisecond.
    first, second = link.scores["student"]
    assert first == second
    assert (first["scoreGiven"], platform.attempts["student"]) == (75, 0)


def test_redis_restarted_empty(campus, package):
    campus.containers["models"].hold.touch()
    running = ask_for(5, "fine", "SLOW", "fine", "fine", "fine")
    stuck_on(running, rows=3)
    waiting = ask_for(1, "one whose message is lost")
    campus.redis.stop()
    unannounced = start_import(package)
    assert campus.is_ready()
    campus.redis.start()
    campus.containers["models"].hold.unlink()
    assert [ended(job) for job in (running, waiting, unannounced)] == [State.DONE] * 3
    assert (sources(running), sources(waiting)) == ([0, 1, 2, 3, 4], [0])
    assert holds_the_sample(unannounced)


def student_at_a_question(campus, quiz):
    """A browser that has joined by a class link, and the address to which it sends its answer."""
    links.make_link(course_class := open_class(quiz.course))
    phone, join = (
        campus.browser(),
        campus.url + reverse("practice:join", args=[course_class.setup.link_token]),
    )
    phone.get(join)
    phone.post(join, {"as_new": "yes", "csrfmiddlewaretoken": phone.cookies["csrftoken"]})
    page = phone.get(campus.url + reverse("practice:quiz", args=[course_class.pk, quiz.pk])).text
    phone.headers.update({"HX-Request": "true", "X-CSRFToken": phone.cookies["csrftoken"]})
    return phone, campus.url + re.search(r'hx-post="(\S+/answer/)"', page)[1]


def test_postgresql_crashing_under_a_worker_a_student_and_a_fresh_edit(campus):
    campus.containers["models"].hold.touch()
    job, course = ask_for(4, "fine", "SLOW", "fine", "fine"), factories.make_course()
    quiz = factories.make_quiz(course, [factories.make_question(course, Kind.CLOZE, approved=True)])
    edits.reword(quiz, 0, stem := f"Reworded: {edits.stems(quiz)[0]}")
    phone, address = student_at_a_question(campus, quiz)
    stuck_on(job, rows=3)

    campus.postgres.stop()
    try:
        campus.containers["models"].hold.unlink()
        wait_for(lambda: f"Job {job.pk} could not use the database" in campus.log("models"))
        assert phone.post(address, {"try": 1, "typed": "ATP"}).status_code == 500
        assert [phone.get(f"{campus.url}/{each}").status_code for each in ("healthz", "readyz")] == [200, 503]
    finally:
        campus.postgres.start()
        connection.close()

    for _ in "once it is back", "and as after a lost reply":
        assert phone.post(address, {"try": 1, "typed": "ATP"}).ok
    assert Answer.objects.get(attempt__run__quiz=quiz).correct
    assert edits.stems(quiz) == [stem]
    retry_now(job)
    assert ended(job) == State.DONE
    assert sources(job) == [0, 1, 2, 3]


@contextmanager
def every_message_twice(redis, url):
    """Watches Redis, and sends a copy of each message. Yields a count of the copies by queue."""
    copies = Counter()

    def copy(monitor):
        with Celery(broker=url, set_as_current=False) as sender:
            while (command := monitor.next_command()["command"]) != "ECHO stop":
                if command.startswith("LPUSH") and "a-copy" not in command:
                    copies[queue := command.split()[1]] += 1
                    sender.send_task(bell.TASK, [queue], queue=queue, task_id="a-copy")

    with redis.monitor() as monitor:
        copier = threading.Thread(target=copy, args=[monitor])
        copier.start()
        try:
            yield copies
        finally:
            redis.echo("stop")
            copier.join()


def test_every_message_delivered_twice_to_two_workers_a_queue(campus, package, school, platform):
    for queue in Queue.values:
        campus.start(queue)
    with Redis.from_url(campus.redis.url) as redis:
        wait_for(lambda: [each["cmd"] for each in redis.client_list()].count("brpop") == 2 * len(Queue))
        with every_message_twice(redis, campus.redis.url) as copies:
            imported, generated = start_import(package), ask_for(8, *["fine"] * 10)
            quiz, pushed = start_push(school)
            grade, link = earn_75(platform)
            assert [ended(job) for job in (imported, generated, pushed)] == [State.DONE] * 3
            assert delivered(grade)
    assert copies.keys() == set(Queue.values)
    assert (holds_the_sample(imported), imported.course.imports.count()) == (True, 1)
    assert len(set(sources(generated))) == len(sources(generated)) == 8
    assert school.remote.only_quiz().stems() == edits.stems(quiz)
    assert [post["scoreGiven"] for post in link.scores["student"]] == [75]
