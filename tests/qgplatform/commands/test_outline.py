import json

import pytest

from qgplatform.cli import main
from questions.courses.api.uploads import SAMPLE
from tests.packages import oli_page, write_zip


def test_the_outline_shows_counts_sections_and_objectives(capsys):
    assert main(["outline", str(SAMPLE)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[1].startswith("2 units, 4 modules, 8 topics, 8 objectives, 16 passages")
    assert lines[4:7] == [
        "  Physical Science",
        "    Matter",
        "      Atoms and Substances  (2 passages, 1 objective)",
    ]
    assert "  Predict how substances move into and out of cells." in lines


def test_json_lists_source_text_and_says_why_the_rest_is_not(tmp_path, capsys):
    files = (
        oli_page("a", "<p>Cells divide.</p>")
        | oli_page("b", "<p>Be on time.</p>", "Syllabus")
        | oli_page("c", "<p>")
    )
    assert main(["outline", str(write_zip(tmp_path / "course.zip", files)), "--json"]) == 0
    outline = json.loads(capsys.readouterr().out)
    assert [(passage["path"], passage["text"]) for passage in outline["passages"]] == [
        (["Cells"], "Cells divide.")
    ]
    assert [(entry["file"][-5:], entry["reason"][:24]) for entry in outline["skipped"]] == [
        ("c.xml", "its XML is broken at lin"),
        ("b.xml", "It looks like a syllabus"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "does not exist"),
        (b"", "is empty"),
        (b"<html>Please sign in</html>", "is not a zip"),
        (b"PK\x03\x04 and no more", "is cut off"),
        ({}, "holds no files"),
        ({"photo.jpg": b"\xff\xd8\xff"}, "holds no course"),
        (oli_page("a", "<image/>"), "has no prose"),
        (oli_page("a", "<p>Unclosed"), "a.xml: its XML is broken at line 1"),
    ],
)
def test_bad_input_gives_one_sentence_naming_the_file_and_the_cause(tmp_path, capsys, content, cause):
    path = tmp_path / "course.zip"
    if isinstance(content, dict):
        write_zip(path, content)
    elif content is not None:
        path.write_bytes(content)
    assert main(["outline", str(path)]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert output.err.startswith("course.zip ")
    assert cause in output.err
