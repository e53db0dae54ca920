"""Pushes to a quiz that has had a life in Canvas: edited, published, taken, deleted or copied."""

from copy import deepcopy
from zipfile import ZipFile

import pytest
from lxml import etree

from lti.canvas.models import EngineName
from questions.bank.api import exports, quizzes
from questions.jobs.api import State
from tests.factories import make_quiz
from tests.lti.canvas import edits


@pytest.fixture
def quiz(school, engine):
    quiz = edits.choice_quiz(school.course)
    school.push(quiz, engine=engine)
    return quiz


def duplicate_first(made):
    made.questions.insert(1, deepcopy(made.questions[0]) | {"id": 7})


def change_the_key(made):
    first = made.questions[0]
    if "entry" in first:
        first["entry"]["scoring_data"]["value"] = first["entry"]["interaction_data"]["choices"][0]["id"]
    else:
        first["answers"][0]["weight"], first["answers"][1]["weight"] = 100, 0


def add_a_comment(made):
    first = made.questions[0]
    if "entry" in first:
        first["entry"]["feedback"]["correct"] = "<p>Well done</p>"
    else:
        first["correct_comments"] = "Well done"


EDITS_IN_CANVAS = {
    "stem": lambda made: made.edit_stem(0, "<p>The teacher's words</p>"),
    "picture": lambda made: made.edit_stem(0, f'<p>{made.stems()[0]}<img src="/files/1"></p>'),
    "key": change_the_key,
    "comment": add_a_comment,
    "deleted": lambda made: made.questions.pop(0),
    "order": lambda made: made.questions.reverse(),
    "title": lambda made: made.settings.update(title="The teacher's title"),
}


@pytest.mark.parametrize("edit", EDITS_IN_CANVAS)
def test_an_edit_in_canvas_is_kept_until_the_instructor_says_otherwise(school, quiz, edit):
    made = school.remote.only_quiz()
    EDITS_IN_CANVAS[edit](made)
    edited = deepcopy(made)

    for _ in range(2):
        assert "Changes made in Canvas that were kept: 1." in school.push(quiz).message
        assert made == edited

    [change] = school.preview(quiz).changes
    school.push(quiz, overwrite=(change.conflict,))
    assert (made.settings["title"], made.stems()) == (quiz.title, edits.stems(quiz))
    assert school.preview(quiz).changes == []


def test_leave_to_overwrite_one_edit_does_not_cover_a_later_one(school, quiz):
    made = school.remote.only_quiz()
    made.edit_stem(0, "<p>First thoughts</p>")
    [change] = school.preview(quiz).changes
    made.edit_stem(0, "<p>Second thoughts</p>")

    school.push(quiz, overwrite=(change.conflict,))

    assert made.stems()[0] == "Second thoughts"
    assert school.status(quiz).standing == "not current"


def test_a_question_edited_in_canvas_is_not_removed_unasked(school, quiz):
    school.remote.only_quiz().edit_stem(0, "<p>The teacher's words</p>")
    edits.remove(quiz, 0)

    school.push(quiz)

    assert school.remote.only_quiz().stems() == ["The teacher's words", *edits.stems(quiz)]


def test_the_teacher_s_own_questions_points_and_settings_are_left_alone(school, quiz):
    made = school.remote.only_quiz()
    duplicate_first(made)
    made.edit_stem(1, "<p>The teacher's own</p>")
    made.questions[0]["points_possible"] = 5
    made.settings |= {
        "description": "Mine",
        "instructions": "Mine",
        "quiz_type": "assignment",
        "omit_from_final_grade": False,
    }
    school.remote.module("Cells").items.clear()
    edits.reword(quiz, 0, "Which one makes ATP?")
    edits.move(quiz, 0, 2)

    school.push(quiz)

    first, second, third = edits.stems(quiz)
    assert school.remote.only_quiz().stems() == [first, "The teacher's own", second, third]
    assert (made.questions[3]["points_possible"], made.graded) == (5, True)
    assert school.remote.module("Cells").items == []


def test_questions_that_the_teacher_has_grouped_stay_grouped(school):
    quiz = edits.choice_quiz(school.course)
    school.push(quiz)
    grouped = school.remote.only_quiz().questions[0]
    grouped["quiz_group_id"] = 5
    edits.reword(quiz, 0, "Which one makes ATP?")
    edits.move(quiz, 2, 0)

    school.push(quiz)

    assert (grouped["quiz_group_id"], grouped["question_text"]) == (5, "<p>Which one makes ATP?</p>")
    assert (school.preview(quiz).changes, school.status(quiz).standing) == ([], "current")


