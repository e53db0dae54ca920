"""How our questions are named in an LMS, so that they are recognised when the course comes back."""

import re
from html import escape
from urllib.parse import quote, unquote

_OURS = re.compile(r"QG (?P<label>\S+)|qg_(?P<identifier>[A-Za-z0-9_-]+)")


def question_label(question_id: str) -> str:
    """The question's title in Canvas, which students do not see. Canvas keeps titles and changes ids."""
    return f"QG {quote(question_id)}"


def exported_id(question_id: str) -> str:
    """The question's id in a file: a valid XML id, whatever `question_id` holds."""
    escaped = re.sub(r"[^A-Za-z0-9-]", lambda found: "_" + found[0].encode().hex("_"), question_id)
    return f"qg_{escaped}"


def quiz_description(key: str) -> str:
    """HTML for a Canvas quiz's description, by which a later push finds the quiz and does not copy it."""
    return f"<p><small>Made with QG Platform. Reference: {escape(key)}</small></p>"


def labelled_id(name: str) -> str | None:
    """The id of our question that a label or an exported id names; None for any other name."""
    found = _OURS.fullmatch(name.strip())
    return unquote(found["label"] or found["identifier"].replace("_", "%")) if found else None
