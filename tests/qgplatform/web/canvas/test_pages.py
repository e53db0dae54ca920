from urllib.parse import urlencode

import pytest
from django.urls import reverse

from lti.canvas.models import CanvasCourse, Grant
from qgplatform.web.canvas import urls
from questions.courses.models import Role
from questions.jobs.api import Job
from tests import factories
from tests.fakes.canvas.setup import answer_to, connect, register
from tests.jobs import run_due_work
from tests.lti.canvas import edits
from tests.qgplatform.web.reading import address, find, words


@pytest.fixture
def quiz(client, school):
    client.force_login(school.user)
    return edits.choice_quiz(school.course, 2)


def pages_of(course, quiz, place):
    arguments = {
        "choose": [place.key.pk],
        "unlink": [place.pk],
        "import": [place.pk],
        "send-new": [place.pk],
        "send": [quiz.pk, place.pk],
    }
    return {name: reverse(f"canvas:{name}", args=[course.pk, *rest]) for name, rest in arguments.items()}


def preview_of(school, quiz):
    return pages_of(school.course, quiz, school.place)["send"]


def submit(client, page, button, **ticked):
    """Press a button of the page's form, as a browser would."""
    [pressed] = find(page, f"//button[contains(., '{button}')]")
    fields = dict(next(pressed.iterancestors("form")).form_values()) | ticked
    named = {pressed.get("name"): pressed.get("value", "")} if pressed.get("name") else {}
    response = client.post(page.wsgi_request.get_full_path(), fields | named)
    run_due_work()
    return client.get(response.url)


@pytest.mark.parametrize(("role", "status"), [(Role.ASSISTANT, 403), (Role.STUDENT, 403), (None, 404)])
def test_only_the_course_s_instructors_get_in(client, school, quiz, role, status):
    outsider = factories.instructor_of(factories.make_course())
    user = factories.make_member(school.course, role) if role else outsider
    connect(user, school.key)
    client.force_login(user)
    pages = pages_of(school.course, quiz, school.place)

    assert set(pages) == {pattern.name for pattern in urls.course_pages}
    for page in pages.values():
        assert (client.get(page).status_code, client.post(page).status_code) == (status, status), page
    assert not Job.objects.exists()


def test_another_course_s_quiz_or_canvas_course_is_not_found_through_one_s_own(client, school, quiz):
    own = factories.make_course(school.user)
    own_place = CanvasCourse.objects.create(course=own, key=school.key, remote_id=school.remote.id)
    with_foreign_place = pages_of(own, edits.choice_quiz(own, 1), school.place)
    with_foreign_quiz = pages_of(own, quiz, own_place)
    del with_foreign_place["choose"]

    for page in [*with_foreign_place.values(), with_foreign_quiz["send"], with_foreign_quiz["send-new"]]:
        assert client.post(page, {"quiz": quiz.pk}).status_code == 404, page


def test_a_student_cannot_start_a_course_and_a_stranger_must_sign_in(client, school):
    for page in ("start-course", "connect"):
        assert client.post(reverse(f"canvas:{page}")).url.startswith(reverse("web:sign-in"))
    client.force_login(factories.make_member(school.course, Role.STUDENT))

    assert client.post(reverse("canvas:start-course")).status_code == 403


def test_without_an_api_key_the_pages_offer_only_files(client, course, instructor):
    quiz = factories.make_quiz(course)

    for page in (address("send", course, quiz), address("upload", course)):
        assert find(client.get(page), "//*[@id='canvas']") == []


def test_connecting_picking_a_course_and_importing(client, course, instructor, canvas):
    register(canvas)
    canvas.add_course("Botany").add_page("Xylem", f"<p>{'Xylem carries water up. ' * 30}</p>", module="Stems")
    [link] = find(client.get(address("upload", course)), "//a[@data-canvas-connect]/@href")

    callback = client.get(f"{reverse('canvas:callback')}?{urlencode(answer_to(link))}")
    assert not Grant.objects.exists()
    [form] = find(callback, "//form[@id='finish']")
    upload = client.post(form.action, dict(form.form_values()), follow=True)
    [choose] = find(upload, "//a[contains(., 'Choose your course')]/@href")
    upload = submit(client, client.get(choose), "Botany")
    client.post(find(upload, "//form[contains(., 'Botany')]/@action")[0])
    run_due_work()

    assert "Xylem" in words(client.get(address("content", course)))


