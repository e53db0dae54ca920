from dataclasses import replace

import pytest

from questions.core.course import Passage
from questions.core.order import Order
from questions.core.question import Kind, Level
from workers.generation.mix import now_and_later
from workers.generation.work import Assignment, Form, Target

TERM, WHY = Target(Form.TERM, "a"), Target(Form.OPEN, "b")
BOTH = Assignment(Passage("s", (), "a b"), 2, (TERM, WHY))
ENOUGH_OPEN = [Kind.OPEN] * 4


def test_a_kind_that_has_its_share_waits_for_the_end_of_the_plan():
    [now], [later] = now_and_later([BOTH], Order(10), ENOUGH_OPEN)
    assert (now.targets, now.wanted, later.targets, later.wanted) == ((TERM,), 1, (WHY,), 1)
    assert now_and_later([later], Order(10), ENOUGH_OPEN) == ([later], [])


def test_one_batch_does_not_go_far_past_a_share():
    now, later = now_and_later([replace(BOTH, targets=(WHY,), wanted=1)] * 9, Order(10), ENOUGH_OPEN[1:])
    assert (len(now), len(later)) == (4, 5)


@pytest.mark.parametrize("wish", [{"kinds": (Kind.OPEN, Kind.CHOICE)}, {"level": Level.UNDERSTAND}])
def test_an_instructors_own_choice_of_kinds_or_level_has_no_shares(wish):
    assert now_and_later([BOTH], Order(10, **wish), ENOUGH_OPEN) == ([BOTH], [])
