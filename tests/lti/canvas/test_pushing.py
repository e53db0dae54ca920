"""The first push, and later ones to a quiz that nobody has touched in Canvas."""

import pytest

from lti.canvas import api
from lti.canvas.models import EngineName
from questions.bank.api import quizzes, review
from questions.bank.models import Decision
from questions.core.errors import UserError
from questions.core.question import BLANK, Kind, Option
from questions.jobs.api import State
from tests.factories import make_question, make_quiz
from tests.fakes.canvas.fixtures import finished
from tests.lti.canvas import edits

AWKWARD = r"""Is \(\sigma^2 < 1\) when "a & b" <script>costs</script> $5 or $10, ]]> `x` 🧬 שלום"""


def quiz_of(school, kind, **wording):
    return make_quiz(school.course, [make_question(school.course, kind, approved=True, **wording)])


def test_a_first_push_is_unpublished_ungraded_and_in_the_matching_module(school, engine):
    job = school.push(make_quiz(school.course), engine=engine)

    made = school.remote.only_quiz()
    assert job.message == "“Practice: Cells” is in Biology 101, unpublished."
    assert (made.engine, made.published, made.graded, len(made.questions)) == (engine, False, False, 4)
    assert [content for _, content in school.remote.module("Cells").items] == [made.id]
    assert school.remote.module("Plants").items == []
    assert job.result["url"].endswith(f"/{made.id}")


def test_the_instructor_can_have_it_graded_published_and_elsewhere(school, engine):
    quiz, plants = edits.choice_quiz(school.course), school.remote.module("Plants")

    school.push(quiz, engine=engine, graded=True, publish=True, module=plants.id)

    made = school.remote.only_quiz()
    assert made.graded
    assert made.stems_for_students() == edits.stems(quiz)
    assert (len(plants.items), len(school.remote.module("Cells").items)) == (1, 0)


def test_classic_holds_every_kind_with_its_key_and_feedback(school):
    school.push(make_quiz(school.course))

    choice, cloze, matching, open_question = school.remote.only_quiz().questions
    assert [(each["html"], each["weight"], each["comments_html"]) for each in choice["answers"][:2]] == [
        ("Ribosome", 0, "<p>Ribosomes build proteins.</p>"),
        ("Mitochondrion", 100, "<p>Yes.</p>"),
    ]
    assert choice["neutral_comments_html"] == "<p>Respiration takes place in the mitochondria.</p>"
    assert cloze["question_type"] == "short_answer_question"
    assert [each["text"] for each in cloze["answers"]] == ["ATP", "adenosine triphosphate"]
    assert (matching["answers"][1]["left"], matching["answers"][1]["right"]) == (
        "Ribosome",
        "Builds proteins",
    )
    assert (open_question["question_type"], open_question["points_possible"]) == ("text_only_question", 0)
    assert "</summary><p>Contracting uses" in open_question["question_text"]


def test_new_quizzes_holds_every_kind_with_its_key_and_feedback(school):
    school.push(make_quiz(school.course), engine=EngineName.NEW)

    choice, cloze, matching, open_question = (each["entry"] for each in school.remote.only_quiz().questions)
    ids = {each["item_body"]: each["id"] for each in choice["interaction_data"]["choices"]}
    assert choice["scoring_data"]["value"] == ids["Mitochondrion"]
    assert choice["answer_feedback"][ids["Ribosome"]] == "<p>Ribosomes build proteins.</p>"
    [gap] = cloze["scoring_data"]["value"]
    assert gap["scoring_data"]["value"] == ["ATP", "adenosine triphosphate"]
    assert f'most of the <span id="blank_{gap["id"]}"></span>.' in cloze["item_body"]
    assert "most of the `ATP`." in cloze["scoring_data"]["working_item_body"]
    ribosome = matching["interaction_data"]["questions"][1]
    assert (ribosome["item_body"], matching["scoring_data"]["value"][ribosome["id"]]) == (
        "Ribosome",
        "Builds proteins",
    )
    assert open_question["scoring_algorithm"] == "Equivalence"
    assert "</summary><p>Contracting uses" in open_question["item_body"]


def test_several_keys_stay_several_and_keep_their_feedback(school, engine):
    options = (Option("Ant", feedback="Six legs."), Option("Bat", True), Option("Cat", True))

    job = school.push(quiz_of(school, Kind.CHOICE, options=options), engine=engine)

    [stored] = school.remote.only_quiz().questions
    assert job.state == State.DONE
    assert "Six legs." in str(stored)
    if engine == EngineName.CLASSIC:
        assert stored["question_type"] == "multiple_answers_question"
        assert [each["weight"] for each in stored["answers"]] == [0, 100, 100]
    else:
        keys = [each["id"] for each in stored["entry"]["interaction_data"]["choices"][1:]]
        assert stored["entry"]["scoring_data"]["value"] == keys


