from io import BytesIO
from zipfile import ZipFile

import pytest

from questions.bank.api import quizzes, review
from questions.bank.models import Decision
from questions.core.question import Kind
from questions.formats.writing import TARGETS
from tests.factories import PLANTS, make_question, make_quiz
from tests.qgplatform.web.reading import address, find, words

pytestmark = pytest.mark.usefixtures("instructor")


def order(quiz):
    return [item.question_id for item in quizzes.items(quiz)]


def test_the_next_step_leads_from_an_import_to_sent_quizzes(client, course, instructor):
    def next_step():
        return words(client.get(address("course", course)), "//*[@id='next-step']//h2")

    assert next_step() == "Your course is ready for questions"
    entry = make_question(course)
    assert next_step() == "1 question to review"
    review.decide(course, instructor, [entry.version_id], Decision.APPROVE)
    assert next_step() == "Gather 1 approved question into quizzes"
    client.post(address("module-quizzes", course))
    assert next_step() == "1 quiz to send to your course"
    client.post(address("download-all", course), {"format": "qti"})
    assert next_step() == "1 module has no questions yet"
    make_question(course, passage=PLANTS, approved=True)
    client.post(address("module-quizzes", course))
    client.post(address("download-all", course), {"format": "qti"})
    assert next_step() == "All done"


def test_a_quiz_is_built_and_ordered_by_hand(client, course):
    first, second, third = (make_question(course, approved=True).id for _ in range(3))
    make_question(course)
    adding = client.post(address("create-quiz", course), {"title": "Week 1"}).url
    assert len(find(client.get(adding), "//input[@name='question']")) == 3
    client.post(adding, {"question": [first, second, third]})
    assert "No approved question is left" in words(client.get(adding))

    quiz = course.quizzes.get()
    client.post(address("arrange-quiz", course, quiz), {"question": third, "position": "0"})
    client.post(address("arrange-quiz", course, quiz), {"question": first})
    assert order(quiz) == [third, second]


def test_the_preview_leaves_out_what_students_would_not_get(client, course, instructor):
    kept, dropped = (make_question(course, approved=True) for _ in range(2))
    quiz = make_quiz(course, [kept, dropped])
    review.decide(course, instructor, [dropped.version_id], Decision.REJECT)
    assert (
        words(client.get(address("preview", course, quiz)), "//*[@class='stem prose']") == kept.question.stem
    )


@pytest.mark.parametrize("target", TARGETS)
def test_every_format_downloads_with_its_question(client, course, target):
    entry = make_question(course, approved=True)
    response = client.post(address("download", course, make_quiz(course, [entry])), {"format": target})
    assert response["Content-Disposition"].startswith(f'attachment; filename="practice-cells-{target}.')
    data = response.getvalue()
    if response["Content-Type"] == "application/zip":
        with ZipFile(BytesIO(data)) as archive:
            data = b"".join(map(archive.read, archive.namelist()))
    assert entry.question.stem.encode() in data


def test_the_page_says_beforehand_what_a_format_cannot_hold(client, course):
    quiz = make_quiz(
        course, [make_question(course, kind, approved=True) for kind in (Kind.CHOICE, Kind.MATCHING)]
    )
    page = client.get(address("send", course, quiz))
    assert "Left out" in words(page, "//li[button[@value='torus']]")
    assert "Left out" not in words(page, "//li[button[@value='qti']]")


def test_a_download_goes_out_of_date_when_the_quiz_changes(client, course):
    quiz = make_quiz(course)
    client.post(address("download", course, quiz), {"format": "qti"})
    assert "(QTI 1.2) · current" in words(client.get(address("quizzes", course)))
    client.post(address("arrange-quiz", course, quiz), {"question": order(quiz)[0]})
    assert "(QTI 1.2) · out of date" in words(client.get(address("quizzes", course)))
