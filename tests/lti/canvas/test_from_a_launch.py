"""One Canvas, both ways: it launches the instructor, and its REST API takes their quiz."""

from urllib.parse import urlencode

from django.urls import reverse

from lti.vocabulary import CLAIM
from tests import factories
from tests.fakes.canvas.setup import answer_to, register
from tests.fakes.lms import Canvas
from tests.jobs import run_due_work
from tests.lti.driving import set_up
from tests.qgplatform.web.reading import address, find, words


def send_form(client, page, path):
    [form] = find(page, path)
    return client.post(
        form.action or page.wsgi_request.get_full_path(), dict(form.form_values()), follow=True
    )


def test_a_launched_instructor_pushes_to_the_course_that_they_came_from(client, connect, canvas):
    lms, other, remote = connect(Canvas), canvas.add_course("Zoology"), canvas.add_course("Botany")
    lms.registration.addresses += f"\n{canvas.url}"
    lms.registration.save()
    register(canvas, registration=lms.registration)

    def from_botany(claims):
        claims[f"{CLAIM}custom"] |= {
            "canvas_course_id": str(remote.id),
            "canvas_api_domain": canvas.url.removeprefix("http://"),
        }

    course = set_up(client, lms, spoil=from_botany).course_class.course
    quiz = factories.make_quiz(course)
    [authorise] = find(client.get(address("send", course, quiz)), "//a[@data-canvas-connect]/@href")
    callback = client.get(f"{reverse('canvas:callback')}?{urlencode(answer_to(authorise))}")
    sending = send_form(client, callback, "//form[@id='finish']")
    [preview] = find(sending, "//a[contains(., 'Preview and send')]/@href")
    send_form(client, client.get(preview), "//form[.//button[contains(., 'Send to Canvas')]]")
    run_due_work()

    pushed = remote.only_quiz()
    assert len(pushed.stems()) == quiz.items.count() > 0
    assert (pushed.published, pushed.graded, bool(other.quizzes)) == (False, False, False)
    assert "Current" in words(client.get(address("send", course, quiz)))
