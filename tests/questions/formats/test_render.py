import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from questions.formats.render import Maths, to_html, to_text


def tree(html):
    return etree.fromstring(f"<div>{html}</div>")


def shown(html):
    return "".join(tree(html).itertext())


@pytest.mark.parametrize(
    "text",
    [
        "_____",
        "The _____ makes ATP, and the _____ stores it.",
        "(_____) or _____.",
        "It costs $5 or $10",
        "2*3*4 and x**2 + y**2 and (a+b)*(c+d)*e",
        "Why is __init__ called on my_list_name?",
        "<script>alert(1)</script> <b onclick='x()'>&amp; &lt;",
        "handlers[0](event)",
        "[click](javascript:alert(1))",
        "[1]: a note",
    ],
)
@pytest.mark.parametrize("maths", Maths)
def test_text_stays_text(text, maths):
    (paragraph,) = tree(to_html(text, maths=maths))
    assert (paragraph.tag, len(paragraph), paragraph.text) == ("p", 0, text)
    assert to_text(text) == text


@pytest.mark.parametrize("option", ["> 5", "1984.", "- 3", "# of rows", "+", "*", "---"])
def test_an_option_starts_no_block(option):
    assert shown(to_html(option, inline=True)) == to_text(option, inline=True) == option


def test_an_option_may_hold_a_block_of_code():
    assert to_html("```\nif x:\n    y()\n```", inline=True) == "<pre><code>if x:\n    y()\n</code></pre>"


def test_pages_load_nothing_and_carry_no_styles():
    markdown = r"![x](https://example.org/a.png) \(\href{javascript:x}{y} \style{color:red}{z}\)"
    page = tree(to_html(markdown + "\n\n| a |\n|--:|\n| **1** |"))
    assert page.xpath("//td/strong/text()") == ["1"]
    assert not page.xpath("//img | //@style | //math//@href")


def test_maths_takes_the_form_that_each_target_wants():
    text = r"\(\sigma^2 < 1/2\) costs $5 or $10"
    assert shown(to_html(text)) == "σ2<1/2 costs $5 or $10"
    assert tree(to_html(text)).xpath("//math//msup/mi/text()") == ["σ"]
    assert shown(to_html(text, maths=Maths.LATEX)) == to_text(text) == text
    (image,) = tree(to_html(text, maths=Maths.CANVAS, inline=True))
    assert image.get("data-equation-content") == r"\sigma^2 < 1/2"
    assert image.get("src") == "/equation_images/%255Csigma%255E2%2520%253C%25201%252F2?scale=1"


def test_markup_inside_a_formula_is_text():
    assert tree(to_html(r"\(\text{<script>x</script>}\)")).xpath("//mtext/text()") == ["<script>x</script>"]


@pytest.mark.parametrize("formula", [r"\(x^\)", r"\(\left( x\)", r"\(\def\a{\a\a}\a\)"])
def test_a_broken_formula_shows_its_source(formula):
    assert to_html(formula, inline=True) == f"<code>{formula}</code>"


def test_a_blank_inside_a_formula_is_drawn():
    assert tree(to_html(r"\(E = _____ c^2\)")).xpath("//munder//mspace")


PASSAGE = "The **cell wall** is rigid. It has \\(n^2\\) pores.\n\n1. First `a < b`\n2. Second step"


@pytest.mark.parametrize(
    ("quote", "marked"),
    [
        ("wall** is rigid.", ["wall", " is rigid."]),
        (r"has \(n^2\) pores", ["has ", "n2", " pores"]),
        ("a < b`\n2. Second", ["a < b", "Second"]),
        ("not in the passage", []),
    ],
)
def test_a_quote_is_highlighted_across_markup(quote, marked):
    html = to_html(PASSAGE, quote=quote)
    assert ["".join(mark.itertext()) for mark in tree(html).iter("mark")] == marked
    assert shown(html) == shown(to_html(PASSAGE))


def test_plain_text_keeps_lists_tables_and_code():
    markdown = "**Why**?\n\n1. one\n2. two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```py\nif x:\n    y\n```"
    assert to_text(markdown) == "Why?\n\n1. one\n2. two\n\na | b\n1 | 2\n\nif x:\n    y"


PIECES = st.sampled_from([*"<>&\"'*_`[]()|\n x", r"\(", r"\)", r"\text{", "}", "<img src=x>", "](http://a)"])


@settings(max_examples=100, deadline=None)
@given(st.lists(PIECES).map("".join), st.sampled_from(Maths))
def test_any_text_gives_well_formed_markup_that_loads_nothing(text, maths):
    page = tree(to_html(text, maths=maths, quote=text[2:9]))
    assert all(source.startswith("/equation_images/") for source in page.xpath("//@src"))


@settings(max_examples=100, deadline=None)
@given(st.text("a <&#|~-_!]:.\t").map("a{}".format), st.booleans())
def test_plain_text_comes_out_as_the_parser_would_give_it(text, inline):
    assert to_html(text, inline=inline) == to_html(text, inline=inline, quote="absent")
