from dataclasses import dataclass
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from lti.models import Grade, Registration
from questions.jobs.models import Job, Kind, State
from questions.practice.api import scores as practice
from tests.factories import make_course, make_member, make_question, make_quiz
from tests.fakes.lms import Canvas, Moodle, Torus
from tests.fakes.platform import ROSTER, SCORE, STUDENT, STUDENT_VIEW, TEACHER
from tests.fakes.server import Reply
from tests.jobs import run_due_work
from tests.lti.driving import launch, place, set_up, user_of
from tests.practising import finish_quiz

LATER = timedelta(hours=2)


@dataclass
class Assignment:
    lms: object
    course_class: object
    quiz: object
    link: object
    earned: dict

    def open(self, sub="student", roles=STUDENT, **details):
        assert launch(Client(), self.lms, sub, roles, link=self.link, **details).status_code == 302

    def earn(self, score, sub="student"):
        self.earned[user_of(sub)] = score
        practice.request_grade(self.course_class, self.quiz, user_of(sub))
        run_due_work()

    @property
    def gradebook(self):
        return {cell: [post["scoreGiven"] for post in posts] for cell, posts in self.link.scores.items()}

    @property
    def page(self):
        return reverse("lti:connection", args=[self.quiz.course_id])


@pytest.fixture
def assign(client, connect, monkeypatch):
    """A published, graded link. Scores are dictated here, so that every order of events can be tried."""

    def assign(kind=Canvas, grading="score"):
        lms, earned = connect(kind), {}
        lms.scopes.discard(ROSTER)
        monkeypatch.setattr(practice, "quiz_score", lambda course_class, quiz, user: earned.get(user))
        course_class = set_up(client, lms).course_class
        quiz = make_quiz(course_class.course, [])
        link = place(client, lms, quiz, grading)
        link.published = True
        if kind is Torus:
            lms.page_attempts["student"] = 1
        return Assignment(lms, course_class, quiz, link, earned)

    return assign


@pytest.fixture
def assignment(assign):
    assignment = assign()
    assignment.open()
    return assignment


@pytest.mark.parametrize(("kind", "cell"), [(Canvas, "student"), (Moodle, "student"), (Torus, "student:1")])
def test_grade_rises_within_one_second_and_never_falls_or_repeats(assign, kind, cell):
    assignment = assign(kind)
    assignment.open()
    for score in (None, 0, 0.5, 0.5, 0.25, 0.75):
        assignment.earn(score)
    assignment.open()
    run_due_work()
    assert assignment.gradebook == {cell: [0, 50, 75]}
    assert len(assignment.lms.tokens) == 1


def test_finishing_a_real_quiz_reaches_the_gradebook(client, canvas):
    course_class = set_up(client, canvas).course_class
    course = course_class.course
    quiz = make_quiz(course, [make_question(course, approved=True) for _ in range(4)])
    link = place(client, canvas, quiz, "score")
    link.published = True
    launch(Client(), canvas, "student", STUDENT, link=link)
    finish_quiz(course_class, user_of("student"), quiz, wrong=1)
    run_due_work()
    assert [post["scoreGiven"] for post in link.scores["student"]] == [75]


def test_completion_gives_full_marks(assign):
    assignment = assign(grading="completion")
    assignment.open()
    assignment.earn(0.25)
    assert assignment.gradebook == {"student": [100]}


def test_ungraded_link_touches_no_gradebook_even_if_it_has_a_column(assign):
    assignment = assign(grading="none")
    assignment.link.item["lineItem"] = {"scoreMaximum": 10}
    assignment.open()
    assignment.earn(1)
    assert assignment.gradebook == assignment.lms.tokens == {}


@pytest.mark.parametrize("roles", [STUDENT_VIEW, TEACHER])
def test_previews_count_for_nothing(assign, roles):
    assignment = assign()
    assignment.open("viewer", roles)
    assignment.earn(1, "viewer")
    assert not Grade.objects.exists()
    assert assignment.lms.tokens == {}


def test_quiz_finished_from_the_course_menu_is_graded_when_its_link_is_opened(assign):
    assignment = assign()
    launch(Client(), assignment.lms, "student", STUDENT)
    assignment.earn(0.5)
    assignment.open()
    run_due_work()
    assert assignment.gradebook == {"student": [50]}


@pytest.mark.parametrize("kind", [Canvas, Moodle, Torus])
def test_lost_reply_is_retried_without_a_second_grade_or_attempt(assign, kind):
    assignment = assign(kind)
    assignment.open()
    assignment.lms.score_faults = [assignment.lms.LOSE]
    assignment.earn(0.5)
    assert Grade.objects.get().state == Grade.State.WAITING
    run_due_work(after=LATER)
    [posts] = assignment.link.scores.values()
    assert len({post["timestamp"] for post in posts}) == 1
    assert Grade.objects.get().state == Grade.State.SENT
    assert kind is not Canvas or assignment.lms.attempts["student"] == 0


