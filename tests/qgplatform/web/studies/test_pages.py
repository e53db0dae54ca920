"""The pages of a study, for its instructor, its raters, and everyone who must not have them."""

import subprocess
import sys

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from qgplatform.web.studies import urls
from questions.accounts import api as accounts
from questions.bank.api import storing
from questions.core.order import Order
from questions.core.rating.designs import Design
from questions.courses.models import Deed, Role
from questions.jobs import api as jobs
from tests import factories, studying
from tests.qgplatform.web.reading import find, secret, words
from tests.studying import answers_to, invite, make_study, rated_study


@pytest.fixture
def course(db):
    return studying.make_course()


def at(name, study, *more):
    return reverse(f"studies:{name}", args=[study.course_id, study.pk, *more])


def for_rater(name, rater, *more):
    return reverse(f"studies:{name}", args=[rater.token, *more])


def test_from_the_sample_to_the_report(client, course, instructor):
    start = reverse("studies:start", args=[course.pk]) + "?design=soundness"
    assert find(client.get(start), "//input[@name='origin'][@checked]/@value") == ["grounded", "t5"]
    form = {"title": "Spring", "origin": "t5", "size": 2, "seed": 3}
    home = client.post(start, form).url
    guest = Client()
    links = {guest: secret(client.post(home, {"name": "Ann"})), client: client.post(f"{home}rate/").url}
    for (browser, link), verdicts in zip(links.items(), [("yes", "no"), ("yes", "yes")], strict=True):
        assert browser.post(f"{link}1/", {"sound": verdicts[0]}).url.endswith("/2/")
        assert "You have rated every item" in words(
            browser.post(f"{link}2/", {"sound": verdicts[1]}, follow=True)
        )
    assert "Ann rated 2 of 2" in words(client.get(home))
    assert client.get(f"{home}report/").status_code == 400
    assert "0 of 1 difference is settled" in words(client.post(f"{home}close/", follow=True))
    assert "differ on 1 item" in words(guest.get(f"{links[guest]}1/", follow=True))
    assert "nothing left to settle" in words(
        guest.post(f"{links[guest]}2/settle/", {"sound": "no"}, follow=True)
    )
    report = client.get(f"{home}report/")
    assert words(report, "//*[@aria-label='Sound, by origin']//tbody//tr/*").startswith("T5 2 50% (1)")
    assert words(report, "//*[@aria-label='Agreement between raters']//td") == "50% 0.000, poor"
    assert client.get(f"{home}ratings.csv").getvalue().count(b"\n") == 3


def test_a_refused_form_keeps_what_was_chosen(client, course, instructor):
    runs = [jobs.start_generation(course, instructor, Order(count)) for count in (1, 2)]
    for run in runs:
        storing.store_generated(course, [factories.plain_question()], job_id=run.pk)
    form = {"title": "Spring", "origin": "t5", "size": 2, "seed": 3, "run": runs[0].pk}
    page = client.post(reverse("studies:start", args=[course.pk]), form)
    assert "The chosen runs have no questions made by the t5 method." in words(page)
    assert find(page, "//input[@checked]/@value") == ["t5", str(runs[0].pk)]
    ann = invite(make_study(course), "Ann")
    page = client.post(for_rater("rate", ann, 1), {"serious": "trivia", "note": "Hm."})
    assert (page.status_code, find(page, "//input[@checked]/@value")) == (422, ["trivia"])
    assert words(page, "//textarea") == "Hm."


@pytest.mark.parametrize("design", list(Design))
def test_a_rater_sees_neither_origins_nor_the_others_answers(client, course, design):
    study, _, _ = rated_study(course, design, closed=False)
    cy = invite(study, "Cy")
    for item in study.items.all():
        page = client.get(for_rater("rate", cy, item.number))
        shown = words(page, "//body").lower()
        assert [
            each for each in (item.origin, "test/model", "stand-in", "ann’s", "ann's") if each in shown
        ] == []
        assert find(page, "//input[@checked]") == []
    assert client.get(for_rater("settle", cy, 1)).status_code == 400


