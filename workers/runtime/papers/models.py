"""The papers' models of one process. Each loads when it is first used."""

import json
from functools import cache, cached_property
from pathlib import Path

from questions.core.errors import UserError
from workers.runtime.catalogue import (
    ANSWER_PREDICTOR,
    CONVERTER,
    READER,
    TOPIC_ASKER,
    TRAINING_RECORD,
    Checkpoint,
    Role,
    checkpoint,
)
from workers.runtime.padding import safe_dtype
from workers.runtime.papers import qgnet
from workers.runtime.papers.roles import AnswerPredictor, Converter, SpanFinder, TopicAsker
from workers.runtime.papers.spans import HEAD, SpanModel, load_reader
from workers.runtime.papers.t5 import T5

STAND_IN_HEAD = Path(__file__).with_name("head.json")
"""Makes the reader an answer predictor. docs/papers.md gives the command that fits it."""


class PaperModels:
    def fetch(self, *roles: Role) -> None:
        """Download what these need, so that a fault shows before any work is planned."""
        checkpoint(READER)
        for role in roles:
            _checkpoint(role)

    def credit(self, *roles: Role) -> tuple[str, str]:
        """The names of the models in these roles, stand-ins marked, and their commits."""
        return " + ".join(role.label for role in roles), " + ".join(
            _checkpoint(role).commit for role in roles
        )

    @cached_property
    def reader(self) -> SpanFinder:
        return load_reader()

    @cached_property
    def topic_asker(self) -> TopicAsker:
        return _t5(_checkpoint(TOPIC_ASKER).folder)

    @cached_property
    def converter(self) -> Converter:
        folder = _checkpoint(CONVERTER).folder
        return qgnet.QGNet.load(folder, safe_dtype()) if (folder / qgnet.WORDS).exists() else _t5(folder)

    @cached_property
    def answer_predictor(self) -> AnswerPredictor:
        head = None if ANSWER_PREDICTOR.trained else HEAD.validate_json(STAND_IN_HEAD.read_bytes())
        return SpanModel(_checkpoint(ANSWER_PREDICTOR).folder, safe_dtype(), head)


@cache
def _t5(folder: Path) -> T5:
    """By default one checkpoint plays both roles."""
    return T5(folder, safe_dtype())


def _checkpoint(role: Role) -> Checkpoint:
    if role.trained and _trained_as(Path(role.trained).expanduser()) not in role.models:
        raise UserError(
            f"{role.setting} must name a folder that `qgplatform train {'` or `'.join(role.models)}` has "
            f"finished, and {role.trained} is not one."
        )
    return checkpoint(role.name)


def _trained_as(folder: Path) -> str | None:
    record = folder / TRAINING_RECORD
    return json.loads(record.read_bytes()).get("model") if record.is_file() else None