@pytest.mark.parametrize("fault", [Reply("", 503), Reply("", 429), Reply("403 (Rate Limit Exceeded)", 403)])
def test_retry_after_an_outage_sends_the_newest_score(client, assignment, fault):
    assignment.lms.score_faults = [fault]
    assignment.earn(0.5)
    assert "Delayed" in client.get(assignment.page).text
    assignment.earn(0.75)
    run_due_work(after=LATER)
    assert assignment.gradebook == {"student": [75]}
    assert "not reached" not in client.get(assignment.page).text


@pytest.mark.parametrize(
    ("reply", "state"),
    [
        ("Provided timestamp is before last updated timestamp", Grade.State.SENT),
        ("Timestamp must be later than the current date_submitted.", Grade.State.SENT),
        ("Score already exists for the provided timestamp", Grade.State.SENT),
        ("Invalid timestamp format.", Grade.State.FAILED),
    ],
)
def test_refusal_is_no_failure_if_the_lms_holds_that_score_or_a_later_one(assignment, reply, state):
    assignment.lms.score_faults = [Reply(reply, 400)]
    assignment.earn(0.5)
    assert Grade.objects.get().state == state


def test_revoked_token_is_replaced_once(assignment):
    assignment.earn(0.5)
    assignment.lms.tokens.clear()
    assignment.earn(0.75)
    assert assignment.gradebook == {"student": [50, 75]}


def answering(status, body=""):
    return lambda assignment: assignment.lms.score_faults.extend([Reply(body, status)] * 2)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda assignment: setattr(assignment.link, "published", False), "unpublished"),
        (lambda assignment: assignment.lms.concluded.add("biology"), "concluded"),
        (lambda assignment: assignment.lms.members["biology"].clear(), "no longer a student"),
        (lambda assignment: assignment.lms.scopes.clear(), "the scope “score”"),
        (lambda assignment: Registration.objects.update(is_active=False), "switched off"),
        (lambda assignment: Registration.objects.update(token_url=""), "no token URL"),
        (answering(422, {"errors": {"message": "The maximum number of allowed attempts"}}), "used up"),
        (answering(401), "no longer accepts"),
        (answering(404, {"errors": [{"message": "The specified resource does not exist."}]}), "deleted"),
        (answering(404), "deleted"),
        (answering(412), "another link"),
        (answering(400), "answered 400"),
        (answering(302), "answered 302"),
    ],
)
def test_lasting_failure_is_shown_and_not_retried(client, assignment, spoil, cause):
    spoil(assignment)
    assignment.earn(0.5)
    assert Job.objects.get(kind=Kind.GRADE).state == State.FAILED
    Registration.objects.update(is_active=True)
    page = client.get(assignment.page).text
    assert cause in page
    assert "1 failed" in page


def test_instructor_mends_the_cause_and_sends_again(client, assignment):
    assignment.link.published = False
    assignment.earn(0.5)
    assignment.link.published = True
    client.post(assignment.page)
    run_due_work()
    assert assignment.gradebook == {"student": [50]}
    assert "1 sent" in client.get(assignment.page).text


def test_line_item_on_another_host_gets_no_token(assignment, start):
    stranger = start(Canvas)
    Grade.objects.update(line_item=f"{stranger.origin}/items/0")
    assignment.earn(0.5)
    assert "registered addresses" in Grade.objects.get().problem
    assert stranger.calls == []


def test_grade_waits_for_a_launch_that_allows_scores(assign):
    assignment = assign()
    assignment.lms.scopes.remove(SCORE)
    assignment.open()
    assignment.earn(0.5)
    assert "no gradebook column" in Grade.objects.get().problem
    assignment.lms.scopes.add(SCORE)
    assignment.open()
    run_due_work()
    assert assignment.gradebook == {"student": [50]}


def test_torus_gets_the_grade_for_each_page_attempt(assign):
    assignment = assign(Torus)
    assignment.open()
    assignment.earn(0.5)
    assignment.lms.page_attempts["student"] = 2
    assignment.open()
    run_due_work()
    assert assignment.gradebook == {"student:1": [50], "student:2": [50]}


def test_torus_sections_with_one_link_id_keep_their_grades_apart(assign):
    assignment = assign(Torus)
    [spring] = assignment.lms.make_section("biology", "spring")
    assignment.open()
    launch(Client(), assignment.lms, "student", STUDENT, context="spring", link=spring)
    assignment.earn(0.5)
    assert (assignment.gradebook, spring.scores) == ({"student:1": [50]}, {})


def test_page_is_for_the_courses_instructors_alone(assignment):
    for user, status in [
        (user_of("student"), 403),
        (make_member(assignment.quiz.course, "assistant"), 403),
        (make_member(make_course(empty=True), "instructor"), 404),
    ]:
        client = Client()
        client.force_login(user)
        assert client.get(assignment.page).status_code == client.post(assignment.page).status_code == status


def test_page_takes_the_same_queries_for_many_failures(client, assignment, django_assert_max_num_queries):
    assignment.link.published = False
    for sub in "abcdefgh":
        assignment.open(sub)
        assignment.earn(0.5, sub)
    with django_assert_max_num_queries(12):
        assert "8 grades have not reached" in client.get(assignment.page).text
    home = client.get(reverse("web:course", args=[assignment.quiz.course_id])).text
    assert "8 grades have not reached" in home
    assert assignment.page in home
