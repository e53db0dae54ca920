import csv
import re
from dataclasses import replace
from io import StringIO

import pytest
from django.db import connection
from django.db.models.sql.compiler import SQLCompiler
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from questions.core.question import Kind, Option
from questions.courses.api import imports
from questions.courses.models import Role
from questions.jobs.models import Job
from questions.practice.api import complaints, links
from questions.practice.models import Answer
from tests import factories
from tests.practising import Student, open_class, picks_for
from tests.qgplatform.web.practice.scene import ClassScene
from tests.qgplatform.web.reading import find, secret, words

pytestmark = pytest.mark.django_db


class Tab:
    """A student at a quiz of one question."""

    def __init__(self, client, course, kind, **changes):
        self.entry = factories.make_question(course, kind, approved=True, **changes)
        self.student = Student(open_class(course), factories.make_quiz(course, [self.entry]))
        self.client, self.class_id = client, self.student.course_class.pk
        client.force_login(self.student.user)
        self.page = self.reload()
        self.attempt = self.student.stage.attempt

    def reload(self):
        return self.client.get(reverse("practice:quiz", args=[self.class_id, self.student.quiz.pk]))

    def send(self, action, **fields):
        address = reverse(f"practice:{action}", args=[self.class_id, self.attempt.pk])
        method = self.client.get if action == "source" else self.client.post
        return method(address, fields, headers={"HX-Request": "true"})

    def answer(self, number=1, *, right):
        question = self.entry.question
        picks = picks_for(question, self.attempt.seed, right=right)
        fields = {f"pick-{index}": pick for index, pick in enumerate(picks)}
        return self.send("answer", **fields, **{"try": number}, typed=question.answer if right else "sugar")


def test_the_options_are_the_same_to_a_browser_whichever_is_the_key(client, course):
    def page_with(key):
        options = tuple(
            Option(text, text == key, f"On {text}.", id=text.lower()) for text in ("Xx", "Yy", "Zz")
        )
        tab = Tab(client, course, Kind.CHOICE, stem="Which?", answer=key, options=options)
        tab.attempt.seed = 7
        tab.attempt.save()
        return re.sub(r"[0-9a-f-]{36}", "", tab.reload().text)

    assert page_with("Xx") == page_with("Zz")


@pytest.mark.parametrize("kind", Kind)
def test_no_key_is_given_before_an_answer(client, course, kind):
    tab = Tab(client, course, kind)
    question = tab.entry.question
    answers = [
        tab.page,
        *(tab.send(action, **{"try": 1}) for action in ("reveal", "source", "appeal", "next")),
    ]
    answers += [
        tab.send("self-check", verdict="right"),
        tab.send("report"),
        tab.send("answer", unknown="yes", **{"try": 2}),
    ]
    assert [each.status_code for each in answers[1:3]] == [400, 400]
    hidden = [question.explanation, "make most of a cell", "Ribosomes build", 'correct"', *question.accepted]
    if not question.options and question.answer:
        hidden.append(question.answer)
    assert [text for each in answers for text in hidden if text in each.text] == []
    assert not Answer.objects.exists()


def test_a_wrong_option_gets_its_own_feedback_and_another_try(client, course):
    tab = Tab(client, course, Kind.CHOICE)
    for page in (tab.answer(right=False), tab.reload()):
        shown = words(page, "//*[@id='turn']")
        assert "Ribosomes build proteins. " in shown
        assert "Lysosomes digest" not in shown
        assert "Respiration" not in shown
        assert (
            len(find(page, "//input[@type='radio']")),
            find(page, "//*[contains(@class, 'correct')]"),
        ) == (3, [])
    assert find(tab.send("source"), "//mark/text()") == ["Mitochondria make most of a cell's ATP"]
    settled = tab.answer(2, right=True)
    assert (words(settled, "//*[@id='verdict']"), "Respiration" in settled.text) == ("Right. Yes.", True)
    assert "0 of 1 right at the first try" in words(tab.send("next"), "//*[@id='stage']")


def test_feedback_that_is_the_explanation_does_not_give_the_key_away(client, course):
    told = "The powerhouse is the mitochondrion."
    options = (Option("Mitochondrion", True, told), Option("Ribosome", feedback=told), Option("Lysosome"))
    tab = Tab(client, course, Kind.CHOICE, options=options, explanation=told)
    assert told not in tab.answer(right=False).text
    assert told in tab.answer(2, right=True).text


