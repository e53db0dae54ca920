"""Attaching a bank, placing links, and what becomes of both in a copy of the course."""

import pytest
from django.test import Client
from django.urls import reverse

from lti import banks
from lti.models import Context, Link
from questions.courses.api import people
from questions.courses.models import Course, Invitation, Role
from tests.factories import instructor_of, make_course, make_quiz
from tests.fakes.lms import Canvas, Moodle, Torus
from tests.fakes.platform import ASSISTANT, DEEP, DESIGNER, STUDENT, TEACHER
from tests.lti.driving import launch, place, refusal, roles_of, set_up, user_of


@pytest.fixture
def quiz(client, canvas):
    return make_quiz(set_up(client, canvas).course_class.course, [])


def invitation_to(course, role=Role.INSTRUCTOR):
    return f" https://questions.example/join/{people.invite(course, role, by=instructor_of(course))[1]}/ "


def quiz_page(context_id, quiz):
    return reverse("practice:quiz", args=[Context.objects.get(lms_id=context_id).course_class_id, quiz.pk])


def test_first_launch_starts_a_bank_once(client, canvas):
    page = launch(client, canvas, "teacher", TEACHER).url
    assert "A new bank" in client.get(page).text
    landings = {client.post(page, {"bank": "new"}).url for _ in range(2)}
    course = Course.objects.get(title="Biology")
    assert landings == {reverse("web:course", args=[course.pk])}


def test_second_section_shares_a_bank_that_the_teacher_has(client, canvas, quiz):
    evening = set_up(client, canvas, bank=quiz.course_id, context="evening")
    assert evening.course_class.course == quiz.course
    assert quiz.course.classes.count() == 2


def test_bank_built_earlier_is_attached_by_its_invitation(client, canvas):
    course, page = make_course(), launch(client, canvas, "teacher", TEACHER).url
    assert course.title not in client.get(page).text
    assert client.post(page, {"bank": course.pk}).status_code == 400
    assert "has been used" in client.post(page, {"invitation": "guess"}).text
    assert (
        "for a teaching assistant"
        in client.post(page, {"invitation": invitation_to(course, Role.ASSISTANT)}).text
    )
    assert client.post(page, {"invitation": invitation_to(course)}).url == reverse(
        "web:course", args=[course.pk]
    )
    assert Context.objects.get().course_class.course == course
    assert Invitation.objects.get().role == Role.ASSISTANT


def test_waiting_page_is_its_teachers_alone_and_only_while_they_teach(client, canvas):
    page, other = launch(client, canvas, "teacher", TEACHER).url, Client()
    refusal(other.post(page, {"bank": "new"}))
    launch(other, canvas, "student", STUDENT)
    refusal(other.post(page, {"bank": "new"}))
    launch(client, canvas, "teacher", STUDENT)
    refusal(client.post(page, {"bank": "new"}))
    assert not Course.objects.exists()


@pytest.mark.parametrize("kind", [Canvas, Moodle, Torus])
def test_placed_link_opens_the_quiz_for_each_role(client, connect, kind):
    lms = connect(kind)
    quiz = make_quiz(set_up(client, lms).course_class.course, [])
    link = place(client, lms, quiz)
    assert link.item["title"] == quiz.title
    assert "lineItem" not in link.item
    assert launch(client, lms, "teacher", TEACHER, link=link).url == reverse(
        "web:quiz", args=[quiz.course_id, quiz.pk]
    )
    assert launch(client, lms, "student", STUDENT, link=link).url == quiz_page("biology", quiz)


def test_link_to_the_whole_course_opens_practice(client, canvas, quiz):
    response = launch(client, canvas, "student", STUDENT, link=place(client, canvas, None))
    assert response.url == reverse("practice:home", args=[Context.objects.get().course_class_id])


def test_graded_link_asks_for_a_column(client, canvas, quiz):
    assert place(client, canvas, quiz, "score").item["lineItem"]["scoreMaximum"] == 20


def test_platform_that_takes_no_column_gets_none(client, canvas, quiz):
    def no_columns(claims):
        claims[f"{DEEP}deep_linking_settings"]["accept_lineitem"] = False

    assert "lineItem" not in place(client, canvas, quiz, "score", spoil=no_columns).item


def test_null_settings_are_absent_ones(client, canvas, quiz):
    def nulls(claims):
        claims[f"{DEEP}deep_linking_settings"] |= {"accept_lineitem": None, "title": None}

    assert "lineItem" in place(client, canvas, quiz, "score", spoil=nulls).item


def test_deep_link_as_first_launch_sets_up_and_then_asks(client, canvas):
    page = launch(client, canvas, "teacher", TEACHER, choosing=True).url
    assert "What should the link open?" in client.post(page, {"bank": "new"}, follow=True).text


def test_picker_takes_one_good_answer(client, canvas, quiz):
    picker = launch(client, canvas, "teacher", TEACHER, choosing=True).url
    good = {"quiz": quiz.pk, "grading": "score", "points": 5}
    for change in ({"quiz": make_quiz(make_course(), []).pk}, {"quiz": ""}, {"points": 0}):
        assert client.post(picker, good | change).context["form"].errors
    assert f"form-action 'self' {canvas.origin}" in client.post(picker, good)["Content-Security-Policy"]
    assert "already been used" in refusal(client.post(picker, good))
    assert Link.objects.count() == 1


