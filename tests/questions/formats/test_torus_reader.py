import json

import pytest

from questions.core.course import Skill, Term
from questions.core.question import Kind
from questions.formats.reading import read_course
from tests.packages import write_zip


def node(type, *children, **fields):
    return {
        "type": type,
        "children": [{"text": child} if isinstance(child, str) else child for child in children],
        **fields,
    }


def text(words, id=""):
    return {"id": id, "content": [node("p", words)]}


def page(id, *blocks, **fields):
    return {"type": "Page", "id": id, "title": f"Page {id}", "content": {"model": list(blocks)}, **fields}


def activity(id, kind, **content):
    return {"type": "Activity", "id": id, "subType": kind, "objectives": {"1": ["skill"]}, "content": content}


def part(id, key):
    responses = [
        {"rule": f"input like {{{key}}}", "score": 1, "feedback": text("Yes.")},
        {"rule": "input like {.*}", "score": 0, "feedback": text("No.")},
    ]
    return {"id": id, "responses": responses}


def screen(id, words, *others):
    box = {
        "type": "janus-text-flow",
        "custom": {"nodes": [{"tag": "p", "children": [{"tag": "text", "text": words}]}]},
    }
    return activity(id, "oli_adaptive", partsLayout=[box, *others])


CHOICES = [text("Neon", "n"), text("Iron", "i")]
PROSE = node(
    "content",
    node(
        "p",
        node("popup", "Water", content=[node("p", "a liquid")]),
        " is H",
        {"text": "2", "sub": True},
        "O",
        node("cite", "[1]"),
        " and ",
        node("formula_inline", subtype="latex", src="m = 18"),
    ),
    node("code", node("code_line", "if wet:"), node("code_line", "    dry()"), language="Python"),
)
RESOURCES = [
    {"type": "Objective", "id": "goal", "title": "Know matter", "objectives": ["skill"]},
    {"type": "Objective", "id": "skill", "title": "Name metals", "objectives": None},
    page(1, PROSE, node("group", node("activity-reference", activity_id=7)), objectives=["goal", "gone"]),
    page(
        "adaptive", node("group", *(node("activity-reference", activity_id=id) for id in ("told", "asked")))
    ),
    page("exam", node("content", node("p", "Good luck.")), isGraded=True),
    page("draft", node("content", node("p", "Unlisted."))),
    {"type": "Page", "id": "odd", "content": 3},
    activity(
        7,
        "oli_multiple_choice",
        stem=text("A metal?"),
        choices=CHOICES,
        authoring={"parts": [part("1", "i")]},
    ),
    activity(
        "all",
        "oli_check_all_that_apply",
        stem=text("Elements?"),
        choices=CHOICES,
        authoring={"correct": [["n", "i"], "r"]},
    ),
    activity(
        "blanks",
        "oli_multi_input",
        stem={
            "content": {"model": [node("p", node("input_ref", id="a"), " is ", node("input_ref", id="b"))]}
        },
        choices=CHOICES,
        inputs=[{"id": "a", "partId": "1", "choiceIds": ["n", "i"]}, {"id": "b", "partId": "2"}],
        authoring={"parts": [part("1", "n"), part("2", "inert")]},
    ),
    screen("told", "Ice floats."),
    screen("asked", "Does ice float?", {"type": "janus-mcq"}),
]


def export_files():
    items = [node("item", idref=id) for id in ("1", "adaptive", "exam")]
    hierarchy = node(
        "Hierarchy",
        node("container", node("container", *items, title="Water"), title="Matter"),
        node("labels"),
    )
    files = {f"{resource['id']}.json": json.dumps(resource) for resource in RESOURCES}
    return files | {
        "_project.json": '{"type": "Manifest", "title": "Chemistry"}',
        "_hierarchy.json": json.dumps(hierarchy),
    }


@pytest.fixture
def course(tmp_path):
    return read_course(write_zip(tmp_path / "export.zip", export_files() | {"cut.json": '{"type": "Pa'}))


def test_pages_become_passages_in_the_hierarchy(course):
    first, adaptive = course.in_use().passages
    assert (course.title, first.path, first.objectives) == (
        "Chemistry",
        ("Matter", "Water", "Page 1"),
        ("goal",),
    )
    assert first.text == "**Water** is H₂O and \\(m = 18\\)\n\n```python\nif wet:\n    dry()\n```"
    assert first.terms == (Term("Water", "a liquid"),)
    assert adaptive.text == "Ice floats."
    assert course.objectives[0].skills == (Skill("skill", "Name metals"),)


def test_graded_unlisted_and_broken_pages_are_visibly_left_out(course):
    assert [section.key for section in course.sections if section.left_out] == [
        "exam",
        "Not in the outline",
        "draft",
    ]
    assert [skipped.file for skipped in course.skipped] == ["cut.json", "odd.json"]


def test_activities_are_the_courses_own_questions(course):
    assert [(question.kind, question.stem, question.answer) for question in course.questions] == [
        (Kind.CHOICE, "A metal?", "Iron"),
        (Kind.CHOICE, "Elements?", "Neon; Iron"),
        (Kind.OPEN, "Does ice float?", ""),
        (Kind.CHOICE, "_____ is inert", "Neon"),
        (Kind.CLOZE, "Neon is _____", "inert"),
    ]
    first = course.questions[0]
    assert (first.source.section, first.objective) == ("1", "skill")
    assert [option.feedback for option in first.options] == ["No.", "Yes."]


def test_real_exports(shared_data):
    spain = read_course(shared_data / "courses/torus/northern-spain")
    assert (len(spain.objectives), len(spain.questions)) == (7, 9)
    assert "Beans and pork" in [question.answer for question in spain.questions]
    adaptive = read_course(shared_data / "courses/torus/unit-test-export")
    assert adaptive.passages[0].text.startswith("Hello World 1")
