import json

import pytest

from qgplatform.web.wording import time_left, verdicts
from questions.bank.api import editing, queue, quizzes, review, storing
from questions.bank.models import Decision, Origin
from questions.core.question import Kind, Option, Scores
from questions.courses.models import Role
from tests import factories
from tests.factories import PLANTS, make_question
from tests.qgplatform.web.reading import address, find, words

pytestmark = pytest.mark.usefixtures("instructor")


def now(course, entry):
    return queue.entry_for(course, entry.id)


def editor_fields(client, course, entry):
    """What a browser would send from the untouched editor."""
    [form] = find(client.get(address("edit", course, entry)), "//form")
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value.replace("\n", "\r\n"))
    return fields


def test_the_deck_holds_the_best_waiting_questions_first_with_the_quote_marked(client, course):
    fair, best = make_question(course, quality=0.5), make_question(course, quality=0.9)
    make_question(course, approved=True)
    deck = client.get(address("review", course))
    assert find(deck, "//article/@data-id") == [str(best.id), str(fair.id)]
    assert words(deck, "(//mark)[1]") == "Mitochondria make most of a cell's ATP"
    more = client.post(address("more-cards", course), {"held": str(best.id)})
    assert find(more, "//article/@data-id") == [str(fair.id)]


@pytest.mark.parametrize(
    "filters",
    [
        {"search": "XYLEM water"},
        {"section": "plants"},
        {"objective": "transport"},
        {"kind": "open"},
        {"flawed": "yes"},
    ],
)
def test_each_filter_narrows_the_list(client, course, filters):
    make_question(course)
    wanted = make_question(
        course, Kind.OPEN, passage=PLANTS, stem="How does xylem lift water?", flaws=("long_stem",)
    )
    listed = find(client.get(address("questions", course), filters), "//input[@name='version']/@value")
    assert listed == [str(wanted.version_id)]


@pytest.mark.parametrize("filters", [{"status": "lost"}, {"kind": "essay"}])
def test_a_nonsense_filter_is_explained(client, course, filters):
    response = client.get(address("questions", course), filters)
    assert response.status_code == 400
    assert "That is not a valid" in words(response)


def test_a_bulk_action_covers_all_that_match_and_is_undone_as_one(client, course):
    cells, *plants = make_question(course), *(make_question(course, passage=PLANTS) for _ in range(2))
    response = client.post(
        address("decide", course) + "?section=plants",
        {"decision": "approve", "everything": "on"},
        headers={"Referer": address("questions", course)},
    )
    assert [now(course, each).status for each in (cells, *plants)] == ["waiting", "approved", "approved"]
    [action] = find(client.get(response.url), "//button[@name='action_id']/@value")
    client.post(address("undo", course), {"action_id": action})
    assert {now(course, each).status for each in plants} == {"waiting"}


@pytest.mark.parametrize(("scope", "left_alone"), [({}, "1 question"), ({"everything": "on"}, "2 questions")])
def test_a_bulk_approval_takes_only_what_stood_as_the_list_showed(client, course, scope, left_alone):
    seen, rejected = make_question(course), make_question(course)
    [form] = find(client.get(address("questions", course)), "//form[.//*[@name='version']]")
    colleague = factories.make_member(course, Role.ASSISTANT)
    review.decide(course, colleague, [rejected.version_id], Decision.REJECT)
    unseen = make_question(course)

    ticked = {"decision": "approve", "version": [seen.version_id, rejected.version_id]}
    response = client.post(form.action, dict(form.form_values()) | ticked | scope, follow=True)
    assert f"Approved: 1 question. Left alone: {left_alone}" in words(response)
    assert [now(course, each).status for each in (seen, rejected, unseen)] == [
        "approved",
        "rejected",
        "waiting",
    ]


def test_a_bulk_approval_says_how_many_it_passed_over(client, course):
    make_question(course)
    storing.add_questions(course, [factories.plain_question(Kind.OPEN, answer="")], Origin.IMPORTED)
    response = client.post(
        address("decide", course), {"decision": "approve", "everything": "on"}, follow=True
    )
    assert "Approved: 1 question. 1 question cannot be approved until edited." in words(response)


def test_a_link_to_a_removed_section_says_so(client, course):
    assert "no longer in the course" in words(client.get(address("section", course), {"key": "gone"}))


@pytest.mark.parametrize("kind", Kind)
def test_saving_an_untouched_editor_makes_no_version(client, course, kind):
    entry = make_question(course, kind, explanation="Two\nlines.")
    assert (
        client.post(address("edit", course, entry), editor_fields(client, course, entry)).status_code == 204
    )
    assert now(course, entry) == entry


def test_an_objective_that_has_left_the_course_survives_an_edit(client, course):
    entry = make_question(course, objective="dropped")
    client.post(
        address("edit", course, entry), editor_fields(client, course, entry) | {"stem": "What makes ATP?"}
    )
    assert now(course, entry).question.objective == "dropped"


