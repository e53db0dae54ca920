"""The statistics of a study, held against the papers' own figures and against sums done by hand."""

from math import sqrt
from random import Random

import pytest

from questions.core.errors import UserError
from questions.core.question import Kind, Scores, Source
from questions.core.rating import designs
from questions.core.rating.designs import ACCEPTED, NO, NONSENSICAL, NOT_ACCEPTED, YES, Design, Rated
from questions.core.rating.report import report_on
from questions.core.rating.sheet import blind, comparable
from tests.factories import CELLS, PLANTS, plain_question


def said(key, *values):
    return {f"rater {number}": {key: [value]} for number, value in enumerate(values)}


def judged(count, sound, **hidden):
    return [Rated("t5", said("sound", sound, sound), **hidden)] * count


def soundness_of(items):
    return report_on(Design.SOUNDNESS, items).soundness


def found(*serious, blemishes=(), level="remember"):
    return {"serious": list(serious), "blemishes": list(blemishes), "level": [level]}


def test_the_t5_papers_confusion_matrix():
    result = soundness_of(
        judged(36, NO, soundness=0.1)
        + judged(16, YES, soundness=0.49)
        + judged(52, NO, soundness=0.5)
        + judged(99, YES, soundness=0.9)
    )
    matrix = result.confusion
    assert (matrix.neither, matrix.raters_only, matrix.classifier_only, matrix.both) == (36, 16, 52, 99)
    assert (round(100 * matrix.agreement, 2), round(matrix.kappa, 2)) == (66.5, 0.28)
    assert (result.by_origin["t5"].count, round(100 * result.by_origin["t5"].value, 1)) == (115, 56.7)
    assert (result.by_classifier[0].sound.count, result.by_classifier[0].total) == (151, 203)


def with_scores(count, sound, level, mean, deviation):
    """Questions whose information scores have exactly this mean and standard deviation."""
    steps = [number - (count - 1) / 2 for number in range(count)]
    unit = deviation / sqrt(sum(step**2 for step in steps) / (count - 1))
    return [judged(1, sound, header_level=level, information=mean + step * unit)[0] for step in steps]


def test_the_t5_papers_header_levels_and_anova():
    # The paper rounds its means of 0.39 and 0.30. These lie within that rounding.
    items = with_scores(35, YES, "topic", 0.3914, 0.14) + with_scores(35, NO, "topic", 0.30, 0.12)
    for level, sound, unsound in [("module", 37, 28), ("unit", 43, 25)]:
        items += with_scores(sound, YES, level, 0.35, 0.1) + with_scores(unsound, NO, level, 0.35, 0.1)
    topic, module, unit, _ = splits = soundness_of(items).by_raters
    assert [(each.header_level, each.sound.count, each.unsound.count) for each in splits] == [
        ("topic", 35, 35),
        ("module", 37, 28),
        ("unit", 43, 25),
        ("all", 115, 88),
    ]
    assert [each.anova.freedom for each in splits] == [68, 63, 66, 201]
    assert (round(topic.anova.f, 2), round(topic.sound.deviation, 2)) == (8.60, 0.14)
    assert topic.anova.p < 0.01 < 0.99 < min(module.anova.p, unit.anova.p)


def test_the_quadl_papers_vote_table():
    ballots = [
        (ACCEPTED, ACCEPTED, NOT_ACCEPTED),
        (ACCEPTED, NOT_ACCEPTED, NONSENSICAL),
        (NOT_ACCEPTED, ACCEPTED, NOT_ACCEPTED),
        (NONSENSICAL, NONSENSICAL, ACCEPTED),
    ]
    counts = {"span": (123, 32, 22, 1), "skip": (43, 25, 90, 6), "suits": (80, 0, 98, 0)}
    items = [
        Rated("quadl", said(key, *ballot))
        for key, column in counts.items()
        for ballot, count in zip(ballots, column, strict=True)
        for _ in range(count)
    ]
    table = report_on(Design.ALIGNMENT, items).votes
    assert [(each.on, *each.outcomes.values(), each.total) for each in table] == [
        ("span", 123, 32, 22, 1, 178),
        ("skip", 43, 25, 90, 6, 164),
        ("sentences", 166, 57, 112, 7, 342),
        ("suits", 80, 0, 98, 0, 178),
    ]


def test_settling_changes_the_outcome_but_neither_the_vote_nor_the_agreement():
    item = Rated("targets", said("span", ACCEPTED, NOT_ACCEPTED), settled={"span": [ACCEPTED]})
    report = report_on(Design.ALIGNMENT, [item])
    assert (report.votes[0].outcomes["tie"], report.settled_votes[0].outcomes[ACCEPTED]) == (1, 1)
    assert (report.differences, report.unsettled, report.agreement[0].agreement) == (1, 0, 0)


