import csv
from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from questions.bank.api import editing, own, review, storing
from questions.bank.models import Decision
from questions.core.errors import UserError
from questions.core.rating.designs import Design
from questions.courses.api import courses, imports
from questions.studies.api import raters, rating, results, sampling, spreadsheet, studies
from questions.studies.models import Rating
from tests import factories, studying
from tests.studying import answers_to, invite, make_study, rated_study


@pytest.fixture
def course(db):
    return studying.make_course()


def stems(study, **filters):
    return [item.subject.stem for item in study.items.filter(**filters)]


def test_a_seed_fixes_the_sample_and_its_order(course):
    first, again, other = (make_study(course, size=3, seed=seed) for seed in (1, 1, 2))
    assert [item.shown for item in first.items.all()] == [item.shown for item in again.items.all()]
    assert set(stems(first)) != set(stems(other))
    assert studies.sample_of(first) == {"authors": 1, "grounded": 3, "t5": 3}
    alone = make_study(course, size=3, seed=1, origins=["t5"])
    assert set(stems(alone)) == set(stems(first, origin="t5"))


def test_origins_are_shuffled_together(course):
    assert {make_study(course, size=1, seed=seed).items.first().origin for seed in range(12)} == {
        "authors",
        "grounded",
        "t5",
    }


def test_edits_and_rejections_do_not_flatter_a_method(db):
    course = factories.make_course()
    instructor = factories.instructor_of(course)
    edited, rejected = factories.make_question(course), factories.make_question(course)
    better = replace(edited.question, stem="A better stem?")
    editing.edit(course, instructor, edited.id, better, based_on=edited.version_id)
    review.decide(course, instructor, [rejected.version_id], Decision.REJECT)
    drawn = stems(make_study(course, origins=["grounded"]))
    assert set(drawn) == {edited.question.stem, rejected.question.stem}


def test_a_sample_can_be_narrowed_to_runs_and_has_no_repeats(course):
    run, question = uuid4(), studying.t5_question("unit")
    storing.store_generated(course, [question, question], job_id=run)
    assert stems(make_study(course, origins=["t5"], runs=[run])) == [question.stem]
    with pytest.raises(UserError, match="chosen runs have no questions made by the grounded method"):
        make_study(course, origins=["grounded"], runs=[run])
    with pytest.raises(UserError, match="chosen runs have no sentences that quadl used"):
        make_study(course, Design.ALIGNMENT, runs=[run])


def test_our_questions_that_came_back_in_an_import_are_not_the_authors(course):
    own.bring_into_review(course)
    assert sampling.available(course, Design.RUBRIC) == {"grounded": 4, "t5": 6, "authors": 1}
    pushed = factories.make_question(course).question
    imports.store_import(course, factories.plain_course(questions=(replace(pushed, id="77"),)), replace=True)
    with pytest.raises(UserError, match="no questions of its own"):
        make_study(course, origins=["authors"])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"origins": []}, "Choose what to sample"),
        ({"origins": ["skipped"]}, "from: grounded, t5, authors"),
        ({"size": 0}, "from 1 to 500"),
        ({"size": 501}, "from 1 to 500"),
        ({"seed": 2**31}, "seed"),
        ({"title": " "}, "title"),
    ],
)
def test_a_study_that_cannot_be_drawn_names_the_cause(course, changes, cause):
    with pytest.raises(UserError, match=cause):
        make_study(course, **changes)
    assert not course.studies.exists()


def test_a_skipped_sentence_has_its_own_prompt(course):
    items = make_study(course, Design.ALIGNMENT).items.all()
    asked = {(item.origin, *(prompt.key for prompt in item.prompts)) for item in items}
    assert asked == {("targets", "span", "suits"), ("skipped", "skip")}


def test_nothing_is_shown_until_the_rating_closes_and_no_rating_changes_after(course):
    study, ann, _ = rated_study(course, closed=False)
    item = study.items.first()
    for peek in (results.report, spreadsheet.as_csv, lambda _: rating.settle(ann, item, answers_to(item, 0))):
        with pytest.raises(UserError, match="closed"):
            peek(study)
    assert results.differences(study) == {}
    studies.close(study)
    with pytest.raises(UserError, match="not saved"):
        rating.rate(ann, item, answers_to(item, 0))
    assert results.differences(study) == {1: False}


