"""Trains a network into a folder: seeded, on the fastest device, and from where an earlier try stopped."""

import shutil
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

import torch
from pydantic import TypeAdapter
from torch import Tensor, nn
from transformers import Trainer, TrainingArguments, set_seed
from transformers.trainer_pt_utils import get_length_grouped_indices

from questions.core.errors import UserError
from workers.runtime.catalogue import TRAINING_RECORD
from workers.runtime.loading import best_device
from workers.runtime.padding import safe_dtype
from workers.training.record import Figures, Record, Schedule

UNFINISHED = "unfinished"
SAVING_SHARE, LOGGING_SHARE, WARM_UP_SHARE = 0.1, 0.1, 0.05
_RECORD = TypeAdapter(Record)


@dataclass(slots=True)
class Run:
    folder: Path
    record: Record

    def fit(
        self,
        network: nn.Module,
        examples: Sequence[Mapping[str, Any]],
        collate: Callable[[list[Any]], Mapping[str, Tensor]],
        measure: Callable[[], Figures],
        *,
        loss: Callable[..., Tensor] | None = None,
        most_gradient: float = 1.0,
    ) -> None:
        """Examples whose ``input_ids`` are of like length share a batch.

        ``loss`` takes the network's output and the labels. By default the network gives its own.
        """
        record, unfinished = self.record, self.folder / UNFINISHED
        if not record.before:
            record.examples, record.before = len(examples), _measure(network, measure, "before")
            (unfinished / TRAINING_RECORD).write_bytes(_RECORD.dump_json(record))
        arguments = _arguments(record.schedule, unfinished, most_gradient)
        ordered = _every_epoch(examples, record.schedule)
        trainer = Trainer(network, arguments, collate, train_dataset=ordered, compute_loss_func=loss)
        with redirect_stdout(sys.stderr):
            trainer.train(resume_from_checkpoint=_last_checkpoint(unfinished))
        record.after = _measure(network, measure, "after")


@contextmanager
def training(model: str, folder: Path, schedule: Schedule, *, inputs: object) -> Iterator[Run]:
    """Make, fit and save the network inside this.

    ``inputs`` is all else that shapes the run. An unfinished run is taken up only if nothing differs.
    """
    digest = sha256(repr((model, inputs, schedule)).encode()).hexdigest()
    try:
        run = Run(folder, _unfinished_record(folder, digest) or Record(model, digest, schedule))
        set_seed(schedule.seed)
        yield run
        (folder / TRAINING_RECORD).write_bytes(_RECORD.dump_json(run.record, indent=2))
        shutil.rmtree(folder / UNFINISHED)
    except OSError as error:
        raise UserError(f"{folder} cannot be written: {error.strerror or error}.") from error


def _unfinished_record(folder: Path, digest: str) -> Record | None:
    if not (folder / UNFINISHED).is_dir() and folder.exists() and any(folder.iterdir()):
        raise UserError(f"{folder} already holds files. Give a new folder, so that nothing is overwritten.")
    (folder / UNFINISHED).mkdir(parents=True, exist_ok=True)
    if not _last_checkpoint(folder / UNFINISHED):
        return None
    record = _RECORD.validate_json((folder / UNFINISHED / TRAINING_RECORD).read_bytes())
    if record.digest != digest:
        raise UserError(
            f"{folder} holds an unfinished run with other data or options. "
            "Repeat that run's command to finish it, or give a new folder."
        )
    return record


def _last_checkpoint(folder: Path) -> str | None:
    # The trainer writes this file last, so a checkpoint that lacks it was cut short.
    whole = (str(file.parent) for file in folder.glob("checkpoint-*/trainer_state.json"))
    return max(whole, key=lambda name: int(name.rpartition("-")[2]), default=None)


def _measure(network: nn.Module, measure: Callable[[], Figures], when: str) -> Figures:
    print(f"Measuring on unseen data, {when} training.", file=sys.stderr)
    network.eval()
    with torch.autocast(best_device().type, torch.bfloat16, enabled=safe_dtype() is torch.bfloat16):
        return measure()


def _every_epoch(examples: Sequence[Mapping[str, Any]], schedule: Schedule) -> list[Mapping[str, Any]]:
    """The whole run as one list. The trainer would group by length in another order once it had resumed."""
    lengths = [len(each["input_ids"]) for each in examples]
    random = torch.Generator().manual_seed(schedule.seed)
    epochs = (
        get_length_grouped_indices(lengths, schedule.batch_size, generator=random)
        for _ in range(schedule.epochs)
    )
    return [examples[at] for epoch in epochs for at in epoch]


def _arguments(schedule: Schedule, folder: Path, most_gradient: float) -> Any:
    return TrainingArguments(
        output_dir=str(folder),
        num_train_epochs=1,
        per_device_train_batch_size=schedule.batch_size,
        learning_rate=schedule.learning_rate,
        warmup_steps=WARM_UP_SHARE,
        max_grad_norm=most_gradient,
        seed=schedule.seed,
        use_cpu=best_device().type == "cpu",
        bf16=safe_dtype() is torch.bfloat16,
        train_sampling_strategy="sequential",
        remove_unused_columns=False,
        dataloader_pin_memory=False,
        save_steps=SAVING_SHARE,
        save_total_limit=1,
        logging_steps=LOGGING_SHARE,
        disable_tqdm=False,
    )