def test_a_hidden_source_is_neither_offered_nor_given(client, course):
    content = factories.plain_course()
    hidden = tuple(replace(each, left_out="It is hidden from students.") for each in content.sections)
    imports.store_import(course, replace(content, sections=hidden), replace=True)
    tab = Tab(client, course, Kind.CLOZE)
    assert "Show the source" not in tab.answer(right=False).text
    assert tab.send("source").status_code == 404


def test_a_double_tap_records_one_answer_and_a_second_tab_is_told(client, course):
    tab = Tab(client, course, Kind.CLOZE)
    assert tab.answer(right=False).text == tab.answer(right=False).text
    assert "You had already answered this" in tab.answer(right=True).text
    assert Answer.objects.values_list("response", "correct").get() == ("sugar", False)
    tab.send("next")
    assert tab.answer(2, right=True).status_code == 204
    assert "You had already moved on" in words(tab.reload())


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        (Kind.CHOICE, {}, "Choose one of the options."),
        (Kind.CHOICE, {"pick-0": -1}, "Choose one of the options."),
        (Kind.MATCHING, {"pick-0": 0, "pick-1": 1}, "Choose a match for every term."),
        (Kind.CLOZE, {"typed": " \0 "}, "Type your answer first."),
        (Kind.CLOZE, {"typed": "x" * 201}, "An answer here can have 200 characters. Shorten it."),
    ],
)
def test_an_unfinished_answer_uses_up_no_try(client, course, kind, fields, message):
    assert Tab(client, course, kind).send("answer", **fields, **{"try": 1}).text == message
    assert not Answer.objects.exists()


def test_joining_gives_a_code_that_resumes_on_another_device(client, course):
    course_class, quiz = open_class(course), factories.make_quiz(course)
    links.make_link(course_class)
    link = reverse("practice:join", args=[course_class.setup.link_token]) + f"?quiz={quiz.pk}"
    client.get(link)
    assert not course_class.memberships.exists()
    code = secret(client.post(link, {"as_new": "yes", "name": "Ada"}, follow=True))
    Student(course_class, quiz, user=course_class.memberships.get().user).do()

    laptop = Client()
    [resume] = find(laptop.get(link), "//form[.//*[@name='code']]/@action")
    assert "not known" in words(laptop.post(resume, {"code": "nonsense"}))
    assert "Question 2 of 4" in words(laptop.post(resume, {"code": code}, follow=True))
    assert "Biology 101" in words(laptop.get(reverse("web:courses")))


def test_staff_who_open_the_link_get_a_preview(client, course, instructor):
    course_class = open_class(course)
    links.make_link(course_class)
    page = client.post(reverse("practice:join", args=[course_class.setup.link_token]), follow=True)
    assert "Preview: nothing here counts" in words(page, "//header")
    assert not course.memberships.filter(role=Role.STUDENT).exists()


@pytest.mark.parametrize(
    ("site", "warned"), [("http://localhost:8000", True), ("https://qg.example.edu", False)]
)
def test_the_instructor_is_told_when_students_cannot_reach_the_link(
    client, course, instructor, settings, site, warned
):
    settings.BASE_URL = site
    page = client.post(reverse("practice:start-class", args=[course.pk]), {"title": "Autumn"}, follow=True)
    assert find(page, "//*[@id='link']/@value")[0].startswith(f"{site}/join/")
    assert (
        ("Students cannot reach this link" in words(page))
        == ("Download the quizzes" in words(page))
        == warned
    )


def test_results_say_when_answers_are_too_few_and_offer_more_questions(client):
    scene = ClassScene()
    client.force_login(scene.instructor)
    page = client.get(scene.address("results-by-question"))
    assert words(page).count("Difficulty: too few answers Discrimination: too few answers") == 4
    assert "Generate more" in words(client.get(scene.address("overview")))
    page = client.get(scene.address("results"))
    [button] = find(page, "//button[starts-with(., 'Generate more')]")
    client.post(find(page, "//main//form/@action")[0], {button.get("name"): button.get("value")})
    assert Job.objects.get(kind="generate", state="queued").payload["objectives"] == ["organelles"]


def test_questions_are_listed_by_difficulty_or_by_discrimination(client):
    scene = ClassScene(classmates=22)
    client.force_login(scene.instructor)
    wrong_choices = Answer.objects.filter(correct=False, attempt__version__kind=Kind.CHOICE)
    unknown = wrong_choices.update(response="")
    hardest, least = (
        words(client.get(scene.address("results-by-question"), {"order": order}))
        for order in ("", "discrimination")
    )
    for pattern, shown in [(r"Difficulty: (\d+)%", hardest), (r"Discrimination: (-?\d\.\d+)", least)]:
        figures = list(map(float, re.findall(pattern, shown)))
        assert (len(figures), figures) == (4, sorted(figures))
    assert re.findall(r"(\d+) did not know", hardest) == [str(unknown)]


