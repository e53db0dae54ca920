"""Trains the models that write questions, on SQuAD: T5 in either role, and QG-Net."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from transformers import DataCollatorForSeq2Seq

from questions.core.errors import UserError
from workers.runtime.catalogue import checkpoint
from workers.runtime.papers.qgnet import QGNet
from workers.runtime.papers.qgnet_network import padded, sentence_tensors
from workers.runtime.papers.qgnet_words import Vocabulary
from workers.runtime.papers.spans import load_reader
from workers.runtime.papers.t5 import T5, prompt
from workers.training.loop import training
from workers.training.measures import converter_figures, topic_figures
from workers.training.record import Record, Schedule
from workers.training.squad import Example, read_squad, split

QGNET_MOST_GRADIENT = 5.0


def train_t5(
    files: Sequence[Path],
    test_file: Path | None,
    base: str,
    schedule: Schedule,
    folder: Path,
    *,
    converter: bool,
) -> Record:
    """A converter learns from the answer and its sentence; otherwise T5 reads the title and the paragraph."""
    examples, test = _read(files, test_file, schedule)
    start = checkpoint(base)
    model = "t5-converter" if converter else "t5"
    with training(model, folder, schedule, inputs=(examples, test, start.commit)) as run:
        t5, reader = T5(start.folder, torch.float32), load_reader()
        encoded = [
            {
                "input_ids": t5.encode(prompt(each.sentence if converter else each.topic)),
                "labels": t5.encode(each.question),
            }
            for each in examples
        ]
        figures = converter_figures if converter else topic_figures
        run.fit(t5.network, encoded, DataCollatorForSeq2Seq(t5.tokenizer), lambda: figures(t5, test, reader))
        t5.network.save_pretrained(folder)
        t5.tokenizer.save_pretrained(folder)
    return run.record


def train_qgnet(
    files: Sequence[Path],
    test_file: Path | None,
    schedule: Schedule,
    folder: Path,
    *,
    width: int,
    vectors: Path | None,
) -> Record:
    examples, test = _read(files, test_file, schedule)
    with training("qgnet", folder, schedule, inputs=(examples, test, width, vectors)) as run:
        sentences = dict.fromkeys(each.sentence.text for each in examples)
        vocabulary = Vocabulary.of(sentences, (each.question for each in examples))
        qgnet, reader = QGNet(vocabulary, width), load_reader()
        if vectors:
            _read_vectors(vectors, vocabulary, qgnet.network.words.weight.data)
        tagged = ((vocabulary.tagged(each.sentence), each.question) for each in examples)
        # The question's length decides a batch's cost, so the question stands as the input here.
        encoded = [{"sentence": each, "input_ids": vocabulary.outputs(text, each)} for each, text in tagged]
        run.fit(
            qgnet.network,
            encoded,
            _collate_qgnet,
            lambda: converter_figures(qgnet, test, reader),
            most_gradient=QGNET_MOST_GRADIENT,
        )
        qgnet.save(folder)
    return run.record


def _read(
    files: Sequence[Path], test_file: Path | None, schedule: Schedule
) -> tuple[list[Example], list[Example]]:
    given = [each for file in files for each in read_squad(file)]
    examples, test = split(given, read_squad(test_file) if test_file else [])
    return schedule.sample(examples, schedule.limit), schedule.sample(test, schedule.test_limit)


def _collate_qgnet(batch: list[Any]) -> dict[str, Tensor]:
    labels = padded([each["input_ids"] for each in batch])
    return {**sentence_tensors([each["sentence"] for each in batch]), "labels": labels}


def _read_vectors(path: Path, vocabulary: Vocabulary, table: Tensor) -> None:
    """GloVe's format: on each line a word, which may hold spaces, and its numbers."""
    width = table.shape[1]
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for word, *numbers in (line.rstrip().rsplit(" ", width) for line in lines if line.strip()):
                if len(numbers) < width:
                    raise ValueError(f"“{word}” has {len(numbers)}")
                if word in vocabulary.ids:
                    table[vocabulary.ids[word]] = torch.tensor(list(map(float, numbers)))
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from error
    except ValueError as error:
        raise UserError(f"{path} must hold a word and {width} numbers on each line ({error}).") from error
