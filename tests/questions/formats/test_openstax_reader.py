import re

import pytest

from questions.core.course import Term, Tier
from questions.core.question import Kind
from questions.formats.mathml import to_mathml
from questions.formats.reading import read_course
from tests.packages import write_zip

COLLECTION = """<col:collection xmlns:col="http://cnx.rice.edu/collxml" xmlns:md="http://cnx.rice.edu/mdml">
<col:metadata><md:title>Small Biology</md:title></col:metadata><col:content>
<col:subcollection><md:title>Life</md:title><col:content>
<col:module document="m1"/><col:module document="m2"/><col:module document="m9"/>
</col:content></col:subcollection></col:content></col:collection>"""
MODULE = """<document xmlns="http://cnx.rice.edu/cnxml" xmlns:m="http://www.w3.org/1998/Math/MathML">
<title>Bodies</title>
<metadata xmlns:md="http://cnx.rice.edu/mdml">
<md:abstract><list><item>Define an organ</item></list></md:abstract></metadata>
<content>
<para><term>Organs</term> make an organism (<link target-id="f"/>).<footnote>A citation.</footnote>
<link target-id="t"/> gives <m:math><m:msup><m:mi>r</m:mi><m:mn>3</m:mn></m:msup></m:math>.</para>
<figure id="f"><media alt="A heart"/><caption>Credit: someone</caption></figure>
<table id="t"><tgroup><thead><row><entry>Organ</entry><entry>Job</entry></row></thead>
<tbody><row><entry>Heart</entry><entry>Pumps</entry></row></tbody></tgroup></table>
<note class="biology link-to-learning"><para>Watch a video.</para></note>
<note class="check-your-understanding"><list><item>What is an organ?</item></list></note>
<example><para><title>Beats</title>A heart beats 60 times a minute.</para>
<para><title>Check Your Learning</title>How often in an hour?</para>
<note><title>Answer:</title><para>3600</para></note></example>
<section class="summary"><para>In short, organs.</para></section>
<section class="a-name-of-its-own"><title>Try these</title>
<exercise id="a"><problem><para>Which pumps?</para><list list-type="enumerated">
<item>lung</item><item>heart</item></list></problem><solution><para>B</para></solution></exercise>
<exercise id="b"><problem><para>The ________ pumps.</para></problem><solution>heart</solution></exercise>
<exercise id="c"><problem><para>Match.</para><table><tgroup><tbody>
<row><entry>___heart</entry><entry>A. breathes</entry></row>
<row><entry>___lung</entry><entry>B. pumps</entry></row>
</tbody></tgroup></table></problem><solution>B, A</solution></exercise>
</section></content>
<glossary><definition><term>organism</term><meaning>a living thing</meaning></definition>
<definition><term>organ</term><meaning>tissues with one job</meaning></definition></glossary></document>"""


@pytest.fixture
def book(tmp_path):
    files = {
        "collections/small.collection.xml": COLLECTION,
        "modules/m1/index.cnxml": MODULE,
        "modules/m2/index.cnxml": MODULE[:300],
        "modules/m3/index.cnxml": MODULE,
    }
    return read_course(write_zip(tmp_path / "book.zip", files))


def test_the_collection_is_the_outline(book):
    assert book.title == "Small Biology"
    assert [(section.path, section.tier) for section in book.sections] == [
        (("Life",), Tier.MODULE),
        (("Life", "Bodies"), Tier.TOPIC),
    ]
    assert [objective.text for objective in book.objectives] == ["Define an organ"]
    assert [skipped.reason[:14] for skipped in book.skipped] == [
        "its XML is bro",
        'it lists "m9",',
        "it is not in t",
    ]


def test_only_teaching_text_is_prose(book):
    (passage,) = book.passages
    assert passage.text == (
        "**Organs** make an organism. The table gives \\(r^{3}\\).\n\n"
        "| Organ | Job |\n| --- | --- |\n| Heart | Pumps |\n\n## Beats\n\nA heart beats 60 times a minute."
    )
    assert passage.terms == (Term("Organs", "tissues with one job"), Term("organism", "a living thing"))


def test_exercises_are_the_books_own_questions(book):
    assert [
        (question.kind, question.stem, question.answer or question.pairs) for question in book.questions
    ] == [
        (Kind.OPEN, "What is an organ?", ()),
        (Kind.OPEN, "How often in an hour?", "3600"),
        (Kind.CHOICE, "Which pumps?", "heart"),
        (Kind.CLOZE, "The _____ pumps.", "heart"),
        (Kind.MATCHING, "Match.", (("heart", "pumps"), ("lung", "breathes"))),
    ]


def test_a_lone_module_is_a_course(tmp_path):
    (tmp_path / "Bodies.CNXML").write_text(MODULE)
    assert [passage.path for passage in read_course(tmp_path / "Bodies.CNXML").passages] == [("Bodies",)]


@pytest.mark.parametrize(
    ("name", "objectives", "keyed"),
    [
        ("psychology", 39, 52),
        ("microbiology", 45, 55),
        ("us-history", 33, 29),
        ("microeconomics", 39, 0),
        ("statistics", 10, 7),
        ("chemistry", 33, 0),
    ],
)
def test_real_books(shared_data, name, objectives, keyed):
    book = read_course(shared_data / "courses/openstax" / name)
    assert (len(book.objectives), book.skipped) == (objectives, ())
    assert sum(question.kind is Kind.CHOICE and bool(question.answer) for question in book.questions) == keyed
    text = "\n".join(passage.text for passage in book.passages)
    assert [
        question.stem for question in book.questions if len(question.stem) > 60 and question.stem in text
    ] == []
    assert [latex for latex in re.findall(r"\\\((.*?)\\\)", text) if not to_mathml(latex)] == []


def test_an_example_within_anothers_answer_is_read(tmp_path):
    example = re.search("<example>.*</example>", MODULE, re.DOTALL)[0]
    files = {
        "collections/a.collection.xml": COLLECTION,
        "modules/m1/index.cnxml": MODULE.replace("3600", example),
    }
    stems = [question.stem for question in read_course(write_zip(tmp_path / "book.zip", files)).questions]
    assert stems.count("How often in an hour?") == 2


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (
            'Cells divide (<link target-id="f"/><emphasis>b</emphasis>). They grow.',
            "Cells divide. They grow.",
        ),
        ('See <link target-id="f"/><emphasis>(b)</emphasis> for it.', "See the figure for it."),
        ('Cells divide. (<link target-id="f"/>). They grow.', "Cells divide. They grow."),
        ("See <link/> for it.<section/>", "See the figure for it."),
    ],
)
def test_a_figures_label_leaves_nothing_behind(tmp_path, written, read):
    (tmp_path / "a.cnxml").write_text(
        f'<document xmlns="http://cnx.rice.edu/cnxml"><title>A</title><content><para>{written}</para>'
        f"<para>{'Every living thing is made of cells. ' * 9}</para></content></document>"
    )
    assert read_course(tmp_path / "a.cnxml").passages[0].text.partition("\n")[0] == read


def test_an_introductions_table_of_contents_is_no_list_of_objectives(tmp_path):
    (tmp_path / "a.cnxml").write_text(MODULE.replace("<document", '<document class="introduction"'))
    assert read_course(tmp_path / "a.cnxml").objectives == ()
