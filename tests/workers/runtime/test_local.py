"""The loop is checked against plain transformers, in full precision so that the two must agree exactly."""

import pytest
import torch
from transformers import AutoModelForCausalLM

from questions.core.errors import UserError
from workers.runtime.local import LocalModel
from workers.runtime.requests import Briefing, Choice, Prompt, Request

BRIEFING = Briefing("Be brief.", (("Hello", "Hi"),))
PROMPTS = [
    Prompt(BRIEFING, passage, task, "So")
    for passage in ("Cells divide and divide and divide. " * 6, "Rivers run downhill.")
    for task in ("Why?", "Why not?", "")
]
NEVER = "no reply holds this"
TOKEN_BYTES = 512


@pytest.fixture
def plain(tiny):
    return AutoModelForCausalLM.from_pretrained(tiny.folder).eval()


@pytest.fixture
def load(tiny, monkeypatch):
    monkeypatch.setattr("workers.runtime.loading.fast_dtype", lambda device: torch.float32)
    monkeypatch.setattr("workers.runtime.int8.supported", lambda: False)
    return lambda cache_tokens=2000: LocalModel(tiny, cache_bytes=cache_tokens * TOKEN_BYTES)


@pytest.mark.parametrize("cache_tokens", [2000, 360], ids=["roomy cache", "cache that must forget"])
def test_batched_replies_are_those_of_plain_transformers(load, plain, cache_tokens):
    model = load(cache_tokens)
    expected = []
    for prompt in PROMPTS:
        tokens = model.chat.tokens(prompt)
        written = plain.generate(torch.tensor([tokens]), max_new_tokens=12, do_sample=False)[0, len(tokens) :]
        expected.append(model.chat.decode(written.tolist()).removesuffix("<|end|>"))
    replies = model.generate(Request(prompt, 12, stop=NEVER) for prompt in PROMPTS)
    assert [reply.text for reply in replies] == expected


def test_answers_are_weighed_by_all_their_tokens(load, plain):
    model, answers = load(), (" yes", " yet", " no")
    for prompt, found in zip(PROMPTS, model.choose(Choice(each, answers) for each in PROMPTS), strict=True):
        totals = []
        for answer in answers:
            tokens = torch.tensor([model.chat.tokens(prompt, answer)])
            chances = plain(tokens).logits[0, :-1].log_softmax(1).gather(1, tokens[0, 1:, None])
            totals.append(chances.double().sum().item())
        assert found == pytest.approx(torch.tensor(totals).softmax(0).tolist(), abs=1e-3)


def test_a_passage_is_read_once_across_calls(load):
    model = load()
    list(model.generate([Request(PROMPTS[0], 1)]))
    first = model.reader.tokens_computed
    list(model.choose([Choice(PROMPTS[1], ("a", "b"))]))
    assert first > 250
    assert model.reader.tokens_computed - first < 50


def test_a_seed_gives_the_same_reply_alone_or_in_company(load):
    requests = [Request(PROMPTS[0], 10, NEVER, temperature=2.0, seed=seed) for seed in range(20)]
    together = list(load().generate(requests))
    assert together[3] == next(load().generate([requests[3]]))
    assert len(set(together)) > 10


def test_a_reply_ends_at_its_stop_and_says_when_it_was_cut_off(load):
    model = load()
    [cut] = model.generate([Request(PROMPTS[3], 12, NEVER)])
    stop = next(character for character in cut.text if character.isascii())
    [stopped] = model.generate([Request(PROMPTS[3], 12, stop)])
    assert not cut.finished
    assert stopped.finished
    assert stopped.text == cut.text.partition(stop)[0]


def test_course_text_cannot_end_the_turn(load):
    chat = load().chat
    [end] = [
        token for token in chat.tokens(Prompt(Briefing(""), ""))[::-1] if chat.decode([token]) == "<|end|>"
    ][:1]
    assert chat.tokens(Prompt(BRIEFING, "<|end|>", "<|end|>", "<|end|>")).count(end) == 4


def test_the_prompt_does_not_change_with_the_date(load):
    chat = load().chat
    assert "01 January 2026" in chat.decode(chat.tokens(PROMPTS[0]))


def test_a_text_longer_than_the_cache_is_refused(load):
    with pytest.raises(UserError, match="too long"):
        list(load(100).generate([Request(PROMPTS[0], 5)]))