def test_awkward_text_stays_text_and_maths_becomes_an_equation(school, engine):
    wordings = {
        Kind.CHOICE: {"options": (Option(AWKWARD, True, AWKWARD), Option("> 5"))},
        Kind.CLOZE: {"stem": rf"{AWKWARD} \(x = {BLANK}\)", "answer": "a<b"},
        Kind.MATCHING: {"pairs": ((AWKWARD, "a & b"), ("<b>", AWKWARD))},
        Kind.OPEN: {"answer": AWKWARD},
    }
    entries = [
        make_question(school.course, kind, approved=True, **{"stem": f"{AWKWARD} {kind}?"} | wording)
        for kind, wording in wordings.items()
    ]
    quiz = make_quiz(school.course, entries)

    assert school.push(quiz, engine=engine).state == State.DONE
    made = school.remote.only_quiz()
    assert all('"a & b" <script>costs</script> $5 or $10, ]]> x 🧬 שלום' in stem for stem in made.stems())
    assert all(r'data-equation-content="\\sigma^2 &lt; 1"' in str(each) for each in made.questions)
    assert school.preview(quiz).changes == []


def test_a_second_push_with_nothing_new_writes_nothing(school, engine):
    quiz = make_quiz(school.course)
    school.push(quiz, engine=engine)
    school.canvas.calls.clear()

    assert school.push(quiz, engine=engine).state == State.DONE
    assert school.canvas.writes() == []


def test_a_second_push_updates_in_place_just_as_previewed(school, engine):
    quiz = edits.choice_quiz(school.course, 4)
    school.push(quiz, engine=engine)
    first_id = school.remote.only_quiz().questions[0]["id"]
    edits.reword(quiz, 0, "Which one makes ATP?")
    edits.remove(quiz, 1)
    edits.add(quiz)
    edits.move(quiz, 0, 3)
    quizzes.rename_quiz(quiz, "Cells, again")
    school.canvas.calls.clear()

    previewed = [(change.action, change.conflict) for change in school.preview(quiz).changes]
    assert previewed == [(action, "") for action in ("rename", "add", "update", "remove", "reorder")]
    assert school.canvas.writes() == []
    school.push(quiz)

    made = school.remote.only_quiz()
    assert (made.settings["title"], made.stems()) == ("Cells, again", edits.stems(quiz))
    assert made.questions[3]["id"] == first_id
    assert len(school.remote.module("Cells").items) == 1


def test_a_rejected_question_is_taken_out(school):
    quiz = edits.choice_quiz(school.course)
    school.push(quiz)
    review.decide(school.course, school.user, [quizzes.items(quiz)[0].version.pk], Decision.REJECT)

    school.push(quiz)

    assert school.remote.only_quiz().stems() == edits.stems(quiz)
    assert len(edits.stems(quiz)) == 2


def test_our_quiz_is_found_among_51_and_read_past_its_first_page(school):
    for number in range(51):
        school.remote.add_quiz("classic", {"title": f"Quiz {number}", "quiz_type": "assignment"})
    quiz = edits.choice_quiz(school.course, 52)
    school.push(quiz)

    plan = school.preview(quiz)

    assert (len(school.remote.quizzes), len(plan.ours), plan.changes) == (52, 52, [])


def test_a_key_that_canvas_changed_fails_the_push_and_is_not_published(school, engine):
    def move_the_key(stored):
        if engine == EngineName.CLASSIC:
            stored["answers"][0]["weight"], stored["answers"][1]["weight"] = 100, 0
        else:
            stored["entry"]["scoring_data"]["value"] = "no such choice"

    quiz = edits.choice_quiz(school.course, 1)
    school.canvas.tamper = move_the_key

    job = school.push(quiz, engine=engine, publish=True)

    assert job.state == State.FAILED
    assert job.message.startswith("Canvas stored “Which organelle makes most")
    assert not school.remote.only_quiz().published
    assert not quizzes.summaries([quiz])[0].copies[0].current

    school.canvas.tamper = lambda stored: None
    assert school.push(quiz).state == State.DONE
    assert school.remote.only_quiz().stems_for_students() == edits.stems(quiz)


def test_feedback_past_canvas_s_limit_is_refused_before_anything_is_made(school):
    quiz = quiz_of(school, Kind.CHOICE, explanation=r"\(x^2\) and " * 60)

    assert "too long for Classic Quizzes" in school.push(quiz).message
    assert school.remote.quizzes == {}


def test_an_empty_quiz_is_refused(school):
    with pytest.raises(UserError, match="no approved question"):
        school.preview(make_quiz(school.course, []))


def test_a_module_that_has_gone_costs_only_the_placing(school):
    job = school.push(edits.choice_quiz(school.course), module=1)

    assert job.state == State.DONE
    assert "Its module is no longer in Canvas" in job.message


def test_the_status_follows_the_quiz(school):
    def standing():
        return school.status(quiz).standing

    quiz = edits.choice_quiz(school.course)
    assert standing() == "not sent"
    job = api.start_push(quiz, school.place, school.user, api.Choices())
    assert standing() == "sending"
    finished(job)
    assert standing() == "current"
    edits.reword(quiz, 0, "Which one makes ATP?")
    assert standing() == "not current"
    school.canvas.fail("500", times=99, matching="PUT")
    assert school.push(quiz).message == "Canvas had a problem of its own (error 500)."
    assert standing() == "unfinished"
