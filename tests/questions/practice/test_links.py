import pytest

from questions.accounts.models import User
from questions.core.errors import UserError
from questions.courses.models import Role
from questions.practice.api import links
from questions.practice.models import Answer
from tests import factories
from tests.practising import Student


def test_a_link_works_until_it_is_replaced_or_closed(course_class):
    links.make_link(course_class)
    first = course_class.setup.link_token
    assert links.class_behind(first) == course_class
    links.make_link(course_class)
    second = course_class.setup.link_token
    links.close_link(course_class)
    for token in (first, second, ""):
        with pytest.raises(UserError, match="closed or replaced"):
            links.class_behind(token)


def test_a_code_is_taken_however_it_is_typed(course_class, monkeypatch):
    letters = iter("AB01CD23EF45")
    monkeypatch.setattr(links, "choice", lambda _: next(letters))
    user = links.join(course_class, name="Ada")
    assert links.code_of(user) == "AB01-CD23-EF45"
    assert links.resume(" abOl cd23ef45 ") == user
    with pytest.raises(UserError, match="not known"):
        links.resume("AB01-CD23-EF46")


def test_a_new_code_ends_the_old_one(course_class):
    user = links.join(course_class)
    old = links.code_of(user)
    assert links.resume(links.replace_code(course_class, user.pk)[1]) == user
    with pytest.raises(UserError):
        links.resume(old)


def test_an_instructor_gets_no_code_that_opens_another_course(course_class):
    user = links.join(course_class)
    links.join(factories.make_class(factories.make_course()), user=user)
    colleague = links.join(course_class, user=factories.make_user())
    for each in (user, colleague):
        with pytest.raises(UserError, match="beyond this course"):
            links.replace_code(course_class, each.pk)


def test_a_code_lapses_when_its_holder_joins_the_staff(course, course_class):
    user = links.join(course_class)
    code = links.code_of(user)
    course.memberships.create(user=user, role=Role.ASSISTANT)
    with pytest.raises(UserError):
        links.resume(code)


def test_removing_a_student_erases_their_answers_and_nobody_elses(course, course_class):
    factories.make_question(course, approved=True)
    leaving, staying = (Student(course_class, user=links.join(course_class)) for _ in range(2))
    leaving.finish()
    staying.finish()
    links.remove_student(course_class, leaving.user.pk)
    assert not User.objects.filter(pk=leaving.user.pk).exists()
    assert Answer.objects.get().attempt.run.user == staying.user
