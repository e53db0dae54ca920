import pytest
from drf_spectacular.generators import EndpointEnumerator

from questions.core.rating.designs import Design
from questions.courses.models import Role
from questions.studies.api import raters, rating
from tests import studying
from tests.factories import instructor_of, make_course, make_member


@pytest.fixture
def course(db):
    return studying.make_course()


def test_from_the_sample_to_the_report(course, client_for):
    client, base = client_for(instructor_of(course)), f"/api/courses/{course.pk}/studies/"
    assert client.get(f"{base}origins/").json()["designs"]["alignment"] == {"targets": 2, "skipped": 1}
    study = client.post(base, {"title": "Spring", "design": "alignment", "origins": ["skipped"]}).json()
    assert (study["size"], client.get(base).json()["results"]) == (1, [study])
    one = f"{base}{study['id']}/"
    invited = client.post(f"{one}raters/", {"name": "Ann"}).json()
    link = client.post(f"{one}raters/{invited['id']}/link/").json()
    assert client.get(link["url"]).status_code == 200
    rater = raters.rater_behind(link["secret"])
    rating.rate(rater, rating.item_for(rater, 1), {"skip": ["not_accepted"]})
    assert [(each["name"], each["rated"]) for each in client.get(f"{one}raters/").json()["results"]] == [
        ("Ann", 1)
    ]
    assert "hidden until the rating is closed" in client.get(f"{one}report/").json()["detail"]
    assert client.post(f"{one}close/").json()["closed_at"] == client.get(one).json()["closed_at"] is not None
    assert client.get(f"{one}report/").json()["votes"][0]["outcomes"]["not_accepted"] == 1
    assert b"Read on." in client.get(f"{one}ratings/").getvalue()
    assert client.delete(f"{one}raters/{rater.pk}/").status_code == client.delete(one).status_code == 204
    assert not course.studies.exists()


def test_the_reports_of_the_other_designs(course, client_for):
    client = client_for(instructor_of(course))
    rubric, soundness = (
        client.get(
            f"/api/courses/{course.pk}/studies/{studying.rated_study(course, design)[0].pk}/report/"
        ).json()
        for design in (Design.RUBRIC, Design.SOUNDNESS)
    )
    assert (rubric["rubric"]["t5"]["usable"]["total"], rubric["soundness"]) == (6, None)
    assert [each["total"] for each in soundness["soundness"]["by_classifier"]] == [2, 2, 2, 10]


def test_every_endpoint_refuses_the_wrong_role_and_the_wrong_course(course, client_for):
    study, ann, _ = studying.rated_study(course)
    other = make_course()
    assistant, outsider = client_for(make_member(course, Role.ASSISTANT)), client_for(instructor_of(other))
    endpoints = [each for each in EndpointEnumerator().get_api_endpoints() if "/studies/" in each[0]]
    assert len(endpoints) == 12
    for path, _, method, _ in endpoints:
        ours, theirs = (
            path.format(course_id=it.pk, study_id=study.pk, rater_id=ann.pk) for it in (course, other)
        )
        assert assistant.generic(method, ours).status_code == 403
        assert outsider.generic(method, ours).status_code == 404
        if "study_id" in path:
            assert outsider.generic(method, theirs).status_code == 404