def test_removing_and_adding_options_keeps_the_key_and_the_ids(client, course):
    entry = make_question(course)
    fields = editor_fields(client, course, entry)
    fields["option"][0], fields["option"][4] = "", "Vacuole"
    client.post(address("edit", course, entry), fields)
    options = now(course, entry).question.options
    assert options[:3] == entry.question.options[1:]
    assert (options[0].correct, options[3].text, options[3].correct) == (True, "Vacuole", False)


@pytest.mark.parametrize(
    ("kind", "fields", "expected"),
    [
        ("choice", {"option": ["Water", "Sugar"], "correct": "1"}, {"answer": "Sugar"}),
        (
            "cloze",
            {"answer": "sugar", "accepted": "sucrose\r\n\r\nsugars"},
            {"accepted": ("sucrose", "sugars")},
        ),
        (
            "matching",
            {"term": ["a", "", "b"], "meaning": ["1", "", "2"]},
            {"pairs": (("a", "1"), ("b", "2"))},
        ),
        ("open", {"answer": "Sugar."}, {"answer": "Sugar."}),
    ],
)
def test_every_kind_can_be_written_by_hand(client, course, kind, fields, expected):
    fields = {"stem": "Phloem carries _____.", "section": "plants", "approve": ""} | fields
    response = client.post(address("write", course), fields, query_params={"kind": kind})
    [entry] = queue.entries(course, queue.find(course))
    assert json.loads(response["HX-Trigger"])["question:saved"]["address"] == address(
        "question", course, entry
    )
    assert (entry.status, entry.question.kind, entry.question.source.section) == ("approved", kind, "plants")
    assert {name: getattr(entry.question, name) for name in expected} == expected


def test_a_refused_edit_comes_back_with_the_reason_and_the_typed_text(client, course):
    entry = make_question(course, Kind.CLOZE)
    fields = editor_fields(client, course, entry) | {"stem": "No gap here."}
    response = client.post(address("edit", course, entry), fields)
    assert response.status_code == 422
    assert "Mark exactly one gap" in words(response, "//*[@role='alert']")
    assert words(response, "//*[@id='stem']") == "No gap here."


def test_a_conflict_shows_both_wordings_and_a_second_save_keeps_both_in_the_history(client, course):
    entry = make_question(course)
    mine = editor_fields(client, course, entry) | {"stem": "Mine?"}
    theirs = factories.plain_question(stem="Theirs?", options=(Option("Yes", True), Option("No")))
    editing.edit(
        course, factories.make_member(course, Role.ASSISTANT), entry.id, theirs, based_on=entry.version_id
    )

    conflict = client.post(address("edit", course, entry), mine)
    assert conflict.status_code == 409
    assert "Grace Hopper changed this question" in words(conflict, "//*[@role='alert']")
    assert (words(conflict, "//*[@class='stem prose']"), words(conflict, "//*[@id='stem']")) == (
        "Theirs?",
        "Mine?",
    )

    client.post(
        address("edit", course, entry), mine | {"based_on": find(conflict, "//*[@name='based_on']/@value")}
    )
    history = words(client.get(address("question", course, entry)))
    assert "Version 3 by Ada Lovelace" in history
    assert "Version 2 by Grace Hopper" in history


def test_editing_an_approved_question_says_so_and_leaves_the_preview_alone(client, course):
    entry = make_question(course, approved=True)
    quiz = factories.make_quiz(course, [entry])
    assert "replaces it in Practice: Cells" in words(client.get(address("edit", course, entry)), "//form")
    client.post(address("edit", course, entry), editor_fields(client, course, entry) | {"stem": "Reworded?"})
    assert entry.question.stem in words(client.get(address("preview", course, quiz)))
    assert "An edit is waiting" in words(client.get(address("quiz", course, quiz)))
    assert quizzes.approved_items(quiz)[0].question.stem == entry.question.stem


def test_a_score_that_was_not_computed_gets_no_verdict():
    assert [(each.label, each.band.tone) for each in verdicts(Scores(key=0.0))] == [("Key check", "poor")]


@pytest.mark.parametrize(
    ("seconds", "phrase"),
    [(5, "less than a minute left"), (70, "about 1 minute left"), (7500, "about 2 h 5 min left")],
)
def test_time_left_is_rounded(seconds, phrase):
    assert time_left(seconds) == phrase


def test_saving_an_edit_does_not_overrule_a_rejection_unseen(client, course):
    entry = make_question(course)
    typed = editor_fields(client, course, entry) | {"stem": "Which is it?", "approve": "on"}
    review.decide(course, factories.make_member(course, Role.ASSISTANT), [entry.version_id], Decision.REJECT)
    refused = client.post(address("edit", course, entry), typed)
    assert "rejected while you were editing" in words(refused, "//*[@role='alert']")
    assert (words(refused, "//*[@id='stem']"), now(course, entry).status) == ("Which is it?", "rejected")

    typed["seen_as"] = find(refused, "//*[@name='seen_as']/@value")
    client.post(address("edit", course, entry), typed)
    assert now(course, entry).status == "approved"
