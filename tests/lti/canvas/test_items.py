from hypothesis import example, given, settings
from hypothesis import strategies as st

from lti.canvas.items import canvas_html, wording
from tests.fakes.canvas.classic import sanitised, with_theme

PIECES = [
    "<",
    "&amp;",
    "]]>",
    "*",
    "`",
    r"\(",
    r"\)",
    "\n",
    "\n\n",
    "|",
    "- ",
    "\t",
    "x",
    " ",
    "<html>",
    "🧬",
]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)


@settings(max_examples=60, deadline=None)
@given(TEXT, st.booleans())
@example("A form feed\x0c and an escape\x1b from a *PDF*", False)
def test_any_text_reads_the_same_after_canvas_has_rewritten_it(text, inline):
    sent = canvas_html(text, inline=inline)

    assert wording(with_theme(sanitised(sent))) == wording(sent)


def test_a_formula_is_read_once_although_canvas_adds_mathml():
    sent = canvas_html(r"Is \(x < 1\)?")
    spoken = '<span class="hidden-readable"><math><mi>x</mi></math></span>'

    assert wording(sent.replace("/>", f"/>{spoken}")) == r"Is \(x < 1\)?"
