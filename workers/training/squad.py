"""Reads files in SQuAD's format, 1.1 or 2.0, plain or compressed."""

import gzip
import json
import lzma
import zlib
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError
from sentencex import get_sentence_boundaries

from questions.core.errors import UserError
from workers.runtime.papers.roles import Headed, Marked

FEWEST_QUESTIONS, TEST_ONE_IN = 20, 10


class _Answer(BaseModel):
    text: str
    answer_start: int


class _Question(BaseModel):
    question: str
    answers: list[_Answer]


class _Paragraph(BaseModel):
    context: str
    qas: list[_Question]


class _Article(BaseModel):
    title: str = ""
    paragraphs: list[_Paragraph]


class _File(BaseModel):
    data: list[_Article]


@dataclass(frozen=True, slots=True)
class Example:
    topic: Headed
    """The paragraph, under its article's title."""
    sentence: Marked
    question: str


def read_squad(path: Path) -> list[Example]:
    """The questions that have an answer."""
    examples = []
    for article in _parse(path).data:
        for paragraph in article.paragraphs:
            topic = Headed(article.title.replace("_", " "), paragraph.context)
            cuts = [0, *(each["start_index"] for each in get_sentence_boundaries("en", topic.text))]
            for each in paragraph.qas:
                if each.answers and each.question.strip():
                    examples.append(
                        Example(topic, _sentence(topic.text, cuts, each, path), each.question.strip())
                    )
    if not examples:
        raise UserError(f"{path} holds no question with an answer.")
    return examples


def split(examples: list[Example], test: list[Example]) -> tuple[list[Example], list[Example]]:
    """Training and test examples that share no paragraph. With no test given, every tenth article is it."""
    if not test:
        titles = list(dict.fromkeys(each.topic.header for each in examples))
        if len(titles) < 2:
            raise UserError("The training file has one article, so none can be kept unseen. Give --test.")
        kept_out = set(titles[::TEST_ONE_IN])
        test = [each for each in examples if each.topic.header in kept_out]
    unseen = {each.topic.text for each in test}
    examples = [each for each in examples if each.topic.text not in unseen]
    if len(examples) < FEWEST_QUESTIONS:
        raise UserError(
            f"Training needs at least {FEWEST_QUESTIONS} questions beside those to test on, "
            f"and there are {len(examples)}."
        )
    return examples, test


def _parse(path: Path) -> _File:
    try:
        data = path.read_bytes()
        if decompress := {".gz": gzip.decompress, ".xz": lzma.decompress}.get(path.suffix.lower()):
            data = decompress(data)
        return _File.model_validate(json.loads(data))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "the top"
        raise UserError(f"{path} is not in SQuAD's format: at {place}, {fault['msg'].lower()}.") from error
    except ValueError as error:
        raise UserError(f"{path} is not a JSON file ({error}).") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise UserError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from error


def _sentence(text: str, cuts: list[int], question: _Question, path: Path) -> Marked:
    """The sentence that holds the answer, or the sentences that it runs across."""
    answer = question.answers[0]
    start, end = answer.answer_start, answer.answer_start + len(answer.text)
    if start < 0 or not answer.text.strip() or text[start:end] != answer.text:
        raise UserError(
            f"{path}: the answer to “{question.question}” does not stand at its answer_start, {start}."
        )
    first = max(cut for cut in cuts if cut <= start)
    last = min((cut for cut in cuts if cut >= end), default=len(text))
    return Marked(text[first:last].rstrip(), start - first, end - first)
