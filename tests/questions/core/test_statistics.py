import pytest

from questions.core.statistics import Response, Suspicion, analyse

ITEM = 99


def with_background(options):
    """A student's number is how many other items they got right. The key is "key"."""
    students = range(len(options))
    background = [Response(student, item, item < student) for student in students for item in students]
    given = [Response(student, ITEM, option == "key", option) for student, option in enumerate(options)]
    return analyse(background + given)[ITEM]


@pytest.mark.parametrize(("students", "difficulty"), [(9, None), (10, 0.9), (19, 18 / 19)])
def test_too_few_answers_give_no_figure(students, difficulty):
    found = with_background(["other"] + ["key"] * (students - 1))
    assert (found.answers, found.difficulty, found.discrimination) == (students, difficulty, None)


def test_discrimination_is_the_correlation_with_the_other_items():
    found = with_background(["other"] * 10 + ["key"] * 10)
    assert found.discrimination == pytest.approx(5 / (399 / 12) ** 0.5)
    assert (found.difficulty, found.chosen, found.chosen_by_strong) == (
        0.5,
        {"key": 10, "other": 10},
        {"key": 10},
    )
    assert found.suspicion is None


def test_an_item_that_everyone_gets_right_has_no_discrimination():
    assert with_background(["key"] * 20).discrimination is None


def test_a_key_that_strong_students_avoid_is_suspect():
    found = with_background(["key", "other"] * 5 + ["rival"] * 10)
    assert found.suspicion == Suspicion("rival", strong=10, chose_rival=10, chose_key=0)
    assert found.discrimination < 0


@pytest.mark.parametrize(("chose_rival", "is_suspect"), [(7, False), (8, True)])
def test_the_lead_needed_among_ten_strong_students(chose_rival, is_suspect):
    found = with_background(["key"] * (20 - chose_rival) + ["rival"] * chose_rival)
    assert bool(found.suspicion) == is_suspect


def test_a_hard_item_that_only_the_strongest_get_right_is_not_suspect():
    assert with_background(["lure"] * 36 + ["key"] * 4).suspicion is None


def test_not_knowing_is_no_rival():
    assert with_background(["key"] * 5 + [""] * 15).suspicion is None


def test_students_who_answered_little_else_have_no_strength():
    found = analyse(Response(student, ITEM, False, "rival") for student in range(50))[ITEM]
    assert (found.difficulty, found.discrimination, found.suspicion) == (0, None, None)
