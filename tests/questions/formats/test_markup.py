from html import escape as escape_html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from questions.core.course import Term
from questions.formats.markup import escape, to_blocks, to_markdown
from questions.formats.mathml import to_mathml
from questions.formats.parsing import parse_html, text_of
from questions.formats.render import to_html


def prose(html):
    return "\n\n".join(block.markdown for block in to_blocks(parse_html(html)) if block.text)


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("H<sub>2</sub>O, Na<sup>+</sup>, 10<sup>-3</sup>, 19<sup>th</sup>", "H₂O, Na⁺, 10⁻³, 19th"),
        ("V<sub>max</sub> and x<sup>n+1</sup>", r"V\({}_{\text{max}}\) and x\({}^{n+1}\)"),
        ("A <b>cell </b>wall, <i>in vivo</i>, <b>cell</b>s.", "A **cell** wall, *in vivo*, **cells**."),
        ("<b>Note:</b>read on.", "**Note**:read on."),
        (
            "snake_case, a < b & c, 2*3*4, 5 * 6, [1], $5 or $10",
            "snake_case, a < b & c, 2*3*4, 5 * 6, [1], $5 or $10",
        ),
        ("<p>1. *no* `list`</p><p># no heading</p>", "1\\. \\*no\\* \\`list\\`\n\n\\# no heading"),
        (r"If \(a_1 * b < 1\) then $$x^2$$", r"If \(a_1 * b < 1\) then \(x^2\)"),
        ("It costs $$ here and $$ there", "It costs $$ here and $$ there"),
        (r'So <img class="equation_image" data-equation-content="\pi r^2">.', r"So \(\pi r^2\)."),
        ("Call <code>f(*a)</code> or <code>`x`</code>.", "Call `f(*a)` or `` `x` ``."),
        ('<pre class="language-python">\n  if a:\n      b()\n</pre>', "```python\nif a:\n    b()\n```"),
        ("<p><code>a = 1\nb = 2</code></p>", "```\na = 1\nb = 2\n```"),
        ('<ol start="3"><li>a<ul><li>b</li></ul></li><li><p>c</p></li></ol>', "3. a\n   - b\n4. c"),
        ("<ul><li>a</li><ul><li>b</li></ul></ul>", "- a\n  - b"),
        (
            "<h2>Cells</h2><p><b>Walls:</b></p><p><b>Read this.</b></p>",
            "## Cells\n\n### Walls\n\n**Read this.**",
        ),
        ("<p><b>Mass</b></p><p><b>Energy is conserved</b></p>", "**Mass**\n\n**Energy is conserved**"),
        ("one<br>two<br><br>three", "one\ntwo\n\nthree"),
        ("<table><tr><td><p>Only a box.</p></td></tr></table>", "Only a box."),
        (
            '<table><tr><th colspan="2">Title<tr><th>A<th>B<tr><td rowspan="2">x<td>1|2<tr><td>3</table>',
            "Title\n\n| A | B |\n| --- | --- |\n| x | 1\\|2 |\n| x | 3 |",
        ),
        (
            '<p>Reading: <a href="x">A paper</a></p><p>A <a href="x">cell</a> is alive.</p>',
            "A cell is alive.",
        ),
        ('<nav>Home</nav><script>x</script><p style="display: none">Key</p><p>Seen<img alt="a"></p>', "Seen"),
        ("<h3>" + "A whole paragraph. " * 20, ("A whole paragraph. " * 20).strip()),
        ("<dfn>" * 40 + "ion, unclosed.", "**ion, unclosed.**"),
        ("<font>" * 500 + "Still here", "Still here"),
    ],
    ids=lambda text: text[:24],
)
def test_html_becomes_markdown(html, markdown):
    assert prose(html) == markdown


@pytest.mark.parametrize(
    ("mathml", "latex"),
    [
        ("<mfrac><mi>a</mi><msqrt><mn>2</mn></msqrt></mfrac>", r"\frac{a}{\sqrt{2}}"),
        ("<msup><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mn>2</mn></msup>", "{a+b}^{2}"),
        ("<mover><mi>x</mi><mo>¯</mo></mover><mo>−</mo><mn>5</mn><mtext>%</mtext>", r"\overline{x}-5\%"),
        ("<mi>log</mi><mfenced><mi>x</mi><mi>y</mi></mfenced>", r"\log (x,y)"),
        ("<mn>2</mn><mspace></mspace><mtext>mol Na</mtext>", r"2\,\text{mol Na}"),
        (
            "<mmultiscripts><mi>C</mi><mprescripts></mprescripts><mn>6</mn><mn>14</mn></mmultiscripts>",
            "{}_{6}^{14}C",
        ),
        (
            "<mtable>" + "<mtr><mtd><mi>a</mi></mtd><mtd><mn>1</mn></mtd></mtr>" * 2 + "</mtable>",
            r"\begin{array}{ll}a & 1 \\ a & 1\end{array}",
        ),
        ('<semantics><mi>x</mi><annotation encoding="application/x-tex">x_0</annotation></semantics>', "x_0"),
    ],
)
def test_mathml_becomes_latex_that_renders(mathml, latex):
    assert prose(f"<math>{mathml}</math>") == rf"\({latex}\)"
    assert to_mathml(latex)


def test_terms_keep_their_definitions():
    html = (
        '<p>An <dfn title="a charged atom">ion</dfn> moves.</p><dl><dt>Acid</dt><dd>Gives protons.</dd></dl>'
    )
    terms = [term for block in to_blocks(parse_html(html)) for term in block.terms]
    assert terms == [Term("ion", "a charged atom"), Term("Acid", "Gives protons.")]


def test_a_question_keeps_its_links_and_a_note_of_its_pictures():
    html = '<p><b>Name it</b></p><p><a href="x">See</a><img alt="a bone"></p>'
    assert to_markdown(parse_html(html)) == "**Name it**\n\nSee [image: a bone]"


TRICKY = st.lists(
    st.sampled_from([*"*_`\\[]()<>&#|~-+=:.!1aé中 ", "](http://a)", "&amp;", "😀"]), max_size=12
).map("".join)


def shown(markdown):
    return text_of(parse_html(to_html(markdown)))


@settings(max_examples=300, deadline=None)
@given(st.lists(TRICKY.map(lambda text: " ".join(text.split())).filter(bool), min_size=1, max_size=3))
def test_escaped_text_is_shown_as_it_was_written(lines):
    assert shown(escape("\n".join(lines))) == " ".join(lines)


@settings(max_examples=300, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(["span", "b", "i", "dfn", "code"]), TRICKY), max_size=4),
    st.sampled_from(["<p>{}</p>", "<ul><li>{}</li></ul>", "<table><tr><td>{}<td>z<tr><td>z<td>z</table>"]),
)
def test_no_text_is_lost_or_gained_under_any_markup(runs, frame):
    runs = [(tag, text.replace("\\)", "").replace("\\]", "")) for tag, text in runs]  # These would be maths.
    page = parse_html(frame.format("".join(f"<{tag}>{escape_html(text)}</{tag}>" for tag, text in runs)))
    assert shown(to_markdown(page)).replace(" ", "") == text_of(page).replace(" ", "")