def test_a_refusal_in_canvas_is_explained(client, school, quiz):
    school.canvas.oauth.authorisations.clear()
    [link] = find(client.get(preview_of(school, quiz)), "//a[@data-canvas-connect]/@href")

    page = client.get(reverse("canvas:callback"), answer_to(link, "cancel"))

    assert "You did not authorise" in words(page)


def test_the_preview_says_what_will_be_made_and_sending_makes_it(client, school, quiz):
    preview = client.get(preview_of(school, quiz), {"engine": "new"})
    assert "with 2 questions" in words(preview)
    assert "do not come back to QG Platform" in words(preview)
    assert school.canvas.writes() == []

    sent = submit(client, preview, "Send to Canvas")

    made = school.remote.only_quiz()
    assert (made.engine, made.published, made.graded) == ("new", False, False)
    assert len(school.remote.module("Cells").items) == 1
    assert "Biology 101 Current Open in Canvas" in words(sent)
    edits.add(quiz)
    assert "Not current" in words(client.get(address("send", school.course, quiz)))


def test_an_edit_in_canvas_shows_as_text_and_is_overwritten_only_when_ticked(client, school, quiz):
    school.push(quiz, publish=True)
    made = school.remote.only_quiz()
    made.edit_stem(0, '<p onclick="x()">Is &lt;img src=x&gt; a tag?</p>')
    preview = client.get(preview_of(school, quiz))
    assert "Is <img src=x> a tag?" in words(preview)
    assert "onclick" not in preview.text

    submit(client, preview, "Update the published quiz")
    assert made.stems()[0] == "Is <img src=x> a tag?"

    [tick] = find(preview, "//input[@name='overwrite']/@value")
    submit(client, preview, "Update the published quiz", overwrite=tick)
    assert made.stems_for_students() == edits.stems(quiz)


def test_a_taken_quiz_offers_a_new_one_first(client, school, quiz):
    school.push(quiz, publish=True)
    school.remote.only_quiz().taken = True
    edits.add(quiz)
    [query] = find(client.get(preview_of(school, quiz)), "//a[contains(., 'send a new quiz')]/@href")

    submit(client, client.get(preview_of(school, quiz) + query), "Send to Canvas")

    assert [len(made.questions) for made in school.remote.quizzes.values()] == [2, 3]


def test_an_outage_is_explained_on_the_preview(client, school, quiz):
    school.canvas.fail("500")

    assert "a problem of its own (error 500). Try again" in words(client.get(preview_of(school, quiz)))


def test_sending_several_makes_the_new_ones_and_changes_no_copied_one(client, school, quiz):
    school.push(quiz)
    school.move_to(school.canvas.copy_course(school.remote))
    edits.add(quiz)
    factories.make_quiz(school.course)
    page = client.get(pages_of(school.course, quiz, school.place)["send-new"])

    page = submit(client, page, "Send the ticked", quiz=find(page, "//input[@name='quiz']/@value"))

    assert [len(made.questions) for made in school.remote.quizzes.values()] == [2, 4]
    assert "is there already, and was left as it is" in words(page)


def test_the_list_of_quizzes_takes_no_more_queries_as_it_grows(
    client, school, quiz, django_assert_max_num_queries
):
    for _ in range(6):
        school.push(edits.choice_quiz(school.course, 1))

    with django_assert_max_num_queries(16):
        client.get(pages_of(school.course, quiz, school.place)["send-new"])


def test_only_a_canvas_course_that_was_sent_nothing_can_be_unlinked(client, school, quiz):
    school.push(quiz)
    used = school.place
    school.move_to(school.canvas.add_course("A slip"))

    for place in (used, school.place):
        client.post(pages_of(school.course, quiz, place)["unlink"])

    assert list(CanvasCourse.objects.all()) == [used]