def test_the_answer_is_marked_where_it_stands(client, course):
    study = make_study(course, Design.ALIGNMENT)
    number = study.items.get(shown__stem="What grows?").number
    page = client.get(for_rater("rate", invite(study, "Ann"), number))
    assert "A cell divides, and each <mark>cell</mark> grows." in page.text


def test_settling_shows_who_chose_what_and_starts_from_common_ground(client, course):
    _, ann, _ = rated_study(course)
    page = client.get(for_rater("settle", ann, 1))
    assert words(page, "//label[input/@value='no_context']//*[contains(@class, 'badge')]") == "Ann"
    assert "Ann's thought" in words(page)
    assert find(page, "//input[@checked]") == []


def test_a_raters_link_gives_nothing_else(client, course):
    study, ann, _ = rated_study(course)
    assert client.get(for_rater("overview", ann)).status_code == 200
    for page in (at("report", study), reverse("web:questions", args=[course.pk])):
        assert client.get(page).url.startswith(reverse("web:sign-in"))
    assert client.get(for_rater("settle", ann, 99)).status_code == 404
    ann.token = "wrong"
    assert "Ask the instructor for a new one" in words(client.get(for_rater("overview", ann)))


def test_only_the_courses_instructors_reach_its_studies(client, course):
    study, ann, _ = rated_study(course)
    other = factories.make_course()
    pages = [at(each.name, study, *[ann.pk] * len(each.pattern.converters)) for each in urls.study_pages]
    lists = [reverse(f"studies:{name}", args=[course.pk]) for name in ("list", "start")]
    refused = [
        (factories.make_member(course, Role.ASSISTANT), pages + lists, 403),
        (factories.make_member(course, Role.STUDENT), pages + lists, 403),
        (factories.instructor_of(other), pages + lists, 404),
        (
            factories.instructor_of(other),
            [each.replace(str(course.pk), str(other.pk)) for each in pages],
            404,
        ),
    ]
    for user, addresses, status in refused:
        client.force_login(user)
        assert {client.post(address).status_code for address in addresses} == {status}


def test_an_instructor_replaces_a_link_removes_a_rater_and_deletes_the_study(client, course, instructor):
    study, ann, bob = rated_study(course, closed=False)
    assert "You are rating as Ann" in words(client.get(secret(client.post(at("renew-link", study, ann.pk)))))
    assert "Bob" not in words(client.post(at("remove-rater", study, bob.pk), follow=True))
    assert "“Autumn check” is deleted" in words(client.post(at("delete", study), follow=True))
    assert not course.studies.exists()


def test_no_page_makes_more_queries_for_a_larger_study(client, course, instructor):
    def queries():
        study, ann, _ = rated_study(course)
        open_study = make_study(course)
        cy = invite(open_study, "Cy")
        with CaptureQueriesContext(connection) as made:
            for name in ("list", "start"):
                client.get(reverse(f"studies:{name}", args=[course.pk]))
            for name in ("study", "report", "csv"):
                client.get(at(name, study))
            client.get(for_rater("settle", ann, 1))
            client.post(for_rater("rate", cy, 1), answers_to(open_study.items.first(), 0), follow=True)
        return len(made)

    before = queries()
    storing.store_generated(course, [factories.plain_question() for _ in range(5)])
    assert queries() == before


def test_the_site_starts_without_scipy_or_scikit_learn():
    program = (
        "import django, sys; django.setup(); import qgplatform.urls, qgplatform.web.templatetags.studies;"
        "print({'scipy', 'sklearn'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_an_administrator_erases_a_rater_and_a_study(client, course):
    study, ann, bob = rated_study(course)
    client.force_login(accounts.site_owner())
    assert words(client.get(reverse("admin:studies_study_changelist")), "//td[@class='field-size']") == "11"
    client.post(reverse("admin:studies_rater_delete", args=[ann.pk]), {"post": "yes"})
    assert list(study.raters.all()) == [bob]
    client.post(reverse("admin:studies_study_delete", args=[study.pk]), {"post": "yes"})
    assert (course.studies.count(), course.events.filter(deed=Deed.ERASE).count()) == (0, 2)
