import pytest

from questions.formats.errors import BrokenFile
from questions.formats.parsing import decode, parse_html, parse_xml, text_of

WORDS = "Café “crème” costs 5 € – naïve"


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [
        ("utf-8", "UTF-8"),
        ("utf-8-sig", "UTF-8"),
        ("utf-16", "UTF-16"),
        ("utf-16", "UTF-8"),
        ("cp1252", "windows-1252"),
    ],
)
def test_any_marked_or_declared_encoding_reads_the_same(encoding, declared):
    data = f'<?xml version="1.0" encoding="{declared}"?>\r\n<p>{WORDS}\r\n</p>'.encode(encoding)
    assert parse_xml(decode(data, "a.xml"), "a.xml").text == f"{WORDS}\n"


def test_a_page_declares_its_encoding_in_a_meta_element():
    data = '<meta charset="koi8-r"><p>Клетка</p>'.encode("koi8-r")
    assert text_of(parse_html(decode(data, "a.html"))) == "Клетка"


@pytest.mark.parametrize(
    "data", [WORDS.encode("cp1252"), WORDS.encode() + bytes(range(0x80, 0x100))], ids=len
)
def test_an_undeclared_or_mixed_encoding_is_neither_guessed_nor_garbled(data):
    with pytest.raises(BrokenFile, match="save it as UTF-8"):
        decode(data, "a.txt")


def test_html_too_deep_to_parse_is_refused_and_not_cut_short():
    with pytest.raises(BrokenFile, match="tags unclosed"):
        parse_html("<font>word " * 5000, "a.html")


def test_what_the_absent_dtd_would_supply_is_supplied():
    root = parse_xml(
        '\n<?xml version="1.0"?><!DOCTYPE p SYSTEM "absent.dtd">'
        "<p>&beta; &times; 2 &lt; 3<wb:inline/><![CDATA[ &beta;]]></p>",
        "a.xml",
    )
    assert (text_of(root), root[0].tag) == ("β × 2 < 3 &beta;", "inline")


def test_comments_and_deleted_text_leave_no_trace_even_in_mid_word():
    assert parse_xml('<p>Produc<?oxy_delete content="tion"?>es<!-- old --></p>', "a.xml").text == "Produces"


@pytest.mark.parametrize("use", ["<p>&inside;</p>", '<p title="&inside;"/>', "<p>&outside;</p>"])
def test_a_files_own_entities_are_neither_expanded_nor_fetched(tmp_path, use):
    (tmp_path / "private.txt").write_text("private")
    entities = f'<!ENTITY inside "grows"><!ENTITY outside SYSTEM "{(tmp_path / "private.txt").as_uri()}">'
    with pytest.raises(BrokenFile, match="not defined"):
        parse_xml(f"<!DOCTYPE p [{entities}]>{use}", "a.xml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("just words", "line 1"),
        ("<?xml version='1.0'?>\n<a>\n<b></a>", "line 3"),
        ("<a><b>cut off", "Premature end"),
        ("<a>" + "<wb:inline/>" * 300 + "<b>cut off", "Premature end"),
        ("<a>" * 5000, "depth"),
    ],
    ids=range(6),
)
def test_broken_xml_names_the_file_and_the_cause(text, cause):
    with pytest.raises(BrokenFile, match=f"a.xml cannot be read: .*{cause}"):
        parse_xml(text, "a.xml")
