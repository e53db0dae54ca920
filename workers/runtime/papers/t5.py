"""T5 in its two roles: asking about a headed topic, and turning a marked sentence into a question."""

from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.utils import logging

from questions.core.errors import UserError
from workers.runtime.loading import best_device
from workers.runtime.padding import in_batches
from workers.runtime.papers.roles import Headed, Marked

MOST_TOKENS_READ, MOST_TOKENS_WRITTEN = 1024, 48
BATCH_TOKENS = 3072

# Loading flan-t5 warns of a slip in its published configuration, which the library then mends.
logging.set_verbosity_error()


def prompt(cue: Headed | Marked) -> str:
    """Worded so that an untrained stand-in follows it too. A topic's text is last, since it may be cut."""
    if isinstance(cue, Headed):
        return f"Generate a question about {cue.header}: {cue.text}"
    return f'Write a question whose answer is "{cue.answer}". Context: {cue.text}'


class T5:
    def __init__(self, folder: Path, dtype: torch.dtype) -> None:
        if not AutoConfig.from_pretrained(folder).is_encoder_decoder:
            raise UserError(f"{folder} does not hold a T5 model.")
        self.tokenizer = AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
        self.network = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=dtype).to(best_device()).eval()

    def ask(self, cues: Sequence[Headed | Marked]) -> list[str]:
        inputs = [self.encode(prompt(cue)) for cue in cues]
        return in_batches(inputs, list(map(len, inputs)), self._write, tokens=BATCH_TOKENS)

    def convert(self, sentences: Sequence[Marked]) -> list[str]:
        return self.ask(sentences)

    def encode(self, text: str) -> list[int]:
        return list(self.tokenizer(text, truncation=True, max_length=MOST_TOKENS_READ)["input_ids"])

    def _write(self, inputs: list[list[int]]) -> list[str]:
        padded = self.tokenizer.pad({"input_ids": inputs}, return_tensors="pt").to(self.network.device)
        written = self.network.generate(**padded, max_new_tokens=MOST_TOKENS_WRITTEN, use_cache=True)
        return [text.strip() for text in self.tokenizer.batch_decode(written, skip_special_tokens=True)]
