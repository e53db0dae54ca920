"""Practice on a phone: accessible in every state, inside 375 px, and with hostile text still text."""

import pytest
from playwright.sync_api import expect

from questions.practice.api import complaints
from questions.practice.models import Answer, Opening
from tests.practising import Student
from tests.qgplatform.web.browser.test_every_page import faults_of
from tests.qgplatform.web.pages import HOSTILE
from tests.qgplatform.web.practice.scene import ClassScene

PHONE = {"width": 375, "height": 667}
UNTOUCHABLE_AT_FIRST = """(turn) => {
    const fresh = document.body.appendChild(turn.cloneNode());
    const value = getComputedStyle(fresh).pointerEvents;
    fresh.remove();
    return value;
}"""


class Phone:
    def __init__(self, page):
        self.page = page
        page.set_viewport_size(PHONE)

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def sees_a_sound_page(self, text):
        self.sees(text)
        assert faults_of(self.page) == []
        self.page.set_viewport_size(PHONE)

    def match(self, term, meaning):
        letter = self.page.locator(".meanings li", has_text=meaning).locator("strong").inner_text()
        self.page.get_by_role("group", name=term).get_by_label(letter, exact=True).check()


@pytest.fixture
def phone(page):
    return Phone(page)


def test_a_student_joins_and_answers_every_kind(phone):
    scene, tab = ClassScene(HOSTILE), phone.page
    tab.goto(scene.address("home"))
    phone.sees_a_sound_page("Resume your practice")
    tab.goto(f"{scene.address('join')}?quiz={scene.quiz_id}")
    phone.sees_a_sound_page("New here?")
    tab.get_by_label("Your name").fill("Mary")
    phone.tap("Start")
    phone.sees_a_sound_page("You have joined, Mary")
    tab.get_by_role("link", name="Continue").click()

    phone.sees_a_sound_page("Question 1 of 4")
    tab.get_by_label("DNA").check()
    phone.tap("Check")
    expect(tab.locator("#verdict")).to_be_focused()
    tab.get_by_text("Show the source").click()
    expect(tab.locator("mark")).to_contain_text("Mitochondria make most")
    phone.sees_a_sound_page("Not quite.")
    tab.get_by_label("ATP").check()
    phone.tap("Check again")
    phone.sees_a_sound_page("Right.")
    phone.tap("Next")

    tab.get_by_label("Your answer").fill("<b>glucose</b>")
    tab.keyboard.press("Enter")
    phone.tap("Appeal: “<b>glucose</b>” should count")
    phone.sees("Your appeal is sent.")
    phone.tap("Report this question")
    phone.sees_a_sound_page("What is wrong?")
    phone.tap("Show the answer")
    phone.sees_a_sound_page("Here is the answer.")
    phone.tap("Next")

    phone.sees("Question 3 of 4")
    phone.match("Ribosome", "DNA")
    phone.match("Nucleus", "DNA")
    phone.tap("Check")
    phone.sees_a_sound_page("Not quite.")
    phone.match("Ribosome", "Protein")
    phone.tap("Check again")
    phone.tap("Next")

    phone.sees("Question 4 of 4")
    tab.get_by_label("Your answer").fill("They need energy.")
    phone.tap("Check")
    phone.sees_a_sound_page("For energy.")
    phone.tap("I had it")
    phone.tap("Next")
    phone.sees_a_sound_page("0 of 3 right at the first try.")
    tab.get_by_role("link", name="See your progress").click()
    phone.sees_a_sound_page("Your appeals")
    phone.tap("Practise")
    phone.sees_a_sound_page("That is all for today")


def test_an_answer_survives_a_reload_a_lost_reply_and_a_double_tap(phone, sign_in):
    scene, tab = ClassScene(), phone.page
    student = Student(scene.course_class, scene.quiz)
    answers = (
        Answer.objects.filter(attempt__run__user=student.user)
        .order_by("pk")
        .values_list("response", flat=True)
    )
    sign_in(student.user)
    tab.goto(scene.address("quiz"))
    phone.tap("I don’t know")
    tab.get_by_role("button", name="Next").dblclick()
    phone.sees("Question 2 of 4")
    assert tab.locator("#turn").evaluate(UNTOUCHABLE_AT_FIRST) == "none"

    tab.get_by_label("Your answer").fill("sugar")
    tab.reload()
    expect(tab.get_by_label("Your answer")).to_have_value("sugar")
    tab.route("**/answer/", lambda route: (route.fetch(), route.abort()), times=1)
    phone.tap("Check")
    phone.sees("The server could not be reached.")
    phone.tap("Check")
    phone.sees("Not quite.")

    tab.get_by_label("Your answer").fill("the atp")
    tab.context.set_offline(True)
    phone.tap("Check again")
    phone.sees("The server could not be reached.")
    tab.context.set_offline(False)
    phone.sees("Right.")
    assert list(answers) == ["", "sugar", "the atp"]


def test_an_instructor_opens_modules_reads_results_and_accepts_an_appeal(phone, sign_in):
    scene, tab = ClassScene(HOSTILE, classmates=22), phone.page
    for _ in range(3):
        student = Student(scene.course_class, scene.quiz)
        complaints.report(student.seat, student.stage.attempt, HOSTILE)
    sign_in(scene.instructor)
    tab.goto(scene.address("class"))
    phone.sees_a_sound_page("Give students this link")
    tab.get_by_label("Date on which Plants opens").fill("2999-01-31")
    phone.tap("Save")
    phone.sees("Opens 31 Jan")
    assert str(Opening.objects.get(module="plants").opens_on) == "2999-01-31"
    tab.get_by_role("link", name="Students").click()
    phone.tap("New code for Classmate 1")
    phone.sees_a_sound_page("The new resume code for Classmate 1")
    tab.get_by_role("link", name="Results").click()
    phone.sees_a_sound_page("Objectives, weakest first")
    tab.get_by_role("link", name="By question").click()
    phone.sees_a_sound_page("Each dot is a question")
    tab.goto(scene.address("overview"))
    phone.sees_a_sound_page("Sent back to review (1)")
    tab.get_by_role("button", name="Accept").click()
    phone.sees("The question now accepts that answer")
    assert Answer.objects.get(pk=scene.answer_id).correct
