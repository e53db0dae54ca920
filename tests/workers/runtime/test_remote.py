from math import log
from threading import Barrier

import pytest

from questions.core.errors import UserError
from tests.fakes.endpoint import completion, endpoint, failure
from workers.runtime.catalogue import Endpoint, remote_endpoint
from workers.runtime.models import Models
from workers.runtime.remote import RemoteModel
from workers.runtime.requests import Briefing, Choice, Prompt, Reply, Request

PROMPT = Prompt(Briefing("Be brief."), "Ice floats.", " Ask.", "Question:")
CHOICE = Choice(PROMPT, (" yes", " no"))


def ask(answer, verb, *items):
    with endpoint(answer) as url:
        return list(getattr(RemoteModel("m", Endpoint(url, "secret-key", concurrency=4)), verb)(items))


def test_it_is_off_until_its_url_is_set(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "a key that happens to be around")
    assert remote_endpoint() is None
    monkeypatch.setenv("QG_REMOTE_URL", "http://127.0.0.1:1/v1")
    assert isinstance(Models("m").writer, RemoteModel)


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        (completion("Question: Why?\nBecause."), Reply("Why?", finished=True)),
        (completion("Why?"), Reply("Why?", finished=True)),
        (completion("Question: Why does", finish="length"), Reply("Why does", finished=False)),
        (completion(None, finish="content_filter"), Reply("", finished=False)),
    ],
    ids=["lead and stop", "no lead", "cut off", "refused"],
)
def test_replies(answer, reply):
    assert ask(lambda _: answer, "generate", Request(PROMPT, 20)) == [reply]


def test_requests_run_at_once_and_come_back_in_order():
    all_four = Barrier(4, timeout=20)

    def echo_seed(request):
        all_four.wait()
        return completion(str(request["seed"]))

    replies = ask(echo_seed, "generate", *(Request(PROMPT, 20, seed=seed) for seed in range(4)))
    assert [reply.text for reply in replies] == ["0", "1", "2", "3"]


def test_log_probabilities_are_used_where_given():
    answer = completion("B", logprobs={"B": log(0.6), "A": log(0.2), "The": log(0.2)})
    assert ask(lambda _: answer, "choose", CHOICE) == [pytest.approx((0.25, 0.75))]


def test_spellings_of_one_letter_add_up():
    answer = completion(" B", logprobs={" B": log(0.4), "B": log(0.2), " A": log(0.2), "The": log(0.2)})
    assert ask(lambda _: answer, "choose", CHOICE) == [pytest.approx((0.25, 0.75))]


@pytest.mark.parametrize("text", ["B", "**B)**", "B) no", "Answer: B", "The best reply is B."])
def test_the_letter_is_found_however_it_is_dressed(text):
    assert ask(lambda _: completion(text), "choose", CHOICE) == [pytest.approx((0, 1), abs=0.01)]


@pytest.mark.parametrize("name", ["max_tokens", "chat_template_kwargs"])
def test_it_works_where_a_parameter_meant_for_other_servers_is_refused(name):
    def strict(request):
        return failure(400, f"Unknown parameter: '{name}'") if name in request else completion("Why?")

    assert ask(strict, "generate", Request(PROMPT, 20)) == [Reply("Why?", finished=True)]


def thinking_apart():
    status, body = completion("", finish="length")
    body["choices"][0]["message"]["reasoning_content"] = "Okay, the user"
    return status, body


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (completion("<think>\nOkay, the user", finish="length"), "thinking"),
        (thinking_apart(), "thinking"),
        ((200, {"detail": "Welcome"}), "QG_REMOTE_URL"),
        (failure(400, "request (900 tokens) exceeds the available context size"), "too short a context"),
    ],
)
def test_an_endpoint_that_cannot_serve_is_named_as_the_cause(answer, cause):
    with pytest.raises(UserError, match=cause):
        ask(lambda _: answer, "choose", CHOICE)


def test_it_works_where_log_probabilities_are_refused():
    def strict(request):
        return failure(400, "logprobs is not supported") if "logprobs" in request else completion("A)")

    assert ask(strict, "choose", CHOICE) == [pytest.approx((1, 0), abs=0.01)]


@pytest.mark.parametrize("text", ["I cannot say", "Based on the text", "A good reply would"])
def test_a_reply_that_picks_nothing_favours_nothing(text):
    assert ask(lambda _: completion(text), "choose", CHOICE) == [(0.5, 0.5)]


def test_a_busy_endpoint_is_tried_again():
    answers = iter([failure(429, "slow down"), failure(503, "busy"), completion("Why?")])
    assert ask(lambda _: next(answers), "generate", Request(PROMPT, 20)) == [Reply("Why?", finished=True)]


@pytest.mark.parametrize(
    ("status", "advice"), [(401, "QG_REMOTE_KEY"), (404, "QG_MODEL"), (500, "error 500")]
)
def test_a_failure_says_what_to_check_and_hides_the_key(status, advice):
    with pytest.raises(UserError, match=advice) as raised:
        ask(lambda _: failure(status, "bad key secret-key"), "generate", Request(PROMPT, 20))
    assert "secret-key" not in str(raised.value)
