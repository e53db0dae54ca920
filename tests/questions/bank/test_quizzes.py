from dataclasses import replace

import pytest

from questions.bank.api import editing, quizzes, review
from questions.bank.models import Decision
from questions.core.errors import UserError
from tests.factories import PLANTS, instructor_of, make_course, make_question, make_quiz

pytestmark = pytest.mark.django_db


@pytest.fixture
def course():
    return make_course()


def ids(quiz):
    return [item.question_id for item in quizzes.approved_items(quiz)]


def is_current(quiz):
    return quizzes.summaries([quiz])[0].copies[0].current


def test_each_module_gets_a_quiz_of_its_approved_questions(course):
    plants, cells = make_question(course, passage=PLANTS, approved=True), make_question(course, approved=True)
    make_question(course)
    assert quizzes.unplaced_count(course) == 2
    made = [(quiz.title, ids(quiz)) for quiz in quizzes.make_module_quizzes(course)]
    assert made == [("Practice: Cells", [cells.id]), ("Practice: Plants", [plants.id])]
    assert (quizzes.unplaced_count(course), quizzes.make_module_quizzes(course)) == (0, [])


def test_making_them_again_adds_new_questions_but_not_one_taken_out_by_hand(course):
    kept, unwanted = make_question(course, approved=True), make_question(course, approved=True)
    [quiz] = quizzes.make_module_quizzes(course)
    quizzes.remove_question(quiz, unwanted.id)
    new = make_question(course, approved=True)
    assert quizzes.make_module_quizzes(course) == [quiz]
    assert ids(quiz) == [kept.id, new.id]


def test_with_nothing_approved_there_is_nothing_to_make(course):
    with pytest.raises(UserError, match="Approve some first"):
        quizzes.make_module_quizzes(course)


def test_only_this_courses_approved_questions_go_in(course):
    for entry in (make_question(course), make_question(make_course(), approved=True)):
        with pytest.raises(UserError, match="Only this course's approved"):
            make_quiz(course, [entry])
    assert not course.quizzes.exists()


def test_questions_keep_the_order_given_and_can_be_moved(course):
    a, b, c = (make_question(course, approved=True) for _ in range(3))
    quiz = make_quiz(course, [c, a, c])
    quizzes.add_questions(quiz, [b.id, a.id])
    assert ids(quiz) == [c.id, a.id, b.id]
    quizzes.move_question(quiz, b.id, 0)
    quizzes.move_question(quiz, c.id, 99)
    assert ids(quiz) == [b.id, a.id, c.id]


def test_a_rejected_question_is_withheld_and_comes_back_in_its_place(course):
    quiz = make_quiz(course)
    before = ids(quiz)
    review.decide(course, instructor_of(course), [quizzes.items(quiz)[1].version.pk], Decision.REJECT)
    assert (ids(quiz), quizzes.summaries([quiz])[0].size) == ([before[0], *before[2:]], 3)
    review.undo(course, instructor_of(course))
    assert ids(quiz) == before


def edit(quiz, item, approve):
    draft = replace(item.question, stem="Reworded?")
    editing.edit(
        quiz.course,
        instructor_of(quiz.course),
        item.question_id,
        draft,
        based_on=item.version.pk,
        approve=approve,
    )


@pytest.mark.parametrize(
    ("change", "current"),
    [
        (lambda quiz, item: edit(quiz, item, approve=False), True),
        (lambda quiz, item: edit(quiz, item, approve=True), False),
        (lambda quiz, item: quizzes.rename_quiz(quiz, "Another title"), False),
        (lambda quiz, item: quizzes.move_question(quiz, item.question_id, 2), False),
        (lambda quiz, item: quizzes.remove_question(quiz, item.question_id), False),
    ],
    ids=["edit waiting", "edit approved", "renamed", "reordered", "shortened"],
)
def test_a_copy_is_current_while_it_is_what_would_be_sent(course, change, current):
    quiz = make_quiz(course)
    sent = quizzes.approved_items(quiz)
    quizzes.record_delivery(quiz, sent, destination="somewhere", label="Somewhere", by=None)
    assert is_current(quiz)
    change(quiz, sent[0])
    assert is_current(quiz) == current