@pytest.mark.parametrize("roles", [STUDENT, ASSISTANT])
def test_only_instructors_place_links(client, canvas, quiz, roles):
    assert "Only an instructor" in refusal(launch(client, canvas, "other", roles, choosing=True))


def test_link_to_a_deleted_quiz_says_so(client, canvas, quiz):
    link = place(client, canvas, quiz)
    quiz.delete()
    assert "deleted" in refusal(launch(client, canvas, "student", STUDENT, link=link))


@pytest.fixture
def copied_link(client, canvas, quiz):
    launch(Client(), canvas, "last year's student", STUDENT, link=place(client, canvas, quiz))
    return canvas.copy_course("biology", "spring")[0]


def test_copy_offers_the_old_bank_and_leaves_students_behind(client, canvas, quiz, copied_link):
    page = launch(client, canvas, "teacher", TEACHER, context="spring").url
    assert client.get(page).context["suggested"] == quiz.course
    client.post(page, {"bank": quiz.course_id})
    assert launch(client, canvas, "new", STUDENT, context="spring", link=copied_link).url == quiz_page(
        "spring", quiz
    )
    spring = Context.objects.get(lms_id="spring")
    assert [old.lms_id for old in spring.ancestors()] == ["biology"]
    assert spring.course_class.memberships.get(role=Role.STUDENT).user == user_of("new")
    assert quiz.course.quizzes.count() == 1


def test_copied_link_works_before_any_teacher_comes_and_keeps_its_class(client, canvas, quiz, copied_link):
    before = launch(client, canvas, "new", STUDENT, context="spring", link=copied_link).url
    assert before == quiz_page("spring", quiz)
    set_up(client, canvas, bank=quiz.course_id, context="spring")
    assert launch(client, canvas, "new", STUDENT, context="spring", link=copied_link).url == before


def test_copy_gives_another_teacher_nothing_of_the_old_bank(client, canvas, quiz, copied_link):
    launch(client, canvas, "new", STUDENT, context="spring", link=copied_link)
    refusal(launch(client, canvas, "helper", ASSISTANT, context="spring", link=copied_link))
    page = launch(client, canvas, "stranger", TEACHER, context="spring", link=copied_link).url
    assert "ask its instructor" in client.get(page).text
    assert client.post(page, {"bank": quiz.course_id}).status_code == 400
    assert roles_of("stranger") == roles_of("helper") == []
    client.post(page, {"bank": "new"})
    assert not user_of("new").memberships.exists()
    assert "another course's bank" in refusal(
        launch(client, canvas, "new", STUDENT, context="spring", link=copied_link)
    )


def test_link_carried_to_another_deployment_opens_nothing(client, canvas, copied_link):
    response = launch(client, canvas, "new", STUDENT, context="spring", link=copied_link, deployment="2")
    assert "not been set up" in refusal(response)
    assert Context.objects.get(lms_id="spring").ancestors() == []


def test_torus_link_chosen_in_authoring_works_in_every_section(client, connect):
    torus = connect(Torus)
    quiz = make_quiz(set_up(client, torus, "author-1", DESIGNER, context="project").course_class.course, [])
    place(client, torus, quiz, sub="author-1", roles=DESIGNER, context="project")
    for section in ("autumn", "spring"):
        [link] = torus.make_section("project", section)
        assert launch(client, torus, "student", STUDENT, context=section, link=link).url == quiz_page(
            section, quiz
        )
    page = launch(client, torus, "teacher", TEACHER, context="spring", link=link).url
    landing = client.post(page, {"invitation": invitation_to(quiz.course)}).url
    assert landing == reverse("web:quiz", args=[quiz.course_id, quiz.pk])


def test_torus_administrator_chooses_a_link_for_the_section_itself(client, connect):
    torus = connect(Torus)
    torus.make_section("project", "autumn")
    quiz = make_quiz(set_up(client, torus, "author-1", context="autumn").course_class.course, [])
    link = place(client, torus, quiz, sub="author-1", context="autumn")
    assert Context.objects.get().lms_id == "autumn"
    assert launch(client, torus, "student", STUDENT, context="autumn", link=link).url == quiz_page(
        "autumn", quiz
    )


@pytest.mark.parametrize(
    ("history", "is_offered"), [("other,biology,truncated", True), ("timed out", False), ("", False)]
)
def test_history_that_canvas_cut_short_still_serves(client, canvas, quiz, history, is_offered):
    canvas.history["spring"] = [history]
    page = client.get(launch(client, canvas, "teacher", TEACHER, context="spring").url)
    assert (page.context["suggested"] == quiz.course) == page.context["is_copy"] == is_offered


def test_detached_course_asks_again_and_its_rights_end(client, canvas, quiz):
    banks.detach(Context.objects.get())
    assert roles_of("teacher") == []
    assert "/set-up/" in launch(client, canvas, "teacher", TEACHER).url
