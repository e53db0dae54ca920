from dataclasses import replace
from pathlib import Path
from shutil import make_archive

import pytest
from django.core.files import File

from lti.canvas import api
from questions.bank.api import own, storing
from questions.courses.api import content
from questions.jobs import api as jobs
from tests import factories
from tests.fakes.canvas.classic import parse_question
from tests.fakes.canvas.fixtures import finished
from tests.lti.canvas import edits


def prose(topic):
    return f"The study of {topic} begins with careful observation. " + " ".join(
        f"Finding {number} about {topic} was confirmed when the experiment was repeated."
        for number in range(8)
    )


def imported(school, **options):
    job = finished(api.start_import(school.place, school.user, **options))
    assert job.state == jobs.State.DONE, job.message
    school.course.refresh_from_db()
    return content.current_course(school.course)


@pytest.fixture
def page(school):
    return school.remote.add_page("Osmosis", f"<p>{prose('osmosis')}</p>", module="Cells")


def test_a_course_of_120_pages_and_51_quizzes_is_read_whole(school):
    # The course itself is on the third page of the instructor's courses.
    for number in range(120):
        remote = school.canvas.add_course(f"Term {number}")
    school.move_to(remote)
    for number in range(120):
        remote.add_page(f"Page {number}", f"<p>{prose(f'topic {number}')}</p>", module=f"Week {number // 10}")
    for number in range(51):
        answers = [{"answer_text": "Yes", "answer_weight": 100}, {"answer_text": "No"}]
        question = {
            "question_type": "multiple_choice_question",
            "question_text": f"Is {number} right?",
            "answers": answers,
        }
        remote.add_quiz("classic", {"title": f"Quiz {number}"}).questions.append(parse_question(question))
    remote.add_file("Week 3: why 50%?.txt", prose("enzymes").encode(), module="Cells")
    remote.outcomes.append("Explain how enzymes work.")

    course = imported(school, replace=True)

    paths = {passage.path for passage in course.passages}
    assert paths >= {(f"Week {number // 10}", f"Page {number}") for number in range(120)}
    assert any("enzymes" in passage.text for passage in course.passages)
    assert [objective.text for objective in course.objectives] == ["Explain how enzymes work."]
    assert {known.stem for known in storing.known_questions(school.course)} >= {
        f"Is {number} right?" for number in range(51)
    }


def test_what_students_cannot_see_is_read_but_not_drawn_on(school, page):
    remote = school.remote
    remote.add_page("Draft", f"<p>{prose('a draft')}</p>", module="Cells", published=False)
    remote.add_page("Meiosis", f"<p>{prose('meiosis')}</p>", module="Next week")
    remote.module("Next week").published = False
    remote.add_file("Notes.txt", prose("the teacher's notes").encode(), module="Cells", hidden=True)

    assert [passage.path for passage in imported(school, replace=True).passages] == [("Cells", "Osmosis")]
    assert len(content.whole_course(school.course).passages) == 4


@pytest.mark.parametrize("name", ["with-outcomes", "all-question-types"])
def test_a_real_export_gives_what_uploading_it_gives(school, shared_data, tmp_path, name):
    archive = Path(make_archive(tmp_path / name, "zip", shared_data / "courses" / "canvas" / name))
    school.canvas.pack = lambda course: archive.read_bytes()
    other = factories.make_course()
    with archive.open("rb") as file:
        finished(jobs.start_import(other, factories.instructor_of(other), [File(file, name)], replace=True))
    other.refresh_from_db()

    fetched, uploaded = imported(school, replace=True), content.current_course(other)

    assert fetched.passages or fetched.questions
    assert replace(fetched, title="") == replace(uploaded, title="")


@pytest.mark.parametrize("call", ["POST", "content_exports/", "public_url", "/download"])
def test_a_reply_lost_at_any_call_costs_nothing(school, page, call):
    school.canvas.fail("hang up", after=True, matching=call)

    assert [passage.path for passage in imported(school, replace=True).passages] == [("Cells", "Osmosis")]
    assert school.course.uploads.count() == 1


def test_one_export_is_awaited_through_throttling_and_a_refresh(school, page):
    school.canvas.polls_per_export = 7
    school.canvas.oauth.expire_tokens()
    school.canvas.fail("403", matching="content_exports/")
    school.canvas.fail("429", matching="public_url")
    school.canvas.fail("500", matching="/download")

    assert ("Cells", "Osmosis") in {passage.path for passage in imported(school).passages}
    assert len(school.canvas.exports) == 1


def test_the_file_store_gets_a_user_agent_and_no_token(school, page):
    imported(school)

    [headers] = school.canvas.downloads
    assert "Authorization" not in headers
    assert headers["User-Agent"].startswith("QGPlatform")


def test_our_own_pushed_questions_do_not_come_back_as_the_course_s(school, page):
    school.push(edits.choice_quiz(school.course))

    imported(school)

    assert own.count(school.course) == own.OwnQuestions(apart=0, brought_in=0, recognised=3)


def test_questions_from_an_imported_page_go_back_into_its_module(school):
    school.remote.add_page("Xylem", f"<p>{prose('xylem')}</p>", module="Water & sap")
    [passage] = imported(school, replace=True).passages
    entry = factories.make_question(school.course, passage=passage, approved=True)

    assert school.preview(factories.make_quiz(school.course, [entry])).matching_module.name == "Water & sap"


def test_a_failed_export_changes_nothing_and_can_be_tried_again(school, page):
    school.canvas.exports_fail = True
    job = finished(api.start_import(school.place, school.user))
    assert job.message.startswith("Canvas could not export Biology 101.")
    assert not school.course.uploads.exists()

    school.canvas.exports_fail = False
    jobs.retry(job, school.user)
    assert (finished(job).state, len(school.canvas.exports)) == (jobs.State.DONE, 2)


def test_an_export_past_the_limit_is_refused_without_downloading_it(school, page, settings):
    settings.MAX_UPLOAD_BYTES = 100

    assert "larger than the limit" in finished(api.start_import(school.place, school.user)).message
    assert school.canvas.downloads == []