def test_canvas_s_editor_rewriting_the_html_is_no_edit(school, quiz):
    made = school.remote.only_quiz()
    made.edit_stem(0, f'<div class="x">\n<p><span>{made.stems()[0].replace(" ", "&nbsp;")}</span></p></div>')

    assert school.preview(quiz).changes == []


def test_a_published_quiz_changes_only_when_asked_and_then_reaches_students(school, quiz):
    made, before = school.remote.only_quiz(), edits.stems(quiz)
    made.set_published(True)
    edits.add(quiz)

    assert "is published, so it was left as it is" in school.push(quiz).message
    assert made.stems() == made.stems_for_students() == before

    school.push(quiz, change_published=True)
    assert made.stems_for_students() == edits.stems(quiz)


def test_a_taken_quiz_changes_only_when_asked_and_says_what_to_press(school, quiz, engine):
    made, before = school.remote.only_quiz(), edits.stems(quiz)
    made.set_published(True)
    made.taken = True
    edits.add(quiz)

    assert school.push(quiz, change_published=True).message.startswith("Students have taken")
    assert made.stems() == before

    job = school.push(quiz, change_taken=True)
    if engine == EngineName.CLASSIC:
        assert "press Edit, and then Save" in job.message
        assert "press Edit, and then Save" in school.status(quiz).advice
        made.press_save()
    assert made.stems_for_students() == edits.stems(quiz)


def test_a_taken_quiz_can_be_left_and_followed_by_a_new_one(school, quiz, engine):
    old = school.remote.only_quiz()
    old.set_published(True)
    old.taken = True
    untouched = deepcopy(old)
    edits.add(quiz)

    for _ in range(2):
        assert school.push(quiz, engine=engine, instead_of=old.id).state == State.DONE
    edits.add(quiz)
    school.push(quiz)

    _, new = school.remote.quizzes.values()
    assert (old, new.stems()) == (untouched, edits.stems(quiz))


def test_a_quiz_deleted_in_canvas_is_said_to_be_and_is_made_afresh(school, quiz):
    school.remote.quizzes.clear()

    assert school.preview(quiz).was_deleted
    school.push(quiz)
    assert school.remote.only_quiz().stems() == edits.stems(quiz)


def test_after_a_course_copy_the_copied_quiz_is_adopted(school, quiz):
    last_term = school.remote
    copy = school.canvas.copy_course(last_term)
    edits.reword(quiz, 0, "Which one makes ATP?")
    edits.move(quiz, 0, 1)
    edits.remove(quiz, 2)
    quizzes.rename_quiz(quiz, "Cells, again")
    school.push(quiz)
    edits.add(quiz)
    untouched = deepcopy(last_term.quizzes)
    school.move_to(copy)

    plan = school.preview(quiz)
    school.push(quiz)

    assert plan.is_adopted
    assert copy.only_quiz().stems() == edits.stems(quiz)
    assert copy.only_quiz().settings["title"] == "Cells, again"
    assert len(copy.module("Cells").items) == 1
    assert last_term.quizzes == untouched


@pytest.mark.parametrize("edit", ["stem", "order", "title"])
def test_an_edit_that_came_with_a_course_copy_is_kept(school, quiz, edit):
    EDITS_IN_CANVAS[edit](school.remote.only_quiz())
    school.move_to(school.canvas.copy_course(school.remote))
    copied = deepcopy(school.remote.only_quiz())

    for _ in range(2):
        assert school.push(quiz).state == State.DONE

    assert school.remote.only_quiz() == copied


def test_a_quiz_imported_from_our_file_is_adopted(school):
    quiz = edits.choice_quiz(school.course)
    with ZipFile(exports.export_quiz(quiz, "qti", by=school.user).file) as archive:
        [meta] = [archive.read(name) for name in archive.namelist() if name.endswith("assessment_meta.xml")]
    settings = {
        name: etree.fromstring(meta).findtext(f"{{*}}{name}")
        for name in ("title", "description", "quiz_type")
    }
    school.remote.add_quiz("classic", settings)

    school.push(quiz)

    assert school.remote.only_quiz().stems() == edits.stems(quiz)


def test_two_quizzes_with_one_title_are_told_apart(school, quiz):
    other = make_quiz(school.course, title=quiz.title)

    school.push(other)

    assert [len(made.questions) for made in school.remote.quizzes.values()] == [3, 4]
