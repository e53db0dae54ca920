"""The loop is checked against plain transformers, in full precision so that the two must agree exactly."""

from collections import deque
from math import log

import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM

from questions.core.errors import UserError
from tests.fakes.checkpoint import save_tiny_model
from workers.runtime.catalogue import checkpoint
from workers.runtime.loading import ARCHITECTURES
from workers.runtime.local import LocalModel
from workers.runtime.requests import Briefing, Choice, Probe, Prompt, Request
from workers.runtime.tuning import Tuning

BRIEFING = Briefing("Be brief.", (("Hello", "Hi"),))
PROMPTS = [
    Prompt(briefing, passage, task, "So")
    for briefing in (BRIEFING, Briefing("Be long."))
    for passage in ("Cells divide and divide and divide. " * 6, "Rivers run downhill.")
    for task in ("Why?", "Why not?", "")
]
ANSWERS = (" yes", " yet", " yet more", " no")
NEVER = "no reply holds this"
TOKEN_BYTES = 512


@pytest.fixture
def plain(tiny):
    return AutoModelForCausalLM.from_pretrained(tiny.folder).eval()


@pytest.fixture
def load(tiny, monkeypatch):
    monkeypatch.setattr("workers.runtime.loading.fast_dtype", lambda device: torch.float32)
    monkeypatch.setattr("workers.runtime.int8.supported", lambda: False)

    def loaded(cache_tokens=2000, *, step_tokens=100, fused=False, weights=tiny):
        return LocalModel(weights, Tuning(cache_tokens * TOKEN_BYTES, step_tokens, 16, fused, torch.float32))

    return loaded


def plain_reply(plain, chat, prompt):
    tokens = chat.tokens(prompt)
    written = plain.generate(torch.tensor([tokens]), max_new_tokens=12, do_sample=False)[0, len(tokens) :]
    return chat.decode(written.tolist()).removesuffix("<|end|>")


@torch.inference_mode()
def plain_chances(plain, chat, prompt):
    totals = []
    for answer in ANSWERS:
        tokens = torch.tensor([chat.tokens(prompt, answer)])
        chances = plain(tokens).logits[0, :-1].log_softmax(1).gather(1, tokens[0, 1:, None])
        totals.append(chances.double().sum().item())
    return pytest.approx(torch.tensor(totals).log_softmax(0).tolist(), abs=0.01)


def assert_agrees(model, plain, prompts=PROMPTS[1:8]):
    """Replies and choices are mixed in one stream."""
    waiting = deque(
        enumerate(
            each for prompt in prompts for each in (Request(prompt, 12, NEVER), Choice(prompt, ANSWERS))
        )
    )
    answers = dict(each for ready in model.serve(waiting) for each in ready)
    for at, prompt in enumerate(prompts):
        assert answers[2 * at].text == plain_reply(plain, model.chat, prompt)
        assert list(map(log, answers[2 * at + 1])) == plain_chances(plain, model.chat, prompt)
    assert model.reader.tree.room == model.reader.tree.capacity


@pytest.mark.parametrize(
    "sizes",
    [{}, {"cache_tokens": 400}, {"fused": True, "step_tokens": 4096}, {"fused": True}],
    ids=["roomy cache", "cache that must forget", "a GPU's attention", "a GPU's attention in short steps"],
)
def test_batched_answers_are_those_of_plain_transformers(load, plain, sizes):
    assert_agrees(load(**sizes), plain)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_every_listed_architecture_agrees_with_plain_transformers(load, tmp_path, architecture):
    weights = checkpoint(str(save_tiny_model(tmp_path, architecture)))
    assert_agrees(load(weights=weights), AutoModelForCausalLM.from_pretrained(tmp_path).eval(), PROMPTS[3:5])


def fail_above(model, monkeypatch, rows):
    """Runs out of memory in the middle of any longer step."""
    norm = model.reader._network.model.layers[1].input_layernorm

    def limited(states, forward=norm.forward):
        if states.shape[1] > rows:
            raise torch.OutOfMemoryError
        return forward(states)

    monkeypatch.setattr(norm, "forward", limited)


def test_a_step_that_runs_out_of_memory_is_halved_and_gives_the_same_answers(load, plain, monkeypatch):
    model = load(step_tokens=4096, fused=True)
    fail_above(model, monkeypatch, 70)
    assert_agrees(model, plain, PROMPTS[:4])


def test_with_no_memory_at_all_it_fails_and_is_sound_afterwards(load, plain, monkeypatch):
    model = load()
    with monkeypatch.context() as starved:
        fail_above(model, starved, 0)
        with pytest.raises(MemoryError):
            list(model.generate([Request(PROMPTS[0], 5)]))
    assert_agrees(model, plain, PROMPTS[3:4])


def test_a_late_choice_is_answered_while_a_long_reply_is_still_being_written(load):
    waiting = deque([("long", Request(PROMPTS[0], 40, NEVER)), ("short", Request(PROMPTS[1], 2, NEVER))])
    order = []
    for ready in load().serve(waiting):
        order += [ticket for ticket, _ in ready]
        if order == ["short"]:
            waiting.append(("late", Choice(PROMPTS[2], ANSWERS)))
    assert order == ["short", "late", "long"]


def test_a_passage_outlasts_the_requests_made_since(load):
    model = load(700)
    list(model.generate([Request(PROMPTS[0], 1)]))
    list(model.choose(Choice(Prompt(BRIEFING, "", f"{at} " * 30), ("a", "b")) for at in range(8)))
    before = model.reader.tokens_computed
    list(model.generate([Request(PROMPTS[1], 1)]))
    assert before > 900
    assert model.reader.tokens_computed - before < 60


def test_a_probe_reads_the_middle_state_of_its_own_model_and_other_models_ignore_it(load, plain):
    model, weights, bias = load(3000), np.eye(4, 64, dtype=np.float32), np.arange(4, dtype=np.float32)
    probes = Probe(model.fingerprint, weights, bias), Probe("another model's", weights, bias)
    found = model.choose(Choice(prompt, ANSWERS, probe) for prompt in PROMPTS[2:7] for probe in probes)
    for prompt in PROMPTS[2:7]:
        states = plain(torch.tensor([model.chat.tokens(prompt)]), output_hidden_states=True).hidden_states
        expected = (states[1][0, -1, :4] + torch.from_numpy(bias)).softmax(0)
        assert next(found) == pytest.approx(expected.tolist(), abs=1e-3)
        assert list(map(log, next(found))) == plain_chances(plain, model.chat, prompt)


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
