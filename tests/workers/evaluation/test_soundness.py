from math import log

import pytest

from questions.core.errors import UserError
from questions.core.question import Kind, Question, Scores
from tests.fakes.endpoint import completion, endpoint, failure
from workers.evaluation.soundness import with_soundness
from workers.runtime.models import Models


@pytest.fixture(scope="module")
def local():
    return Models("")


def soundness(models, *stems):
    questions = [Question("", Kind.OPEN, stem, scores=Scores(quality=0.5)) for stem in stems]
    scored = with_soundness(questions, models)
    assert all(each.scores.quality == 0.5 for each in scored)
    return [each.scores.soundness for each in scored]


def judge_at(url, monkeypatch):
    monkeypatch.setenv("QG_JUDGE_URL", url)
    monkeypatch.setenv("QG_JUDGE_MODEL", "ft:judge")
    return Models("")


def test_a_stem_alone_tells_a_question_on_the_subject_from_one_on_the_course(local):
    sound = soundness(
        local,
        "Why does a glacier move faster at its centre than at its edges?",
        "The ridge of rock that a glacier leaves at its end is a **terminal** _____.",
    )
    unsound = soundness(local, "What is the title of the module on ice?", "What does this page describe?")
    assert max(unsound) < 0.5 < min(sound)


def test_odd_stems_get_a_probability_too(local):
    assert soundness(local) == []
    assert all(0 < each < 1 for each in soundness(local, "", "\\(x^2\\)", "冰川是什么？", "ice " * 900))


def test_a_setting_that_names_no_classifier_is_explained(local, monkeypatch, tmp_path):
    (tmp_path / "soundness.npz").write_text("cut off")
    monkeypatch.setenv("QG_SOUNDNESS_MODEL", str(tmp_path))
    with pytest.raises(UserError, match=r"QG_SOUNDNESS_MODEL names .* no classifier"):
        soundness(local, "Why?")


def test_the_judge_is_off_until_both_its_settings_are_given(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "a key that happens to be around")
    assert Models("").judge is None
    monkeypatch.setenv("QG_JUDGE_MODEL", "ft:judge")
    with pytest.raises(UserError, match="needs both QG_JUDGE_URL and QG_JUDGE_MODEL"):
        soundness(Models(""), "Why?")


def test_the_judges_probability_is_the_score_and_a_refusal_is_none(monkeypatch):
    def answer(request):
        assert request["model"] == "ft:judge"
        asked = request["messages"][-1]["content"]
        if "{ice}" in asked:
            return completion("A", logprobs={"A": log(0.8), "B": log(0.2)})
        return completion("B") if "title" in asked else completion(None, finish="content_filter")

    with endpoint(answer) as url:
        scores = soundness(judge_at(url, monkeypatch), "Why does {ice} float?", "Which title?", "Refused?")
    assert scores == [pytest.approx(0.8), pytest.approx(0, abs=0.01), None]


def test_a_refused_key_names_the_judges_own_setting(monkeypatch):
    with endpoint(lambda _: failure(401, "no")) as url, pytest.raises(UserError, match="QG_JUDGE_KEY"):
        soundness(judge_at(url, monkeypatch), "Why?")
