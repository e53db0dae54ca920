import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from qgplatform import admin
from qgplatform.admin.home import GROUPS
from questions.accounts import api as accounts
from questions.accounts.models import User
from questions.bank.api import exports
from questions.courses.api import quotas
from questions.courses.models import Course, Deed, Event, Membership, Role
from questions.practice.api import links
from tests.factories import make_class, make_course, make_user
from tests.qgplatform.world import SECRET, World


@pytest.fixture
def site(client, db):
    client.force_login(accounts.site_owner())
    return client


def pages_of(model):
    name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
    first = model._default_manager.order_by("pk").first()
    return [reverse(f"{name}_changelist"), *([reverse(f"{name}_change", args=[first.pk])] if first else [])]


def test_the_first_page_lists_every_page():
    assert admin.site.check(None) == []
    listed = [name for names in GROUPS.values() for name in names]
    assert sorted(listed) == sorted(model.__name__ for model in admin.site._registry)


def test_no_page_shows_a_secret_or_makes_more_queries_for_more_rows(worlds, site):
    ours, _ = worlds
    secrets = [SECRET, ours.token, links.code_of(ours.pupil), ours.instructor.api_tokens.get().digest]
    urls = [reverse("admin:index"), *(url for model in admin.site._registry for url in pages_of(model))]

    def queries():
        counts = {}
        for url in urls:
            with CaptureQueriesContext(connection) as made:
                response = site.get(url)
            assert response.status_code == 200
            assert not [secret for secret in secrets if secret in response.text], url
            counts[url] = len(made)
        return counts

    before = queries()
    World("-third")
    # Fewer is possible, since Django remembers content types.
    assert [url for url, number in queries().items() if number > before[url]] == []


@pytest.mark.parametrize(
    ("page", "words", "found"),
    [
        ("accounts_user", "sub-alan-qqours", 1),
        ("courses_course", "lovelace-qqours", 1),
        ("courses_course", "autumn-qqours", 1),
        ("courses_course", "biology 101", 2),
        ("courses_courseclass", "qqours", 2),
        ("courses_membership", "qqours", 5),
        ("courses_quota", "qqours", 1),
        ("courses_usage", "qqours", 1),
        ("courses_event", "practice-qqours", 1),
        ("bank_review", "lovelace-qqours", 6),
        ("jobs_job", "lovelace-qqours", 1),
        ("lti_registration", "college", 2),
    ],
)
def test_a_search_finds_what_an_administrator_would_type(worlds, site, page, words, found):
    assert site.get(reverse(f"admin:{page}_changelist"), {"q": words}).context["cl"].result_count == found


def test_every_link_on_the_first_page_and_on_a_course_and_a_person_opens(worlds, site):
    ours, _ = worlds
    course = reverse("admin:courses_course_change", args=[ours.course.pk])
    person = reverse("admin:accounts_user_change", args=[ours.instructor.pk])
    pages = "".join(site.get(url).text for url in (reverse("admin:index"), course, person))
    filtered = set(re.findall(r'href="(/admin/[^"]*\?[^"]*)"', pages))
    assert len(filtered) > 10
    for url in filtered:
        assert site.get(unescape(url)).status_code == 200, url
    assert site.post(reverse("admin:courses_course_export", args=[ours.course.pk])).filename.endswith(".zip")


def test_the_record_keeps_every_delivery_with_the_wording_that_went(worlds, site):
    ours, _ = worlds
    exports.export_quiz(ours.quiz, "csv", by=ours.instructor)
    exports.export_quiz(ours.quiz, "csv", by=ours.assistant)
    events = ours.course.events.order_by("pk")
    assert [(each.deed, each.user) for each in events] == [
        (Deed.PUSH, ours.instructor),
        (Deed.DOWNLOAD, ours.instructor),
        (Deed.DOWNLOAD, ours.assistant),
    ]
    page = reverse("admin:courses_event_change", args=[events[0].pk])
    assert f"Key: ATP{ours.mark}" in site.get(page).text
    assert site.post(page).status_code == site.post(page.replace("change", "delete")).status_code == 403


def test_there_is_one_quota_for_all_courses(site):
    add = reverse("admin:courses_quota_add")
    assert site.post(add, {"questions": 100}).status_code == 302
    assert "quota for all courses already" in site.post(add, {"questions": 5}).text
    assert quotas.quota_of(make_course()).questions == 100


def test_an_administrator_cannot_lock_themselves_out(site):
    owner = accounts.site_owner()
    form = {"name": "Root", "api_tokens-TOTAL_FORMS": 0, "api_tokens-INITIAL_FORMS": 0}
    site.post(reverse("admin:accounts_user_change", args=[owner.pk]), form)
    action = {"action": "delete_selected", "_selected_action": owner.pk, "post": "yes"}
    site.post(reverse("admin:accounts_user_changelist"), action)
    assert (accounts.site_owner(), accounts.site_owner().name) == (owner, "Root")
    assert Event.objects.get(subject=owner).detail == "Changed “Name” and “May start courses” of the account."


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


def test_a_course_is_erased_after_saying_what_goes(worlds, site):
    ours, theirs = worlds
    url = reverse("admin:courses_course_delete", args=[ours.course.pk])
    assert "6 answers that students gave" in site.get(url).text
    site.post(url, {"post": "yes"})
    assert list(Course.objects.all()) == [theirs.course]
