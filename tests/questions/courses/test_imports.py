from dataclasses import replace

import pytest

from questions.core.course import Course, Objective, Passage, Section, Skill, Skipped, Term, Tier
from questions.courses.api import content, imports
from questions.courses.models import Section as SectionRow
from questions.formats.documents.outline import UNPUBLISHED
from tests.factories import CELLS, PLANTS, make_course, make_question, plain_course, plain_question

pytestmark = pytest.mark.django_db


def document(name, left_out="", **headings):
    """A course of one file, with a passage under each heading."""
    top = Section(name, (name,), Tier.MODULE, file=name, left_out=left_out)
    topics = [
        Section(f"{name} / {title}", (name, title), Tier.TOPIC, name, file=name, left_out=left_out)
        for title in headings
    ]
    passages = tuple(Passage(topic.key, topic.path, headings[topic.title]) for topic in topics)
    return Course(name, "documents", (top, *topics), passages)


def store(course, read, **options):
    return imports.changes_in(imports.store_import(course, read, **options))


def texts(course):
    return [passage.text for passage in content.current_course(course).passages]


def test_what_was_stored_comes_back_the_same():
    read = plain_course(
        passages=(replace(CELLS, terms=(Term("ATP", "A fuel"),), place="slide 2"), PLANTS, PLANTS),
        objectives=(Objective("organelles", "Know them", (Skill("s1", "Name one"),)),),
        questions=(plain_question(),),
        skipped=(Skipped("a.xml", "it is cut off"),),
    )
    assert content.current_course(make_course(content=read)) == read


def test_only_the_first_import_names_the_course():
    course = make_course()
    store(course, document("Week 1", a="One."), replace=True)
    assert course.title == "Biology 101"


def test_a_further_upload_adds():
    course = make_course(content=document("Week 1", Introduction="One."))
    changes = store(course, document("Week 2", Introduction="Two."))
    assert (texts(course), changes.added, changes.removed) == (
        ["One.", "Two."],
        ("Week 2 / Introduction",),
        (),
    )


def test_a_replacing_upload_removes_the_rest():
    course = make_course(content=document("Week 1", a="One."))
    changes = store(course, document("Week 2", a="Two."), replace=True)
    assert (texts(course), changes.removed) == (["Two."], ("Week 1 / a",))


def test_a_file_uploaded_again_takes_its_new_form_in_its_old_place():
    course = make_course(content=document("Week 1", a="Same.", b="Old.", c="Cut."))
    store(course, document("Week 2", a="Other."))
    changes = store(course, document("Week 1", a="Same.", new="Added.", b="Reworded."))
    assert texts(course) == ["Same.", "Added.", "Reworded.", "Other."]
    assert (changes.added, changes.changed, changes.removed) == (
        ("Week 1 / new",),
        ("Week 1 / b",),
        ("Week 1 / c",),
    )
    assert set(changes.new_passages) == {Passage("", (), text).digest for text in ("Added.", "Reworded.")}


def test_a_partial_export_of_the_same_course_removes_nothing():
    def export(module):
        sections = (
            Section("unit", ("Unit",), Tier.UNIT, file="manifest.xml"),
            Section(module, ("Unit", module), Tier.MODULE, "unit", file="manifest.xml"),
            Section(f"{module}-page", ("Unit", module, "Page"), Tier.TOPIC, module, file="page.html"),
        )
        return Course("Course", "canvas", sections, (Passage(sections[2].key, sections[2].path, module),))

    course = make_course(content=export("one"))
    store(course, export("two"))
    assert texts(course) == ["one", "two"]


def test_the_same_upload_twice_changes_nothing():
    read = plain_course(questions=(plain_question(),))
    course = make_course(content=read)
    assert store(course, read) == imports.Changes()
    assert content.current_course(course) == read


def test_a_crash_halfway_leaves_the_course_as_it_was(monkeypatch):
    course = make_course()
    with monkeypatch.context() as patch:
        patch.setattr(imports, "Objective", None)
        with pytest.raises(TypeError):
            store(course, document("Week 1", a="One."))
    assert content.current_course(course) == plain_course()


def test_two_imports_at_once_both_count(monkeypatch):
    course = make_course(content=document("Week 1", a="One."))
    write = imports._write_snapshot

    def overtaken(*arguments):
        monkeypatch.undo()
        store(course, document("Week 2", a="Two."))
        return write(*arguments)

    monkeypatch.setattr(imports, "_write_snapshot", overtaken)
    store(course, document("Week 3", a="Three."))
    assert texts(course) == ["One.", "Two.", "Three."]


def test_old_snapshots_go_and_cited_passages_stay():
    course = make_course()
    make_question(course)
    for text in ("One.", "Two.", "Three."):
        store(course, document("Week", a=text), replace=True)
    assert SectionRow.objects.values("snapshot").order_by().distinct().count() == 2
    assert set(course.passages.values_list("text", flat=True)) == {CELLS.text, "Two.", "Three."}


def test_a_switch_covers_subsections_and_outlives_an_import():
    course = make_course(content=document("Week 1", a="One.", b="Two."))
    content.switch_section(course, "Week 1", included=False)
    content.switch_section(course, "Week 1 / b", included=True)
    store(course, document("Week 1", a="One.", b="Two, reworded.", c="New."), replace=True)
    assert texts(course) == ["Two, reworded."]


@pytest.fixture
def before_term():
    read = document("Week 1", UNPUBLISHED, Lesson="Some words to learn.", Answers="1b 2c")
    key = replace(read.sections[2], left_out="It looks like an answer key")
    return make_course(content=replace(read, sections=(*read.sections[:2], key)))


def asks(course):
    return content.should_ask_about_unpublished(course, content.headings(course).values())


def test_switching_a_module_on_leaves_its_answer_key_off(before_term):
    assert texts(before_term) == []
    content.switch_section(before_term, "Week 1", included=True)
    assert texts(before_term) == ["Some words to learn."]


@pytest.mark.parametrize(("use", "expected"), [(True, ["Some words to learn.", "More."]), (False, [])])
def test_the_instructor_is_asked_once_when_nearly_all_is_unpublished(before_term, use, expected):
    assert asks(before_term)
    content.answer_about_unpublished(before_term, use=use)
    store(before_term, document("Week 2", UNPUBLISHED, a="More."))
    assert (asks(before_term), texts(before_term)) == (False, expected)


def test_one_unpublished_page_is_no_reason_to_ask():
    course = make_course()
    store(course, document("Draft", UNPUBLISHED, a="Not ready."))
    assert not asks(course)
