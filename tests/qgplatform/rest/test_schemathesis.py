"""Requests made up from our own OpenAPI schema, valid and not, against a course in full use."""

import json
from functools import cache

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from drf_spectacular.generators import EndpointEnumerator
from hypothesis import given
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from questions.accounts import api as accounts
from questions.bank.api import queue
from tests.fuzzing import seeded

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
ENDPOINTS = sorted(
    (path, method)
    for path, _, method, _ in EndpointEnumerator().get_api_endpoints()
    if path != "/api/schema/"
)


@cache
def schema():
    return schemathesis.openapi.from_wsgi("/api/schema/?format=json", WSGIHandler())


@pytest.fixture(autouse=True)
def _connection_stays_open():
    """As with Django's own client, or each request would end the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def real_values(world):
    """Made-up ids would all stop at the first look-up."""
    [entry] = queue.entries(
        world.course, queue.find(world.course, queue.Filters(search="What do mitochondria"))
    )
    return {
        "question_id": entry.id,
        **dict.fromkeys(("based_on", "version_id"), entry.version_id),
        **dict.fromkeys(("key", "module", "section"), "cells"),
        "versions": [entry.version_id],
        "questions": [str(entry.id)],
        "option": entry.question.options[1].id,
        "sections": ["cells"],
        "objectives": ["organelles"],
    }


@pytest.mark.parametrize(("path", "method"), ENDPOINTS)
def test_every_reply_is_as_the_schema_says_and_none_is_a_crash(worlds, path, method):
    world, operation = worlds[0], schema()[path][method]
    ids, real = world.ids | {"key_id": world.key.pk}, real_values(world)
    headers = {"Authorization": f"Bearer {accounts.create_token(world.instructor, 'test')[1]}"}
    takes_input = bool(operation.body or operation.query)
    modes = list(GenerationMode) if takes_input else [GenerationMode.POSITIVE]
    in_path = {each.name: str((ids | real)[each.name]) for each in operation.path_parameters}
    cases = (operation.as_strategy(mode, path_parameters=in_path, headers=headers) for mode in modes)

    @seeded(4 if takes_input else 1)
    @given(st.one_of(*cases), st.booleans())
    def check(case, made_up):
        if isinstance(case.body, dict) and not made_up:
            case.body |= {name: real[name] for name in real.keys() & case.body.keys()}
        with transaction.atomic():
            response = case.call()
            transaction.set_rollback(True)
        assert response.status_code != 401
        case.validate_response(response, checks=CHECKS)

    check()


OPEN = {"kind": "open", "stem": "Why?", "answer": "Because."}
EXTREMES = {
    "deep nesting": ("POST", "flaws/", "[" * 100_000),
    "a number of 5,000 digits": ("POST", "generations/", '{"count": %s}' % ("9" * 5000)),
    "an infinite number": ("POST", "generations/", '{"count": 1e999}'),
    "null": ("POST", "quizzes/", "null"),
    "half a character": ("POST", "quizzes/", '{"title": "\\ud800"}'),
    "half a character as a choice": ("POST", "exports/", '{"target": "\\ud800"}'),
    "half a character as a kind": ("POST", "flaws/", '{"kind": "\\ud800", "stem": "Why?"}'),
    "a list as a kind": ("POST", "flaws/", {**OPEN, "kind": ["open"]}),
    "the first moment": (
        "POST",
        "reviews/",
        {"decision": "reject", "filters": {}, "seen_at": "0001-01-01T00:00+23:00"},
    ),
    "2,000 search words": ("GET", "questions/?search=" + "+".join(f"w{n}" for n in range(2000)), ""),
    "a search word of 60,000 letters": ("GET", "questions/?search=" + "w" * 60_000, ""),
    "260,000 objectives": ("POST", "generations/", {"objectives": list(map(str, range(260_000)))}),
    "a page past any number": ("GET", f"questions/?page={10**30}&page_size={10**30}", ""),
    "an id past any number": ("DELETE", f"members/{10**30}/", ""),
}


@pytest.mark.parametrize("name", EXTREMES)
def test_extremes_that_it_is_unlikely_to_make_up_crash_nothing(worlds, client_for, name):
    world, (method, route, body) = worlds[0], EXTREMES[name]
    text = body if isinstance(body, str) else json.dumps(body, separators=",:")
    url = f"/api/courses/{world.course.pk}/{route}"
    response = client_for(world.instructor).generic(method, url, text, "application/json")
    assert response.status_code in (400, 404) or response.json()["results"] == []