def test_two_raters_agreement_and_kappa():
    cells = {(YES, YES): 20, (YES, NO): 5, (NO, YES): 10, (NO, NO): 15}
    items = [Rated("t5", said("sound", *pair)) for pair, count in cells.items() for _ in range(count)]
    report = report_on(Design.SOUNDNESS, items)
    [agreement] = report.agreement
    assert (agreement.agreement, agreement.kappa) == pytest.approx((0.7, 0.4))
    assert (report.unsettled, report.soundness.by_origin["t5"].total) == (15, 35)


def test_more_raters_are_compared_in_pairs_on_what_both_rated():
    ballots = [(YES, YES, NO), (NO, NO, YES), (YES, YES)]
    [agreement] = report_on(
        Design.SOUNDNESS, [Rated("t5", said("sound", *each)) for each in ballots]
    ).agreement
    assert [(pair.items, pair.kappa) for pair in agreement.pairs] == [(3, 1), (2, -1), (2, -1)]
    assert agreement.kappa == pytest.approx(-1 / 3)


@pytest.mark.filterwarnings("error")
def test_what_cannot_be_computed_is_none():
    same = judged(2, YES, soundness=0.9, information=0.5)
    report = report_on(Design.SOUNDNESS, [*same, Rated("t5", {})])
    assert (report.items, report.rated, report.agreement[0].kappa) == (3, 2, None)
    assert report.soundness.confusion.kappa is report.soundness.by_raters[0].anova is None
    assert soundness_of(same + judged(2, NO, information=0.1)).by_raters[0].anova is None
    unscored = soundness_of(judged(2, YES))
    assert (unscored.confusion, unscored.by_classifier, unscored.by_raters[0].sound.mean) == (None, [], None)
    assert report_on(Design.SOUNDNESS, [Rated("t5", said("sound", YES))]).agreement == []


def test_the_rubric_counts_a_question_once_however_many_rate_it():
    items = [
        Rated("grounded", {"a": found(), "b": found(blemishes=["cue"], level="apply")}),
        Rated("grounded", {"a": found("trivia"), "b": found("broken")}, kind=Kind.CLOZE),
        Rated("grounded", {"a": found("wrong_key"), "b": found()}),
        Rated("authors", {"a": found("wrong_key"), "b": found()}, settled=found()),
    ]
    report = report_on(Design.RUBRIC, items)
    ours, theirs = report.rubric["grounded"], report.rubric["authors"]
    assert (report.differences, report.unsettled) == (2, 1)
    assert (ours.usable.count, ours.flawless.count, ours.wrong_key.count, ours.usable.total) == (
        1.5,
        1,
        0.5,
        3,
    )
    assert (ours.beyond_recall.count, ours.faults["cue"], ours.usable_by_kind["cloze"].value) == (0.5, 0.5, 0)
    assert (theirs.usable.value, round(theirs.usable.low, 3)) == (1, 0.207)


@pytest.mark.parametrize("given", [{}, {"sound": ["maybe"]}, {"sound": [YES, NO]}])
def test_a_prompt_takes_exactly_one_of_its_own_answers(given):
    with pytest.raises(UserError, match="pedagogically sound"):
        designs.checked([designs.SOUND], given)


def test_a_blinded_question_keeps_nothing_of_its_origin_and_its_key_moves():
    question = plain_question(flaws=("cue",))
    sheet = [blind(question, Random(seed)) for seed in range(20)]
    first = sheet[0]
    assert (first.id, first.method, first.flaws, first.scores) == ("", "", (), Scores())
    assert first.recipe is first.level is first.objective is None
    assert (first.stem, first.source) == (question.stem, Source(CELLS.path, CELLS.text))
    assert {[option.correct for option in each.options].index(True) for each in sheet} == {0, 1, 2, 3}


def test_an_authors_question_needs_a_key_and_a_passage_to_be_compared():
    asked = {"stem": "What carries water up from the roots?", "source": Source()}
    own = [
        plain_question(Kind.OPEN, **asked, answer="Xylem"),
        plain_question(Kind.OPEN, **asked, answer=""),
        plain_question(Kind.OPEN, stem="When is the exam?", answer="Friday"),
    ]
    assert [(each.id, each.source.passage) for each in comparable(own, [CELLS, PLANTS])] == [
        (own[0].id, PLANTS.text)
    ]
