from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from questions.core.mastery import Card, Knowledge, Try, chance_of_guessing, updated
from questions.core.question import Kind

MONDAY = date(2030, 3, 4)
TUESDAY, WEDNESDAY, THURSDAY = (MONDAY + timedelta(days=days) for days in (1, 2, 3))
CARDS = {number: Card(number, "ab"[number // 5], 0.25) for number in range(10)}


def knowing(*tries):
    return Knowledge(CARDS, [Try(*each) for each in tries])


def next_id(knowledge, day, **options):
    card = knowledge.next_card(list(CARDS.values()), day, Random(0), **options)
    return card and card.id


def test_the_update_is_bayes_rule_followed_by_learning():
    assert updated(0.25, correct=True, guess=0.25) == pytest.approx(17 / 32 + 15 / 32 * 0.2)
    assert updated(0.25, correct=False, guess=0.25) == pytest.approx(1 / 16 + 15 / 16 * 0.2)


def test_a_question_that_is_easier_to_guess_says_less():
    kinds = [(Kind.CHOICE, 2), (Kind.OPEN, 0), (Kind.CHOICE, 4), (Kind.MATCHING, 3), (Kind.CLOZE, 0)]
    assert [chance_of_guessing(*each) for each in kinds] == [0.5, 0.4, 0.25, 1 / 6, 0.1]


def test_three_questions_show_mastery_and_one_repeated_does_not():
    assert knowing(*((card, True, MONDAY) for card in range(3))).has_mastered("a")
    assert not knowing(*[(0, True, MONDAY)] * 20).has_mastered("a")


def test_goals_take_turns_and_a_mastered_one_rests():
    assert next_id(knowing((0, False, MONDAY)), MONDAY) >= 5
    mastered = knowing(*((card, True, MONDAY) for card in (0, 1, 2, 5, 6, 7)))
    assert next_id(mastered, MONDAY) is None
    assert next_id(mastered, MONDAY, beyond_mastery=True) in (3, 4, 8, 9)


def test_a_missed_question_comes_back_first_once_it_has_rested():
    knowledge = knowing(*((card, card != 3, MONDAY) for card in (3, 0, 1, 2, 4)))
    assert next_id(knowledge, WEDNESDAY) >= 5
    assert next_id(knowledge, THURSDAY) == 3


def test_a_goal_with_no_rested_question_waits_unless_the_student_goes_on():
    knowledge = knowing(*((card, card >= 5, MONDAY) for card in CARDS))
    assert next_id(knowledge, MONDAY, beyond_mastery=True) is None
    assert next_id(knowledge, TUESDAY) is None
    assert next_id(knowledge, TUESDAY, beyond_mastery=True) == 0


def test_revision_favours_the_goal_with_recent_misses_and_leaves_none_out():
    cards = {number: Card(number, "abc"[number % 3], 0.25) for number in range(300)}
    knowledge, asked = Knowledge(cards, [Try(number, True, MONDAY) for number in range(60)]), Counter()
    for _ in range(40):
        card = knowledge.next_card(list(cards.values()), MONDAY, Random(0), beyond_mastery=True)
        asked[card.goal] += 1
        knowledge.add(card, Try(card.id, card.goal != "c" or asked["c"] % 3 > 0, MONDAY))
        assert all(map(knowledge.has_mastered, "abc"))
    assert asked["c"] > 1.3 * max(asked["a"], asked["b"])
    assert min(asked.values()) >= 8


def test_tries_at_withdrawn_questions_are_ignored():
    assert not knowing((99, True, MONDAY)).has_started("a")
