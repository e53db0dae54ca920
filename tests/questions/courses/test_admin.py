"""The admin pages of users, courses, classes, members and the bank's record."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from questions.accounts import api as accounts
from questions.accounts.models import User
from questions.bank.api import quizzes
from questions.courses.models import Course, Membership, Role
from tests.factories import instructor_of, make_class, make_course, make_member, make_quiz, make_user

LISTS = [
    "accounts_user",
    "courses_course",
    "courses_courseclass",
    "courses_membership",
    "bank_review",
    "bank_delivery",
]


@pytest.fixture
def site(client, db):
    client.force_login(accounts.site_owner())
    return client


def make_busy_course():
    course = make_course()
    make_member(course, Role.STUDENT, name="Grace Biology")
    quizzes.record_delivery(make_quiz(course), [], destination="here", label="Here", by=instructor_of(course))
    return course


@pytest.mark.parametrize("name", LISTS)
def test_a_list_is_searchable_in_a_constant_number_of_queries(site, name):
    url = reverse(f"admin:{name}_changelist")
    seen = []
    for _ in range(2):
        make_busy_course()
        with CaptureQueriesContext(connection) as queries:
            found = site.get(url, {"q": "biology"}).context["cl"].result_count
        seen.append((found, len(queries)))
    assert seen[0][0] > 0
    assert seen[1] == (2 * seen[0][0], seen[0][1])
    assert site.get(url, {"q": "zoology"}).context["cl"].result_count == 0


def test_a_course_links_to_its_members(site):
    course, _ = make_busy_course(), make_busy_course()
    page = site.get(reverse("admin:courses_course_change", args=[course.pk])).text
    link, number = re.search(r'href="([^"]*membership/\?[^"]*)">(\d+)', page).groups()
    assert site.get(link).context["cl"].result_count == int(number) == 2


def test_a_users_page_shows_no_secret(site):
    user = make_user()
    accounts.set_credentials(user, username="ada", password="a long enough phrase")
    token, _ = accounts.create_token(user, "Nightly script")
    page = site.get(reverse("admin:accounts_user_change", args=[user.pk])).text
    assert "Nightly script" in page
    assert not [
        secret for secret in (user.password[-20:], user.recovery_digest, token.digest) if secret in page
    ]


def test_an_administrator_adds_a_teacher_and_gives_them_a_link(site):
    form = {
        "name": "Grace",
        "teaches": "on",
        "is_active": "on",
        "api_tokens-TOTAL_FORMS": 0,
        "api_tokens-INITIAL_FORMS": 0,
    }
    site.post(reverse("admin:accounts_user_add"), form)
    grace = User.objects.get(name="Grace", teaches=True, is_staff=False)
    action = {"action": "make_sign_in_links", "_selected_action": grace.pk}
    page = site.post(reverse("admin:accounts_user_changelist"), action).text
    assert accounts.use_sign_in_link(re.search(r"/([\w-]{32})/", page)[1]) == grace


def test_a_student_needs_a_class_of_the_same_course(site):
    course, user = make_course(), make_user()
    for course_class, cause in [("", "needs a class"), (make_class(make_course()).pk, "another course")]:
        form = {"user": user.pk, "course": course.pk, "course_class": course_class, "role": Role.STUDENT}
        assert cause in site.post(reverse("admin:courses_membership_add"), form).text
    assert not Membership.objects.filter(user=user)


def test_a_course_is_deleted_with_its_bank(site):
    doomed, other = make_busy_course(), make_busy_course()
    site.post(reverse("admin:courses_course_delete", args=[doomed.pk]), {"post": "yes"})
    assert list(Course.objects.all()) == [other]


def test_the_admin_has_no_sign_in_form_of_its_own(client, db):
    response = client.get(reverse("admin:index"), follow=True)
    assert response.resolver_match.view_name == "web:sign-in"