def test_a_study_with_no_ratings_stays_open(course):
    with pytest.raises(UserError, match="Nobody has rated"):
        studies.close(make_study(course))


def test_only_a_difference_is_settled_and_only_while_it_stands(course):
    study, ann, bob = rated_study(course, Design.SOUNDNESS)
    disputed, agreed = study.items.all()[:2]
    with pytest.raises(UserError, match="do not differ"):
        rating.settle(ann, agreed, {"sound": ["no"]})
    before = results.report(study)
    rating.settle(bob, disputed, {"sound": ["yes"]})
    after = results.report(study)
    assert (before.unsettled, after.unsettled, after.agreement) == (1, 0, before.agreement)
    assert after.soundness.by_raters[-1].sound.count == before.soundness.by_raters[-1].sound.count + 1
    raters.remove(study, bob.pk)
    assert results.rated_items(study)[1].final == [{"sound": ["no"]}]


def test_a_link_stops_working_when_replaced_expired_or_its_maker_leaves(course):
    study, instructor = make_study(course), factories.instructor_of(course)
    ann, bob, cy = (invite(study, name) for name in ("Ann", "Bob", "Cy"))
    _, renewed = raters.renew_link(study, ann.pk, by=instructor)
    study.raters.filter(pk=bob.pk).update(expires_at=timezone.now() - timedelta(seconds=1))
    assert (raters.rater_behind(renewed), raters.rater_behind(cy.token)) == (ann, cy)
    for spent in (ann.token, bob.token):
        with pytest.raises(UserError, match="replaced, withdrawn or has expired"):
            raters.rater_behind(spent)
    instructor.memberships.all().delete()
    with pytest.raises(UserError):
        raters.rater_behind(cy.token)


def test_raters_are_told_apart_and_limited(course):
    study, instructor = make_study(course), factories.instructor_of(course)
    invite(study, str(instructor))
    assert raters.rater_behind(raters.join(study, instructor)) == raters.rater_behind(
        raters.join(study, instructor)
    )
    assert len(set(results.rater_names(study).values())) == 2
    with pytest.raises(UserError, match="a rater already"):
        invite(study, f" {instructor} ")
    for number in range(8):
        invite(study, f"Rater {number}")
    with pytest.raises(UserError, match="at most 10"):
        invite(study, "One more")


def read_csv(study):
    return list(csv.DictReader(spreadsheet.as_csv(study).read().decode("utf-8-sig").splitlines()))


def test_the_csv_has_every_answer_and_runs_no_formula(course):
    storing.store_generated(course, [studying.t5_question("unit", 0.25, 0.125, stem="=1+1, é?")])
    study = make_study(course, Design.SOUNDNESS)
    item, ann, bob = study.items.get(soundness=0.25), invite(study, "=Ann"), invite(study, "Bob")
    rating.rate(ann, item, {"sound": ["yes"]}, "@note")
    rating.rate(bob, item, {"sound": ["no"]})
    studies.close(study)
    assert read_csv(study)[item.number - 1]["outcome: sound"] == "tie"
    rating.settle(ann, item, {"sound": ["yes"]})
    rows = read_csv(study)
    expected = {
        "origin": "t5",
        "stem": "'=1+1, é?",
        "header level": "unit",
        "information": "0.125",
        "classifier: sound": "no",
        "rater =Ann: sound": "yes",
        "rater =Ann: note": "'@note",
        "rater Bob: sound": "no",
        "settled: sound": "yes",
        "outcome: sound": "yes",
    }
    assert expected.items() <= rows.pop(item.number - 1).items()
    assert [row["outcome: sound"] for row in rows] == [""] * 11


def test_the_csv_of_the_other_designs(course):
    second = read_csv(rated_study(course)[0])[1]
    assert (second["rater Ann: serious"], second["outcome: usable"]) == ("none", "yes")
    rows = read_csv(rated_study(course, Design.ALIGNMENT)[0])
    assert {(row["origin"], row["answer"], row["model"], bool(row["outcome: skip"])) for row in rows} == {
        ("targets", "cell", "bert (stand-in)", False),
        ("skipped", "", "bert (stand-in)", True),
    }


def test_a_study_goes_with_its_course(course):
    rated_study(course)
    courses.delete_course(course)
    assert not Rating.objects.exists()