def test_accepted_answers_are_shown_as_they_read(client, course):
    tab = Tab(client, course, Kind.CLOZE, accepted=(r"\*ATP\*", "**adenosine** triphosphate"))
    [shown] = find(tab.answer(right=True), "//p[@class='feedback']")
    assert shown.text_content() == "Also accepted: *ATP*, adenosine triphosphate"


def test_spreadsheets_hold_the_figures_and_keep_text_as_text(client, course, instructor):
    course_class = open_class(course)
    factories.make_question(course, Kind.CLOZE, approved=True, stem="=1+1 gives _____")
    for number in range(10):
        Student(course_class).do(typed="@SUM(A1)" if number < 7 else "ATP")

    def row_of(name):
        text = client.get(reverse(f"practice:{name}", args=[course.pk, course_class.pk])).content.decode(
            "utf-8-sig"
        )
        [row] = csv.DictReader(StringIO(text))
        return list(row.values())

    assert row_of("questions-csv")[4:] == [
        "'=1+1 gives _____",
        "ATP",
        "10",
        "0.30",
        "too few answers",
        "'@sum(a1)",
        "7",
        "atp",
        "3",
    ]
    assert row_of("objectives-csv") == [
        "Say what each organelle does.",
        "Cells",
        "1",
        "10",
        "0.30",
        "10",
        "0",
        "10",
    ]


def test_the_evidence_is_on_the_review_card_and_waiting_appeals_on_the_home(client):
    scene = ClassScene()
    client.force_login(scene.instructor)
    assert "waiting on 1 appeal and 1 report" in words(
        client.get(reverse("web:course", args=[scene.course_id]))
    )
    for _ in range(2):
        student = Student(scene.course_class, scene.quiz)
        student.do()
        complaints.report(student.seat, student.stage.attempt)
    page = client.get(reverse("web:question", args=[scene.course_id, scene.question_id]))
    assert "Sent back on students’ evidence. 3 students reported it. “Too vague.”" in words(page)


def test_the_instructor_hears_when_students_find_nothing_open(client, course, instructor):
    student, home = Student(factories.make_class(course)), reverse("web:course", args=[course.pk])
    client.get(reverse("practice:home", args=[student.course_class.pk]))
    assert "no module is open" not in words(client.get(home))
    assert student.finish() == []
    assert "Students of Autumn have come to practise" in words(client.get(home))


@pytest.mark.parametrize("mode", ["quiz", "practise"])
def test_an_answer_and_the_next_question_make_few_queries_and_write_little_sql(
    client, course, mode, monkeypatch
):
    """Speed under a whole class rests on both. See ``questions.prepared``."""
    entries = [factories.make_question(course, approved=True) for _ in range(4)]
    course_class, quiz = open_class(course), factories.make_quiz(course, entries)
    Student(course_class, quiz).finish()
    student = Student(course_class, quiz if mode == "quiz" else None)
    for item in student.seat.catalogue.items.values():
        student.seat.catalogue.source(item)
    client.force_login(student.user)

    def one_question(attempt):
        for action in ("answer", "next"):
            address = reverse(f"practice:{action}", args=[course_class.pk, attempt.pk])
            assert (
                client.post(address, {"try": 1, "pick-0": 0}, headers={"HX-Request": "true"}).status_code
                == 200
            )

    one_question(student.stage.attempt)
    attempt, written, set_up = student.stage.attempt, [], SQLCompiler.setup_query
    monkeypatch.setattr(SQLCompiler, "setup_query", lambda *a, **k: (written.append(1), set_up(*a, **k)))
    with CaptureQueriesContext(connection) as made:
        one_question(attempt)
    assert (len(made), len(written)) == ({"quiz": 20, "practise": 18}[mode], 2)


def test_no_page_makes_more_queries_for_a_larger_class(client):
    def queries(scene):
        counts = {}
        for user, names in [
            (scene.instructor, ["overview", "class", "students", "results", "results-by-question"]),
            (scene.student.user, ["home", "practise", "quiz"]),
        ]:
            client.force_login(user)
            for name in names:
                client.get(scene.address(name))
                with CaptureQueriesContext(connection) as made:
                    client.get(scene.address(name))
                counts[name] = len(made)
        return counts

    assert queries(ClassScene()) == queries(ClassScene(classmates=12))
